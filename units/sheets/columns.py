"""What each column of a table holds, judged by its cells as well as its heading."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..rules.refusal import Refusal, quoted
from . import cells, figures, headings
from .cells import COLUMNS
from .grid import Cell, Fault, cell_at, letters
from .headings import UNITS, Heading

Rows = Sequence[list[Cell]]

#: A larger number is something else, such as a range by road or a cost in money.
LARGEST = {"offense": 19, "range": 19, "defense": 19, "moves": 19, "second_move": 19, "guns": 8, "points": 5_000}
_SAMPLED = 60
#: The share of a column's cells that must suit a meaning.
_ENOUGH = 0.5
_ALWAYS_READ = ("name", "gun_mm", "armour_mm", "speed_mph")


@dataclass
class Choice:
    columns: dict[int, Heading] = field(default_factory=dict)
    #: What to tell the user about a column that was left out, or was taken without a heading to say so.
    warnings: dict[int, str] = field(default_factory=dict)


class _Candidate(NamedTuple):
    column: int
    heading: Heading
    #: The share of its filled cells that suit the heading, and of all its cells that give a value.
    fit: float
    coverage: float

    @property
    def merit(self) -> tuple[object, ...]:
        if self.heading.key == "name":
            return (self.fit >= _ENOUGH, self.coverage > 0, -self.heading.rank)
        return (round(self.fit, 1), self.coverage > 0, -self.heading.rank)


def choose(titles: list[str], rows: Rows, kind: str) -> Choice:
    sample = rows[:: max(1, len(rows) // _SAMPLED)]
    # Our own export has keys, and may hold any rating that a player has given.
    is_ours = any(heading.key == "key" for heading in headings.recognise(titles).values())
    choice = Choice()
    rivals = defaultdict(list)
    for column, title in enumerate(titles):
        meanings = [each for each in headings.meanings(title) if each.key in COLUMNS[kind]]
        candidates = [_judged(column, meaning, sample, kind, is_ours) for meaning in meanings]
        suited = [each for each in candidates if each.fit >= _ENOUGH]
        if suited or (candidates and (is_ours or candidates[0].heading.key in _ALWAYS_READ or kind == "infantry")):
            best = (suited or candidates)[0]
            rivals[best.heading.key].append(best)
        elif candidates:
            label = COLUMNS[kind][candidates[0].heading.key].label
            choice.warnings[column] = f"The column {quoted(title)} was left out: its cells do not suit our {label}."
    for candidates in rivals.values():
        _take_best(candidates, titles, choice)
    if kind == "vehicle":
        _take_unheaded(titles, sample, choice)
    choice.columns = dict(sorted(choice.columns.items()))
    return choice


def _judged(column: int, heading: Heading, sample: Rows, kind: str, is_ours: bool) -> _Candidate:
    filled = [cell for cell in _cells_of(column, sample) if not isinstance(cell, Fault)]
    suited = 0
    given = 0
    for cell in filled:
        try:
            value = cells.read(cell, kind, heading.key, heading.unit).value
        except Refusal:
            continue
        is_too_large = not is_ours and heading.key in LARGEST and (value or 0) > LARGEST[heading.key]
        is_row_number = heading.key == "name" and value.isdecimal()
        if not is_too_large and not is_row_number:
            suited += 1
            given += value is not None
    return _Candidate(column, heading, suited / len(filled) if filled else 1, given / max(1, len(sample)))


def _take_best(candidates: list[_Candidate], titles: list[str], choice: Choice) -> None:
    best = max(candidates, key=lambda each: each.merit)
    choice.columns[best.column] = best.heading
    for other in candidates:
        if other is not best and other.fit >= _ENOUGH and other.coverage and other.heading.key not in ("name", "note"):
            reason = f"column {quoted(letters(best.column))} gives the same thing"
            choice.warnings[other.column] = f"The column {quoted(titles[other.column])} was left out, as {reason}."


def _take_unheaded(titles: list[str], sample: Rows, choice: Choice) -> None:
    """A speed is known by its unit. Names are in the first column of text, in a table that lacks nothing else."""
    keys = {heading.key for heading in choice.columns.values()}
    free = [column for column in range(len(titles)) if column not in choice.columns]
    speeds = [column for column in free if _all_state_a_speed(_cells_of(column, sample))]
    if "speed_mph" not in keys and len(speeds) == 1:
        choice.columns[speeds[0]] = Heading("speed_mph")
        choice.warnings[speeds[0]] = f"The column {quoted(titles[speeds[0]])} was taken for the speed, by its cells."
        keys.add("speed_mph")
    if set(_ALWAYS_READ) - keys != {"name"}:
        return
    for column in range(len(titles)):
        is_free = column not in choice.columns or choice.columns[column].key == "type"
        if is_free and _could_be_names(_cells_of(column, sample), len(sample)):
            choice.columns[column] = Heading("name")
            choice.warnings[column] = f"The column {quoted(titles[column])} was taken for the names, by its cells."
            return


def _all_state_a_speed(column: list[Cell]) -> bool:
    scans = [figures.scan(cells.plain_text(cell)[:100]) for cell in column]
    stating = [scan for scan in scans if any(figure.unit in UNITS["speed_mph"] for figure in scan.figures)]
    return bool(scans) and len(stating) >= 0.8 * len(scans)


def _could_be_names(column: list[Cell], rows: int) -> bool:
    names = {cell for cell in column if isinstance(cell, str) and re.search(r"[^\W\d]", cell)}
    return bool(names) and len(names) >= 0.8 * rows


def _cells_of(column: int, rows: Rows) -> list[Cell]:
    return [cell for row in rows if (cell := cell_at(row, column)) is not None]
