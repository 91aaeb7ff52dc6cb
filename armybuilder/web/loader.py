"""Loads templates without their indentation, so that writing them out for people costs a phone nothing."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENT = re.compile(r"^ +", re.MULTILINE)
#: A line that holds only a comment, or a tag that prints nothing itself. The line break before it is kept.
_SILENT_LINE = re.compile(r"^(\{#.*#\}|\{% (?:end)?(?:if|elif|else|for|empty|with|load)\b[^%]*%\})\n", re.MULTILINE)


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        if not origin.name.endswith(".html"):
            return source
        return _SILENT_LINE.sub(r"\1", _INDENT.sub("", source))
