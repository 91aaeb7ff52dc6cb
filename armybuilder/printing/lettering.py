"""How much room text takes. The reader's font is unknown, so this errs wide."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"\n|[^ \n]+ *| +")


@lru_cache(maxsize=4096)
def _letter(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or letter in "mwMW@%":
        return 1
    if letter in " .,:;'!|/()-fijlrtI":
        return 0.36
    return 0.74 if letter.isupper() or not letter.isascii() else 0.62


def width(text: str, *, bold: bool = False) -> float:
    """In ems."""
    return sum(map(_letter, text)) * (1.13 if bold else 1)


def wrapped(text: str, room: float) -> list[str]:
    """Lines of `room` ems. Joined, they are the text again."""
    lines, used = [""], 0.0
    for word in _WORD.findall(text):
        for piece in word if width(word) > room else (word,):
            if lines[-1].endswith("\n") or (used and used + width(piece.rstrip()) > room):
                lines.append("")
                used = 0
            lines[-1] += piece
            used += width(piece)
    return lines


def shortened(text: str, room: float) -> str:
    if width(text) <= room:
        return text
    while text and width(f"{text}…") > room:
        text = text[:-1]
    return f"{text.rstrip()}…"
