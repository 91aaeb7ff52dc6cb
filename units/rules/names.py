"""Folding text, to compare the names of people, clubs and lists. Units' names are matched in `finding`.

What `folded` returns is stored for searches, and `folded_words` makes new items' keys, so neither may change.
"""

import re
import unicodedata
from collections.abc import Mapping

from .finding import spelling

# Combining accents, the zero-width space and the byte order mark.
_ACCENTS_AND_INVISIBLES = re.compile("[\u0300-\u036f\u200b\ufeff]")
_WORDS = re.compile(r"[^\W_]+")

_ROMAN_NUMERALS = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6"}
_ABBREVIATIONS = {"panzer": "pz", "pounder": "pdr"}


def folded(text: str) -> str:
    """Without case, accents, punctuation or spaces."""
    return "".join(filter(str.isalnum, spelling.plain(text)))


def matches(query: str, folded_text: str) -> bool:
    """Whether every word of the query is somewhere in the text."""
    return all(folded(word) in folded_text for word in query.split())


def same_name(name: str) -> str:
    """What two spellings of one person's name share. A name with no letters or digits is like only itself."""
    return folded(name) or name


def spellings(name: str) -> list[str]:
    """Other ways to write a vehicle: "panzer 4 h", "pz iv h" and "pz 4 h" for Panzer IV H."""
    words = _WORDS.findall(name.lower())
    with_digits = _swapped(words, _ROMAN_NUMERALS)
    abbreviated = _swapped(words, _ABBREVIATIONS)
    with_both = _swapped(abbreviated, _ROMAN_NUMERALS)
    others = []
    for variant in (with_digits, abbreviated, with_both):
        other = " ".join(variant)
        if variant != words and other not in others:
            others.append(other)
    return others


def likeness(name: str) -> str:
    """What two ways to write one vehicle share: "T-34-85" with "T-34/85", and "tiger 1" with "Tiger I"."""
    return spelling.run_together(spelling.words_of(name))


def _swapped(words: list[str], swaps: Mapping[str, str]) -> list[str]:
    return [swaps.get(word, word) for word in words]


def unaccented(text: str) -> str:
    """Without case, accents or invisible characters."""
    decomposed = unicodedata.normalize("NFKD", text)
    return _ACCENTS_AND_INVISIBLES.sub("", decomposed).casefold()


def folded_words(text: str) -> str:
    """Without case, accents or odd spacing. Unlike `folded`, it keeps punctuation and a space between words."""
    # Most of a long sheet is ASCII, for which `lower` gives the same and is quicker.
    plain = text.lower() if text.isascii() else unaccented(text)
    return " ".join(plain.split())
