"""The unit of a column's bare figures, when its heading gives none, and why that is in doubt."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from statistics import median_low
from typing import NamedTuple

from ..rules.numbers import Exact
from ..rules.refusal import Refusal
from . import cells, figures, quantities
from .columns import Rows
from .grid import Cell, cell_at
from .headings import UNITS, Heading
from .table_notes import Notes

#: The largest figure that a tank could have in each unit.
_LARGEST_IN = {"in": 12, "cm": 30, "km/h": 200}
_IN_WORDS = {"in": "inches", "pdr": "pounders", "cal": "inches"}
_FASTEST_MPH = 70
#: Few tanks of the war did this many mph, and most did this many km/h.
_FAST_FOR_A_TANK = 38
_TANK_ARMOUR = 25
_THINNEST_MM = 4
_SUBJECTS = {"gun_mm": r"gun|calib|armament", "armour_mm": r"armou?r|thick", "speed_mph": ""}


class Assumed(NamedTuple):
    """The unit that a column's bare figures are read in, when its heading gives none."""

    unit: str
    #: Why each is doubtful, if it is.
    because: str = ""
    #: A value of this or more is not doubted.
    limit: Exact | float = math.inf


def assume_unit(column: int, columns: dict[int, Heading], rows: Rows, notes: Notes) -> Assumed:
    key = columns[column].key
    usual = UNITS[key][0]
    if noted := unit_in_notes(key, notes.own):
        return Assumed(noted, "" if noted == usual else f"a note by the table says {in_words(noted)}")
    if (noted := unit_in_notes(key, notes.others)) not in ("", usual):
        return Assumed("", f"a note by another table says {in_words(noted)}")
    stated: Counter[str] = Counter()
    bare = []
    for _, found in _measured(column, key, rows):
        if found.unit:
            stated[found.unit] += 1
        elif found.value:
            bare.append(found.value)
    if not bare:
        # It changes no value. The preview shows it as the column's unit.
        commonest = [unit for unit, _ in stated.most_common(1) if "gun" not in key]
        return Assumed(commonest[0] if commonest else "")
    if others := [unit for unit, _ in stated.most_common() if unit != usual]:
        other = others[0]
        is_usual_here = stated[other] > stated[usual] and stated[other] > len(bare)
        is_taken = is_usual_here and "gun" not in key and max(bare) <= _LARGEST_IN[other]
        return Assumed(other if is_taken else "", f"some cells in its column are in {in_words(other)}")
    if key == "speed_mph" and _is_too_fast(column, columns, rows, bare):
        return Assumed("", "the column's speeds are high for mph, and may be km/h")
    if key == "armour_mm":
        limit = math.inf if median_low(bare) <= _THINNEST_MM else _THINNEST_MM
        return Assumed("", "is so thin that inches or cm may be meant", limit)
    return Assumed("")


def in_words(unit: str) -> str:
    return _IN_WORDS.get(unit, unit)


def unit_in_notes(key: str, notes: list[str]) -> str:
    """The unit that they give for a column, if they give just one."""
    if key not in _SUBJECTS:
        return ""
    found = set()
    for note in notes:
        for clause in re.split(r"[,;]|\. |\band\b", note[:500].lower()):
            if re.search(_SUBJECTS[key], clause) and not re.search(r"\d ?(mm|cm|in|pdr|mph|k)", clause):
                found |= set(figures.units_in(clause)) & set(UNITS[key])
    return found.pop() if len(found) == 1 else ""


def _measured(column: int, key: str, rows: Rows) -> Iterator[tuple[list[Cell], figures.Measurement]]:
    for row in rows:
        text = cells.plain_text(cell_at(row, column))
        if 0 < len(text) <= cells.LONGEST:
            try:
                yield row, quantities.measure(text, key)
            except Refusal:
                continue


def _is_too_fast(column: int, columns: dict[int, Heading], rows: Rows, bare: list[Exact]) -> bool:
    if max(bare) > _FASTEST_MPH:
        return True
    tanks = []
    for other, heading in columns.items():
        if heading.key == "armour_mm":
            tanks = [row for row, found in _measured(other, heading.key, rows) if found.value >= _TANK_ARMOUR]
    speeds = [found.value for _, found in _measured(column, "speed_mph", tanks) if not found.unit]
    return len(speeds) > 2 and median_low(speeds) >= _FAST_FOR_A_TANK
