"""What the reader of a page may choose. Choices are in the address, so a page can be bookmarked."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.http import QueryDict

from units.rules.refusal import unknown

from .counters import COLOURS, SIZES


@dataclass(frozen=True)
class Choice:
    name: str
    legend: str
    #: Each label, by its value.
    options: Mapping[str, str]
    default: str

    def of(self, query: QueryDict) -> str:
        value = query.get(self.name) or self.default
        if value not in self.options:
            raise unknown(self.name, value, self.options)
        return value


# A narrow button breaks its label before the bracket, and not inside it.
_SIZE_LABELS = {key: size.label.replace(" mm", "\N{NO-BREAK SPACE}mm") for key, size in SIZES.items()}
SIZE = Choice("size", "Size", _SIZE_LABELS, "16")
COLOUR = Choice("colour", "Side colour", {key: colour.label for key, colour in COLOURS.items()}, "white")
FORMAT = Choice("format", "Format", {"plain": "Plain", "markdown": "Markdown"}, "plain")
LENGTH = Choice("length", "Length", {"full": "Full", "compact": "Compact"}, "full")
