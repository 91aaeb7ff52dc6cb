"""How much room text takes. The reader's font is unknown, so this errs wide."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

_WORD = re.compile(r"\n|[^ \n]+ *| +")
#: The Unicode categories of accents and of formatting characters.
_TAKING_NO_ROOM = ("Mn", "Me", "Cf")

# The widths of letters, in ems.
_WIDE = 1
_CAPITAL = 0.74
_ORDINARY = 0.62
_NARROW = 0.36
_BOLD_WIDENING = 1.13


@lru_cache(maxsize=4096)
def _letter(letter: str) -> float:
    if unicodedata.category(letter) in _TAKING_NO_ROOM:
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or letter in "mwMW@%":
        return _WIDE
    if letter in " .,:;'!|/()-fijlrtI":
        return _NARROW
    if letter.isupper() or not letter.isascii():
        return _CAPITAL
    return _ORDINARY


def width(text: str, *, bold: bool = False) -> float:
    """In ems."""
    ems = sum(map(_letter, text))
    return ems * _BOLD_WIDENING if bold else ems


def wrapped(text: str, room: float) -> list[str]:
    """Lines of `room` ems. Joined, they are the text again."""
    lines = [""]
    used = 0.0
    for piece in _unbroken_pieces(text, room):
        overflows = used > 0 and used + width(piece.rstrip()) > room
        if overflows or lines[-1].endswith("\n"):
            lines.append("")
            used = 0
        lines[-1] += piece
        used += width(piece)
    return lines


def _unbroken_pieces(text: str, room: float) -> Iterator[str]:
    """Each word, or each letter of a word that is wider than a line."""
    for word in _WORD.findall(text):
        if width(word) > room:
            yield from word
        else:
            yield word


def shortened(text: str, room: float) -> str:
    if width(text) <= room:
        return text
    while text and width(f"{text}…") > room:
        text = text[:-1]
    return f"{text.rstrip()}…"


def shortened_by_words(text: str, room: float) -> str:
    """A word is cut only if dropping it would leave half the room empty."""
    cut = shortened(text, room)
    if cut == text:
        return text
    kept = cut.removesuffix("…")
    whole_words = kept if text[len(kept)] == " " else kept.rpartition(" ")[0]
    return f"{whole_words}…" if width(whole_words) > room / 2 else cut
