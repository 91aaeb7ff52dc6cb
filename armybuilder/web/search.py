"""Finding units by name, blind to case, accents and punctuation. static/site.js folds queries the same way."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN = str.maketrans({"ß": "ss", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})


def folded(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text).lower().translate(_PLAIN) if char.isalnum())


def matches(query: str, folded_text: str) -> bool:
    return all(folded(word) in folded_text for word in query.split())


def found(query: str, things: Iterable[T], folded_text: Callable[[T], str]) -> list[T]:
    """Those that have all the words. The short ones of "panzer iv h" are in most texts, so side by side is best."""
    phrase, some = folded(query), [thing for thing in things if matches(query, folded_text(thing))]
    short = any(0 < len(folded(word)) < 3 for word in query.split())
    return [thing for thing in some if short and phrase in folded_text(thing)] or some
