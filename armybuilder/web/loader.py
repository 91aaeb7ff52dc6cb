"""Loads templates without the spacing that is only for their readers, so that it costs a phone nothing."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENT = re.compile(r"^ +", re.MULTILINE)

# An element of text whose tags have lines to themselves has a line break on each side, and needs none just inside.
_OF_TEXT = "(?:a|b|button|dd|dt|h[1-3]|label|legend|li|option|p|small|span|summary|td|th)"
_AFTER_OPENING = re.compile(rf"^(<{_OF_TEXT}\b[^<>]*>)\n", re.MULTILINE)
_BEFORE_CLOSING = re.compile(rf"\n(</{_OF_TEXT}>)$", re.MULTILINE)

#: A line that holds only a comment, or a tag that prints nothing itself. The line break before it is kept.
_SILENT = r"\{#.*#\}|\{% (?:end)?(?:if|elif|else|for|empty|with|load)\b[^%]*%\}"
_SILENT_LINE = re.compile(rf"^({_SILENT})\n", re.MULTILINE)
_MARK = "\0"


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        return tightened(source) if origin.name.endswith(".html") else source


def tightened(source: str) -> str:
    """A template that a browser draws the same."""
    source = _INDENT.sub("", source)
    # Every pattern must see the lines as they were written, so a line break is first only marked to go.
    source = _SILENT_LINE.sub(rf"\1{_MARK}\n", source)
    source = _AFTER_OPENING.sub(rf"\1{_MARK}\n", source)
    source = _BEFORE_CLOSING.sub(rf"{_MARK}\n\1", source)
    return source.replace(f"{_MARK}\n", "").replace(_MARK, "")
