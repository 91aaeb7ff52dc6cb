"""Gathers rows from any format, and stops a file that is past a limit."""

import datetime
import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from operator import itemgetter

from ...rules import limits
from ...rules.refusal import TooLarge
from .. import grid
from ..grid import Book, Cell, Fault, Sheet

# Room for titles, headings, spare rows and the other sheets. The exact limit is applied to the rows that are read.
_ROWS = grid.ROWS + 2_000
_CELLS = 2_000_000
_CHARACTERS = 20_000_000
_SHEETS = 200


class Collector:
    def __init__(self, tick: Callable[[], object]) -> None:
        self.book = Book()
        self._tick = tick
        self._rows = 0
        self._cells = 0
        self._characters = 0

    def begin(self, title: str, *, hidden: bool = False, separator: str = "") -> None:
        if len(self.book.sheets) == _SHEETS:
            raise TooLarge(f"The workbook is past the limit of {_SHEETS} sheets. Keep only the vehicles.")
        self.book.sheets.append(Sheet(title[: limits.NAME], hidden=hidden, separator=separator))

    def add(self, number: int, values: Iterable[tuple[int, object]], *, hidden: bool = False) -> None:
        """One row, as each cell's column from 0 and its value."""
        cells: list[Cell] = []
        for column, value in values:
            if (cell := self._cell(value)) is not None:
                if column >= grid.COLUMNS:
                    break
                _set(cells, column, cell)
        if not cells:
            return
        self.book.sheets[-1].rows.append((number, cells))
        if hidden:
            self.book.sheets[-1].hidden_rows.append(number)
        self._rows += 1
        self._count(len(cells))
        if self._rows > _ROWS:
            raise grid.too_many_rows()
        if not self._rows % 250:
            self._tick()

    def merge(self, first_row: int, last_row: int, column: int) -> None:
        """A cell that is merged downwards stands for each filled row that it covers."""
        rows, number = self.book.sheets[-1].rows, itemgetter(0)
        covered = rows[bisect_left(rows, first_row, key=number) : bisect_right(rows, last_row, key=number)]
        if covered and covered[0][0] == first_row and column < len(covered[0][1]):
            for _, cells in covered[1:]:
                if (cell := self._cell(covered[0][1][column])) is not None:
                    self._count(1 + max(0, column - len(cells)))
                    _set(cells, column, cell)

    def _count(self, cells: int) -> None:
        self._cells += cells
        if self._cells > _CELLS or self._characters > _CHARACTERS:
            raise TooLarge(
                f"The file is past the limit of {_CELLS:,} cells or {_CHARACTERS:,} characters. Keep only the vehicles."
            )

    def _cell(self, value: object) -> Cell:
        if isinstance(value, str):
            self._characters += len(value)
            return value[: limits.NOTE + 1] if value.strip() else None
        if isinstance(value, float):
            return value if math.isfinite(value) else Fault("error", str(value))
        if value is None or isinstance(value, int | Fault):
            return value
        return Fault("date", value.date().isoformat() if isinstance(value, datetime.datetime) else str(value))


def _set(cells: list[Cell], column: int, cell: Cell) -> None:
    if column == len(cells):
        cells.append(cell)
    else:
        cells.extend([None] * (column + 1 - len(cells)))
        cells[column] = cell
