"""QR codes as SVG."""

import segno
from django.utils.html import format_html
from django.utils.safestring import SafeString

_PIXELS_TO_A_MODULE = 4


def svg(text: str) -> SafeString:
    """An inline image, of class `qr`. It brings its own white ground, so it scans on a dark page too."""
    code = segno.make_qr(text, error="m")
    modules = int(code.symbol_size()[0])
    image = code.svg_inline(dark="#000", light="#fff", omitsize=True, svgclass=None, lineclass=None)
    return format_html(
        '<svg class="qr" width="{0}" height="{0}" role="img" aria-label="QR code of {1}" '
        'shape-rendering="crispEdges" viewBox="0 0 {2} {2}">{3}</svg>',
        modules * _PIXELS_TO_A_MODULE,
        text,
        modules,
        SafeString(image),
    )
