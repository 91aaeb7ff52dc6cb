"""What a column's heading means."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ..rules.names import unaccented
from .grid import Cell

# Each column's usual names, with spaces left out. Where a sheet has two of them, the earlier here wins.
_SYNONYMS = {
    "name": "name vehiclename unitname tankname vehicle vehicles unit tank tanks afv designation model vehicletype",
    "key": "key",
    "nation": "nation country nationality origin countryoforigin",
    "type": "type kind category role unittype",
    "year": "year introduced yearintroduced inservice intro",
    "gun_mm": "gun maingun calibre caliber guncalibre guncaliber mainarmament armament mainweapon weapon cannon bore",
    "gun_class": "gunclass guntype weaponclass",
    "guns": "guns numberofguns noofguns guncount",
    "second_gun_mm": "secondgun 2ndgun secondarygun gun2",
    "second_guns": "secondguns 2ndguns secondaryguns",
    "fires_all": "firesall",
    "mg": "mg mgs machinegun machineguns",
    "armour_mm": "armour armor frontarmour frontarmor frontalarmour frontalarmor armourfront armorfront",
    "speed_mph": "speed spd",
    "front": "front frontarc frontonly",
    "rear": "rear reararc",
    "turntable": "turntable",
    "open": "open opentop opentopped",
    "amphibious": "amphibious amphib amph",
    "skirts": "skirts sideskirts schurzen",
    "light_chassis": "lightchassis",
    "carries": "carries carry squadscarried",
    "tows": "tows tow towing",
    "offense": "offense offence attack off att atk",
    "offense_vs_armour": "offensevsarmour offensevsarmor offencevsarmour offencevsarmor vsarmour vsarmor vstanks",
    "range": "range rng",
    "defense": "defense defence def",
    "moves": "moves move movement mv",
    "second_move": "secondmove secondmoves 2ndmove move2 moves2",
    "points": "points pts pointvalue pointsvalue pointcost pointscost pv cost",
    "figures": "figures",
    "class": "class",
    "note": "note notes",
}
_NAMES = {name: (key, rank) for key, names in _SYNONYMS.items() for rank, name in enumerate(names.split())}
_FILLER = {"main", "max", "maximum", "top", "road", "hull", "size", "thickness", "of", "hex", "hexes", "rating", "in"}
_UNITS = {
    "mm": r"mm|millimet(?:er|re)s?",
    "cm": r"cm|centimet(?:er|re)s?",
    "km/h": r"km ?[/_ ]?p?hr?|kph|k\.p\.h|kilomet(?:er|re)s (?:per|an) hour",
    "mph": r"mph|m\.p\.h|mi/h|miles (?:per|an) hour",
    "pdr": r"pdr|pounders?",
    "in": r'inch(?:es)?|ins?(?=\W*$)|"',
}
_UNIT_PATTERNS = {unit: re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])") for unit, pattern in _UNITS.items()}
#: The units that each measured column may be in. The first is the one that is stored.
UNITS = {
    "gun_mm": ("mm", "cm", "in", "pdr"),
    "second_gun_mm": ("mm", "cm", "in", "pdr"),
    "armour_mm": ("mm", "cm", "in"),
    "speed_mph": ("mph", "km/h"),
}
# In these, words in brackets may change the meaning: "Range (km)", "Armour (side)".
_STRICT = {*UNITS, "offense", "range", "defense", "moves", "front", "rear"}


class Heading(NamedTuple):
    key: str
    unit: str = ""
    rank: int = 0


def split_unit(text: str) -> tuple[str, str]:
    """A heading's unit, and its other words."""
    text = unaccented(re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|MM|MPH)", " ", text[:200])).replace("_", " ")
    text = re.sub(r"(?<=[a-z]{3})(mm|cm|mph|kmh|kph)\b", r" \1", text)
    for unit, pattern in _UNIT_PATTERNS.items():
        if pattern.search(text):
            return unit, pattern.sub(" ", text)
    return "", text


@lru_cache(maxsize=1024)
def meaning(text: str) -> Heading | None:
    unit, rest = split_unit(text)
    words = re.findall(r"[^\W_]+", rest)
    found = _NAMES.get("".join(words)) or _NAMES.get("".join(word for word in words if word not in _FILLER))
    if not found and not words and unit in UNITS["speed_mph"]:
        found = ("speed_mph", 50)
    if not found:
        found = _NAMES.get(re.sub(r"\(.*|[\W_]", "", rest))
        if not found or found[0] in _STRICT:
            return None
    key, rank = found
    if unit and key in ("front", "guns", "defense"):
        key, rank = "gun_mm" if key == "guns" else "armour_mm", 50
    if unit and unit not in UNITS.get(key, ()):
        return None
    return Heading(key, unit, rank)


def recognise(cells: Iterable[Cell]) -> dict[int, Heading]:
    """By column, the best heading for each thing that a row names."""
    best: dict[str, tuple[int, Heading]] = {}
    for column, cell in enumerate(cells):
        found = meaning(cell) if isinstance(cell, str) else None
        if found and (found.key not in best or found.rank < best[found.key][1].rank):
            best[found.key] = (column, found)
    return dict(sorted(best.values()))
