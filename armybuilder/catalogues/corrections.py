"""Correcting a cell in an import's preview. The stored sheet is not changed: the form carries each correction."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from operator import itemgetter

from django.http import QueryDict

from units.rules import limits
from units.sheets import grid
from units.sheets.cells import plain_text
from units.sheets.grid import Book, Cell
from units.sheets.headings import UNITS
from units.sheets.matching import Refused
from units.sheets.settling import NO_COLUMN

_NAME = re.compile(r"cell-([0-9]{1,3})-([0-9]{1,9})-([0-9]{1,3})")


@dataclass(frozen=True)
class CellInput:
    name: str
    cell: str
    text: str
    #: What the file has, if this is a correction.
    was: str = ""
    #: Its column's heading, and the first words of its row.
    label: str = ""


def make(book: Book, form: QueryDict) -> dict[str, CellInput]:
    """Change the book's cells as the form says. Gives those that now differ from the file, by their inputs' names."""
    made = {}
    for name in form:
        match = _NAME.fullmatch(name)
        if match is None:
            continue
        sheet, number, column = map(int, match.groups())
        cells = _row_of(book, sheet, number)
        if cells is None or column >= grid.COLUMNS:
            continue
        was = plain_text(grid.cell_at(cells, column))
        text = plain_text(str(form[name])[: limits.NOTE + 1])
        if text != was:
            row_name = next(plain_text(cell) for cell in cells if cell is not None)
            made[name] = CellInput(name, book.sheets[sheet].cell(number, column), text, was, row_name[:40])
            _put(cells, column, text)
    return made


def _row_of(book: Book, sheet: int, number: int) -> list[Cell] | None:
    rows = book.sheets[sheet].rows if sheet < len(book.sheets) else []
    place = bisect_left(rows, number, key=itemgetter(0))
    return rows[place][1] if place < len(rows) and rows[place][0] == number else None


def _put(cells: list[Cell], column: int, text: str) -> None:
    """A row stays filled, and ends at its last filled cell."""
    cells += [None] * (column + 1 - len(cells))
    cells[column] = text or None
    while cells and cells[-1] is None:
        cells.pop()
    if not cells:
        cells.append("--")


@dataclass(frozen=True)
class RefusedRow:
    refused: Refused
    made: dict[str, CellInput]

    @property
    def still_wrong(self) -> list[CellInput]:
        """Corrections that are refused in turn."""
        faulty = {error.cell for error in self.refused.errors}
        return [each for each in self.made.values() if each.cell in faulty]

    @property
    def inputs(self) -> list[CellInput]:
        """For the cells at fault. In a row that is too long or too short, the figures may all be out of place."""
        row = self.refused.row
        layout = row.layout
        faulty = {error.cell for error in self.refused.errors if error.topic != NO_COLUMN}
        width = max(len(row.cells), max(row.columns) + 1)
        columns = [column for column in range(width) if layout.sheet.cell(row.number, column) in faulty]
        is_short = layout.sheet.separator == " " and len(row.cells) < len(layout.titles)
        if is_short or any(column not in row.columns for column in columns):
            first = min([at for at, heading in row.columns.items() if heading.key in UNITS] + columns)
            columns = list(range(first, width))
        inputs = []
        for column in columns:
            name = f"cell-{layout.index}-{row.number}-{column}"
            cell = layout.sheet.cell(row.number, column)
            title = layout.titles[column] if column < len(layout.titles) else ""
            if name not in self.made:
                inputs.append(CellInput(name, cell, plain_text(grid.cell_at(row.cells, column)), label=title[:40]))
        return inputs
