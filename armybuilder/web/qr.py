"""QR codes as SVG."""

import segno
from django.utils.safestring import SafeString

from .drawing import inline

_PIXELS_TO_A_MODULE = 4


def svg(text: str) -> SafeString:
    """An inline image, of class `qr`. It brings its own white ground, so it scans on a dark page too."""
    code = segno.make_qr(text, error="m")
    modules = int(code.symbol_size()[0])
    image = code.svg_inline(dark="#000", light="#fff", omitsize=True, svgclass=None, lineclass=None)
    context = {"text": text, "modules": modules, "pixels": modules * _PIXELS_TO_A_MODULE, "image": SafeString(image)}
    return inline("web/_qr.html", context)
