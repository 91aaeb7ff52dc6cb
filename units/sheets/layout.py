"""One table of a sheet: where it is, and what each of its columns holds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..rules.names import folded_words
from ..rules.wwii.kinds import TOWED
from . import bare_figures, columns, grid, heading_rows, headings, synonyms, table_notes
from .bare_figures import Assumed
from .cells import COLUMNS
from .grid import Cell, Sheet, cell_at, text_of
from .heading_rows import filled, is_figure
from .headings import UNITS, Heading

__all__ = ["INFANTRY_NEEDS", "NEEDED", "Layout", "find", "find_all", "for_kind", "is_figure", "is_table"]

#: Each input, and the ratings that can stand in for it.
NEEDED = {"gun_mm": ("offense", "range"), "armour_mm": ("defense",), "speed_mph": ("moves",)}
INFANTRY_NEEDS = ("offense", "range", "defense", "moves", "points")

_INFANTRY_TITLE = re.compile(r"\b(hw)?inf(antry)?\b", re.I)


@dataclass
class Layout:
    #: Its sheet's place in the book.
    index: int
    sheet: Sheet
    kind: str = "vehicle"
    #: Where the headings are among the sheet's rows, and where the rows after them start.
    heading_row: int = 0
    start: int = 0
    titles: list[str] = field(default_factory=list)
    columns: dict[int, Heading] = field(default_factory=dict)
    #: Where the next table's headings are.
    end: int | None = None
    #: Its columns, if another table stands beside it.
    span: range | None = None
    #: Its place among the sheet's tables.
    place: int = 0
    is_read: bool = True
    #: By column, and only while the user leaves that column as it was found.
    warnings: dict[int, str] = field(default_factory=dict)
    assumed: dict[int, Assumed] = field(default_factory=dict)

    @property
    def key(self) -> int:
        """What the user's choices know it by. For a sheet's first table, that is the sheet's index."""
        return self.index + 1000 * self.place

    @property
    def rows(self) -> list[tuple[int, list[Cell]]]:
        rows = self.sheet.rows[self.start : self.end]
        if self.span is None:
            return rows
        within = [(number, heading_rows.only_within(cells, self.span)) for number, cells in rows]
        return [(number, cells) for number, cells in within if cells]

    @cached_property
    def body(self) -> list[list[Cell]]:
        """The rows that may be units."""
        return [
            cells
            for _, cells in self.rows
            if filled(cells) > 1 and not self.is_heading(cells) and not heading_rows.is_rule(cells)
        ]

    def is_heading(self, cells: list[Cell]) -> bool:
        """A long table may repeat its headings on each page."""
        return cells in self._heading_cells

    @cached_property
    def _heading_cells(self) -> list[list[Cell]]:
        span = self.span or range(grid.COLUMNS)
        return [heading_rows.only_within(cells, span) for _, cells in self.sheet.rows[self.heading_row : self.start]]

    @property
    def missing(self) -> list[str]:
        """The labels of the needed columns that it lacks."""
        keys = {heading.key for heading in self.columns.values()}
        lacking = [] if "name" in keys else ["name"]
        if self.kind == "infantry":
            lacking += [key for key in INFANTRY_NEEDS if key not in keys]
        else:
            lacking += [key for key, ratings in NEEDED.items() if key not in keys and not keys >= set(ratings)]
            if lacking and self._is_all_towed():
                lacking = [key for key in lacking if key in ("name", "gun_mm")]
        return [COLUMNS[self.kind][key].label for key in lacking]

    def _is_all_towed(self) -> bool:
        for column, heading in self.columns.items():
            if heading.key == "type" and self.body:
                types = {text_of(cell_at(cells, column)) for cells in self.body}
                return all(synonyms.TYPES.get(folded_words(each)) == TOWED for each in types)
        return False

    @property
    def named(self) -> bool:
        return any(heading.key == "name" for heading in self.columns.values())

    @property
    def ignored(self) -> list[str]:
        return [title for column, title in enumerate(self.titles) if title and column not in self.columns]

    def cell(self, column: int = 0) -> str:
        return self.sheet.cell(self.sheet.rows[self.heading_row][0], column)

    def take_as(self, kind: str) -> None:
        """Work out its columns and their units, as a table of vehicles or of infantry."""
        self.kind = kind
        choice = columns.choose(self.titles, self.body, kind)
        self.columns = choice.columns
        self.warnings = choice.warnings
        self.assumed = {}
        notes = table_notes.of(self.sheet, self.heading_row, self.end)
        for column, heading in self.columns.items():
            if heading.key in UNITS and not heading.unit:
                self.assumed[column] = bare_figures.assume_unit(column, self.columns, self.body, notes)
                self.columns[column] = heading._replace(unit=self.assumed[column].unit)

    def choice_of(self, column: int) -> str:
        """What a column is read as, in the form that `choose` takes."""
        key, unit, _ = self.columns.get(column, Heading(""))
        return f"{key} {unit or UNITS[key][0]}" if key in UNITS else key

    def choose(self, chosen: Mapping[int, str]) -> None:
        """Take the user's word for some columns: a key, a key and a unit, or "" to leave one out."""
        changed = {column: choice for column, choice in chosen.items() if choice != self.choice_of(column)}
        for column, choice in changed.items():
            key, _, unit = choice.partition(" ")
            self.warnings.pop(column, None)
            self.assumed.pop(column, None)
            self.columns = {at: each for at, each in self.columns.items() if at != column and each.key != key}
            if key not in COLUMNS[self.kind]:
                continue
            if not unit and column < len(self.titles):
                unit = headings.split_unit(self.titles[column])[0]
            self.columns[column] = Heading(key, unit if unit in UNITS.get(key, ()) else "")


def find_all(index: int, sheet: Sheet) -> list[Layout]:
    """The tables of a sheet that has rows. If no headings are recognised, it is taken as one table."""
    layouts: list[Layout] = []
    for found in heading_rows.tables_in(sheet):
        layout = Layout(index, sheet, "vehicle", found.heading_row, found.start, found.titles)
        layout.end = found.end
        layout.span = found.span
        layout.place = len(layouts)
        layout.take_as(_kind_of(layout))
        layouts.append(layout)
    return layouts


def find(index: int, sheet: Sheet) -> Layout:
    """The sheet's fullest table."""
    return max(find_all(index, sheet), key=lambda layout: len(layout.columns))


def _kind_of(layout: Layout) -> str:
    keys = {heading.key for heading in headings.recognise(layout.titles).values()}
    if keys >= NEEDED.keys():
        return "vehicle"
    above = layout.sheet.rows[layout.heading_row - 1][1] if layout.heading_row else []
    caption = text_of(above[-1]) if filled(above) == 1 and "offense" in keys else ""
    is_infantry = "offense_vs_armour" in keys or _INFANTRY_TITLE.search(f"{layout.sheet.title} {caption}")
    return "infantry" if is_infantry else "vehicle"


def for_kind(columns: Mapping[int, Heading], kind: str) -> dict[int, Heading]:
    return {column: heading for column, heading in columns.items() if heading.key in COLUMNS[kind]}


def is_table(sheet: Sheet) -> bool:
    """Not a page of notes."""
    return any(filled(cells) > 1 for _, cells in sheet.rows)
