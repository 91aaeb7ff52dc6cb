"""Matching names: in a search, between people, between vehicles, and between a sheet's rows and a catalogue.

What `folded` returns is stored for searches, and `folded_words` makes new items' keys, so neither may change.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ß": "ss", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
# Combining accents, the zero-width space and the byte order mark.
_ACCENTS_AND_INVISIBLES = re.compile("[\u0300-\u036f\u200b\ufeff]")
_WORDS = re.compile(r"[^\W_]+")
#: A word of a query that is no longer than this is found in most names.
_SHORT_WORD = 2

_ROMAN_NUMERALS = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6"}
_ABBREVIATIONS = {"panzer": "pz", "pounder": "pdr"}
_USUAL_WORDS = {**_ROMAN_NUMERALS, **_ABBREVIATIONS, "pzkpfw": "pz", "pzkw": "pz", "ausf": ""}


def folded(text: str) -> str:
    """Without case, accents, punctuation or spaces. The search in the browser must fold queries the same way."""
    plain = unicodedata.normalize("NFKD", text).lower().translate(_PLAIN_LETTERS)
    return "".join(filter(str.isalnum, plain))


def matches(query: str, folded_text: str) -> bool:
    """Whether every word of the query is somewhere in the text."""
    return all(folded(word) in folded_text for word in query.split())


def found(query: str, things: Iterable[T], folded_text: Callable[[T], str]) -> list[T]:
    """The things whose texts `places_found` finds."""
    listed = list(things)
    texts = [folded_text(thing) for thing in listed]
    return [listed[place] for place in places_found(query, texts)]


def places_found(query: str, folded_texts: Sequence[str], *, phrases: bool = True) -> list[int]:
    """The indexes of the texts that have every word of the query.

    The short words of "panzer iv h" are in most texts. So with `phrases`, for a query with a short word, the texts that
    have its words side by side are the whole answer, if there are any.
    """
    places = list(range(len(folded_texts)))
    # The longest word is likely to leave the fewest texts to look through again.
    for word in sorted({folded(word) for word in query.split()}, key=len, reverse=True):
        places = [place for place in places if word in folded_texts[place]]
    if not phrases or not _has_short_word(query):
        return places
    phrase = folded(query)
    with_phrase = [place for place in places if phrase in folded_texts[place]]
    return with_phrase or places


def _has_short_word(query: str) -> bool:
    return any(1 <= len(folded(word)) <= _SHORT_WORD for word in query.split())


def same_name(name: str) -> str:
    """What two spellings of one person's name share. A name with no letters or digits is like only itself."""
    return folded(name) or name


def spellings(name: str) -> list[str]:
    """Other spellings to find a vehicle by: "panzer 4 h", "pz iv h" and "pz 4 h" for Panzer IV H."""
    words = _WORDS.findall(name.lower())
    with_digits = _swapped(words, _ROMAN_NUMERALS)
    abbreviated = _swapped(words, _ABBREVIATIONS)
    with_both = _swapped(abbreviated, _ROMAN_NUMERALS)
    others = []
    for variant in (with_digits, abbreviated, with_both):
        spelling = " ".join(variant)
        if variant != words and spelling not in others:
            others.append(spelling)
    return others


def likeness(name: str) -> str:
    """What two ways to write one vehicle share: "T-34-85" with "T-34/85", and "tiger 1" with "Tiger I"."""
    words = _WORDS.findall(name.lower())
    return "".join(_swapped(words, _USUAL_WORDS))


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
