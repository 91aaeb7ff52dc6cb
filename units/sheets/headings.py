"""What a column's heading means."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from ..rules.names import unaccented
from .grid import Cell

# Each column's usual names, whose words may come in any order. Where a sheet has two of them, the earlier here wins.
_SYNONYMS = {
    "name": "name, vehicle name, unit name, tank name, vehicle, vehicles, unit, tank, tanks, afv, designation, model, "
    "vehicle type, vehicle model, variant",
    "key": "key",
    "nation": "nation, nat, country, nationality, origin, country of origin, place of origin",
    "type": "type, kind, category, role, unit type, vehicle class, tank type",
    "year": "year, introduced, year introduced, in service, intro, introduction, introduction year, service year, "
    "entered service, date",
    "gun_mm": "gun, main gun, calibre, gun calibre, main armament, armament, main weapon, weapon, weapons, cannon, "
    "bore, gun 1, armament calibre",
    "gun_class": "gun class, gun type, weapon class",
    "guns": "guns, number of guns, no of guns, gun count",
    "second_gun_mm": "second gun, 2nd gun, secondary gun, gun 2, secondary armament, secondary weapon, "
    "secondary weapons, secondary",
    "second_guns": "second guns, 2nd guns, secondary guns",
    "fires_all": "fires all",
    "mg": "mg, mgs, machine gun, machine guns, hull mg",
    "armour_mm": "hull front, hull front armour, front armour, armour, hull armour, glacis, glacis armour, "
    "upper glacis, armour min max, armour f, hull",
    "speed_mph": "speed, top speed, spd",
    "front": "front, front arc, front only",
    "rear": "rear, rear arc",
    "turntable": "turntable",
    "open": "open, open top, open topped",
    "amphibious": "amphibious, amphib, amph",
    "skirts": "skirts, side skirts, schurzen",
    "light_chassis": "light chassis",
    "carries": "carries, carry, squads carried",
    "tows": "tows, tow, towing",
    "offense": "offense, attack, off, att, atk",
    "offense_vs_armour": "offense vs armour, vs armour, vs tanks",
    "range": "range, rng",
    "defense": "defense, def",
    "moves": "moves, move, movement, mv",
    "second_move": "second move, second moves, 2nd move, move 2, moves 2",
    "points": "points, pts, point value, points value, point cost, points cost, pv, cost",
    "figures": "figures",
    "also_called": "also called, other names, also known as, aka, nickname, nicknames, alias, aliases",
    "nations": "nations, used by",
    "class": "class",
    "note": "note, notes, comment, comments, remarks",
}
_RESPELLINGS = {"armor": "armour", "caliber": "calibre", "offence": "offense", "defence": "defense", "frontal": "front"}
_FILLER = {
    *("main", "primary", "max", "maximum", "road", "on", "size", "thickness", "of", "hex", "hexes"),
    *("rating", "in", "vehicle"),
}
#: What a heading may mean instead, if the cells under it do not suit its first meaning.
_OR_ELSE = {
    "front": "armour_mm",
    "defense": "armour_mm",
    "guns": "gun_mm",
    "gun_class": "gun_mm",
    "class": "type",
    "nations": "nation",
}
_LAST_RANK = 50
_LONGEST = 80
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


def _named() -> Iterator[tuple[str, Heading]]:
    for key, names in _SYNONYMS.items():
        for rank, name in enumerate(names.split(", ")):
            for words in permutations(name.split()):
                yield "".join(words), Heading(key, rank=rank)


_NAMES = dict(_named())


@lru_cache(maxsize=1024)
def meaning(text: str) -> Heading | None:
    """By its words alone. `columns` looks at the cells too."""
    if len(text) > _LONGEST:
        return None
    unit, words = split_unit(text)
    found = _by_name(words)
    if found is None and unit in UNITS["speed_mph"] and _without_filler(words.partition("/")[0]) in ([], ["top"]):
        found = Heading("speed_mph", rank=_LAST_RANK)
    if found is None:
        return None
    if unit and found.key in ("front", "guns", "defense"):
        found = Heading(_OR_ELSE[found.key], rank=_LAST_RANK)
    if unit and unit not in UNITS.get(found.key, ()):
        return None
    return found._replace(unit=unit)


def meanings(text: str) -> list[Heading]:
    """The likelier first."""
    first = meaning(text)
    if first is None:
        return []
    if first.key in _OR_ELSE:
        return [first, Heading(_OR_ELSE[first.key], rank=_LAST_RANK)]
    return [first]


def _by_name(text: str) -> Heading | None:
    for usual, ours in _RESPELLINGS.items():
        text = text.replace(usual, ours)
    text = re.sub("off[ -]road", "offroad", text)
    # Of "Armour front / side" or "Vehicle / Variant", a cell gives the first thing first.
    for wording in (text, text.partition("/")[0]):
        if found := _NAMES.get("".join(_words(wording))) or _NAMES.get("".join(_without_filler(wording))):
            return found
    found = _NAMES.get("".join(_words(text.partition("(")[0])))
    return found if found and found.key not in _STRICT else None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)


def _without_filler(text: str) -> list[str]:
    return [word for word in _words(text) if word not in _FILLER]


def recognise(cells: Iterable[Cell]) -> dict[int, Heading]:
    """By column, the best heading for each thing that a row names."""
    best: dict[str, tuple[int, Heading]] = {}
    for column, cell in enumerate(cells):
        found = meaning(cell) if isinstance(cell, str) else None
        if found and (found.key not in best or found.rank < best[found.key][1].rank):
            best[found.key] = (column, found)
    return dict(sorted(best.values()))
