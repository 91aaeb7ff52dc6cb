"""The ways that wargamers write one vehicle's name."""

import re
from itertools import product

_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6"}
_SHORT = {"panzer": "pz", "pounder": "pdr"}
_USUAL = {**_ROMAN, **_SHORT, "pzkpfw": "pz", "pzkw": "pz", "ausf": ""}
_WORDS = re.compile(r"[^\W_]+")


def spellings(name: str) -> list[str]:
    """Other spellings to find it by: "pz iv h", "panzer 4 h" and "pz 4 h" for Panzer IV H."""
    words = _WORDS.findall(name.lower())
    swaps = product(({}, _SHORT), ({}, _ROMAN))
    found = (" ".join(short.get(word) or roman.get(word, word) for word in words) for short, roman in swaps)
    return list(dict.fromkeys(found))[1:]


def likeness(name: str) -> str:
    """What "T-34-85" shares with "T-34/85", and "tiger 1" with "Tiger I"."""
    return "".join(_USUAL.get(word, word) for word in _WORDS.findall(name.lower()))
