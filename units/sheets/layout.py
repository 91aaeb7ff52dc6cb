"""Finding the table in a sheet: its row of headings, and what each column holds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest

from . import headings
from .cells import COLUMNS
from .grid import Cell, Sheet, text_of
from .headings import UNITS, Heading

#: Each input, and the ratings that can stand in for it.
NEEDED = {"gun_mm": ("offense", "range"), "armour_mm": ("defense",), "speed_mph": ("moves",)}
INFANTRY_NEEDS = ("offense", "range", "defense", "moves", "points")

_SEARCHED_ROWS = 100
_INFANTRY_TITLE = re.compile(r"\b(hw)?inf(antry)?\b", re.I)


@dataclass
class Layout:
    index: int
    sheet: Sheet
    kind: str = "vehicle"
    #: Where the headings are among the sheet's rows, and where the rows after them start.
    heading_row: int = 0
    start: int = 0
    titles: list[str] = field(default_factory=list)
    #: Empty for a sheet that is not read.
    columns: dict[int, Heading] = field(default_factory=dict)

    @property
    def rows(self) -> list[tuple[int, list[Cell]]]:
        return self.sheet.rows[self.start :]

    @property
    def missing(self) -> list[str]:
        """The labels of the needed columns that it lacks."""
        keys = {heading.key for heading in self.columns.values()}
        if self.kind == "infantry":
            lacking = [key for key in ("name", *INFANTRY_NEEDS) if key not in keys]
        else:
            lacking = [key for key in ("name", *NEEDED) if key not in keys and not keys >= {*NEEDED.get(key, (key,))}]
        return [COLUMNS[self.kind][key].label for key in lacking]

    @property
    def named(self) -> bool:
        return any(heading.key == "name" for heading in self.columns.values())

    @property
    def ignored(self) -> list[str]:
        return [title for column, title in enumerate(self.titles) if title and column not in self.columns]

    def cell(self, column: int = 0) -> str:
        return self.sheet.cell(self.sheet.rows[self.heading_row][0], column)

    def choose(self, chosen: Mapping[int, str]) -> None:
        """Take the user's word for some columns: a key, a key and a unit, or "" to leave one out."""
        found = {column: heading.key for column, heading in self.columns.items()}
        # Where two columns are given one meaning, the one that the user changed comes last, and wins.
        for column, choice in sorted(chosen.items(), key=lambda each: each[1].partition(" ")[0] != found.get(each[0])):
            key, _, unit = choice.partition(" ")
            self.columns = {at: each for at, each in self.columns.items() if at != column and each.key != key}
            if key in COLUMNS[self.kind]:
                unit = unit or (headings.split_unit(self.titles[column])[0] if column < len(self.titles) else "")
                self.columns[column] = Heading(key, unit if unit in UNITS.get(key, ()) else "")


def find(index: int, sheet: Sheet) -> Layout:
    rows = [cells for _, cells in sheet.rows[:_SEARCHED_ROWS]]
    layout, best = Layout(index, sheet), 1
    for at, cells in enumerate(rows):
        for depth, titles in _candidates(cells, rows[at + 1] if at + 1 < len(rows) else []):
            found = headings.recognise(titles)
            # A second row wins a tie only when it is the first one's units.
            if len(found) > best or (depth == 2 and layout.start == at + 1 and _only_units(rows[at + 1], cells)):
                layout.heading_row, layout.start, layout.titles, layout.columns = at, at + depth, titles, found
                best = len(found)
        if layout.named and not layout.missing and at >= layout.heading_row:
            break
    if not layout.columns:
        widest = max(map(_filled, rows))
        at = next(at for at, cells in enumerate(rows) if 2 * _filled(cells) > widest)
        layout.heading_row = layout.start = at
        if not any(map(is_figure, rows[at])):
            layout.start, layout.titles = at + 1, [text_of(cell).strip() for cell in rows[at]]
            layout.columns = headings.recognise(rows[at])
    keys = {heading.key for heading in layout.columns.values()}
    if not keys >= NEEDED.keys() and ("offense_vs_armour" in keys or _INFANTRY_TITLE.search(sheet.title)):
        layout.kind = "infantry"
    layout.columns = for_kind(layout.columns, layout.kind)
    return layout


def for_kind(columns: Mapping[int, Heading], kind: str) -> dict[int, Heading]:
    return {column: heading for column, heading in columns.items() if heading.key in COLUMNS[kind]}


def is_table(sheet: Sheet) -> bool:
    """Not a page of notes."""
    return any(_filled(cells) > 2 for _, cells in sheet.rows)


def _candidates(cells: list[Cell], below: list[Cell]) -> list[tuple[int, list[str]]]:
    """A row as headings by itself, and joined to the row below if that could be its second line."""
    found = [(1, [text_of(cell).strip() for cell in cells])]
    if below and _filled(cells) > 1 and not any(map(is_figure, below)):
        pairs = ((text_of(upper), text_of(lower)) for upper, lower in zip_longest(cells, below))
        found.append((2, [(upper if upper == lower else f"{upper} {lower}").strip() for upper, lower in pairs]))
    return found


def _only_units(cells: list[Cell], above: list[Cell]) -> bool:
    own = (text_of(cell) for cell, upper in zip_longest(cells, above) if cell != upper)
    return not any(re.sub(r"hexes|[\W_]", "", headings.split_unit(text)[1]) for text in own)


def _filled(cells: list[Cell]) -> int:
    return sum(cell is not None for cell in cells)


def is_figure(cell: Cell) -> bool:
    return type(cell) in (int, float) or text_of(cell).strip()[:1].isdigit()
