"""The Tables sheet: the thresholds, a labelled row to each of their stats."""

from collections.abc import Iterator
from typing import Any

from ..rules.fields import Field, by_key
from ..rules.numbers import Exact, shown
from ..rules.refusal import Refusal, quoted
from ..rules.wwii import GAME, thresholds
from ..rules.wwii.measures import BANDS, Series
from . import quantities
from .grid import Cell, Problem, Sheet, text_of

TITLE = "Tables"

_TABLES = {
    thresholds.NORMAL: ("Normal gun", "gun-table"),
    thresholds.SHORT: ("Short gun", "gun-table"),
    thresholds.ARTILLERY: ("Artillery or rocket", "gun-table"),
    thresholds.ARMOUR: ("Armour", "armour-table"),
    thresholds.SPEED: ("Speed", "speed-table"),
    thresholds.CALIBRES: ("Calibre", "calibres"),
}


def _rows() -> Iterator[tuple[int, str, str, Field]]:
    row = 3
    for key, (title, kind) in _TABLES.items():
        for stat in GAME.kind(kind).stats:
            yield row, f"{title}: {stat.label}", key, stat
            row += 1
        row += 1


#: Each row's number from 1, its label, and the item and stat that it holds.
ROWS = tuple(_rows())
_BY_LABEL = {label.lower(): (key, stat) for _, label, key, stat in ROWS}


def holds_tables(sheet: Sheet) -> bool:
    return any(key_of(cells) for _, cells in sheet.rows[:60])


def key_of(cells: list[Cell]) -> str | None:
    """The key of the item whose thresholds a row holds, if it holds any."""
    found = _BY_LABEL.get(text_of(cells[0]).strip().lower())
    return found[0] if found else None


def read(sheet: Sheet) -> tuple[dict[str, dict[str, Any]], list[Problem]]:
    """The stats of each table that is whole, by its item's key."""
    found: dict[str, dict[str, Any]] = {}
    places: dict[str, str] = {}
    problems: dict[str, Problem] = {}

    def refuse(key: str, cell: str, cause: str) -> None:
        problems.setdefault(key, Problem("error", cell, f"{cause} This table was left as it was."))

    for number, cells in sheet.rows:
        if (label := text_of(cells[0]).strip()).lower() not in _BY_LABEL:
            continue
        key, stat = _BY_LABEL[label.lower()]
        places.setdefault(key, sheet.cell(number, 0))
        values: tuple[Exact, ...] = ()
        column = 1
        try:
            for column, cell in enumerate(cells[1 : BANDS + 2], 1):
                values += (_number(cell),)
                if isinstance(stat, Series):
                    stat.check(values, column - 1)
            found.setdefault(key, {})[stat.key] = stat.read(", ".join(map(shown, values)))
        except Refusal as refusal:
            refuse(key, sheet.cell(number, column), f"{label} {refusal}")
    for key, stats in found.items():
        title, kind = _TABLES[key]
        if stats.keys() != by_key(GAME.kind(kind).stats).keys():
            refuse(key, places[key], f"The table {title} lacks one of its rows.")
        elif "from" in stats and len({row.count(",") for row in stats.values()}) > 1:
            refuse(key, places[key], f"The rows of the table {title} are not all the same length.")
    return {key: stats for key, stats in found.items() if key not in problems}, list(problems.values())


def _number(cell: Cell) -> Exact:
    try:
        number = quantities.to_hundredths(
            quantities.number(text_of(cell).strip()[:20].replace("e", "?").replace("E", "?"))
        )
    except (ValueError, ZeroDivisionError):
        raise Refusal(f"must be a number, not {quoted(text_of(cell))}.") from None
    if number < 0:
        raise Refusal("cannot be negative.")
    return number
