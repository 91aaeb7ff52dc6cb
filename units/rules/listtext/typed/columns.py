"""Tables that have a row of headings. Their rows are rewritten as ordinary lines."""

import csv
import re
from enum import Enum, auto

from ...finding.spelling import written_words
from .counts import after_a_name
from .lines import Line
from .prices import Prices

_DELIMITERS = "\t|;,"
_COUNT_WORDS = frozenset({"qty", "quantity", "count", "number", "num", "amount", "copies", "x"})
_NAME_WORDS = frozenset({"unit", "units", "name", "vehicle", "vehicles", "type", "model", "item", "weapon"})
#: These head a column of counts, or one that numbers the rows.
_COUNT_OR_ROW = frozenset({"#", "no", "no.", "nr", "nr."})
_SHORTEST_NUMBERED_RUN = 3
#: Far longer than any row, and shorter than the longest cell that `csv` takes.
_LONGEST_ROW = 10_000


class _Column(Enum):
    COUNT = auto()
    COUNT_OR_ROW = auto()
    NAME = auto()
    PRICE = auto()
    OTHER = auto()


def rewrite_tables(lines: list[Line], prices: Prices) -> None:
    tables: list[_Table] = []
    for line in lines:
        if line.taken_as:
            continue
        if table := _Table.headed_by(line, prices):
            line.taken_as = "column headings"
            tables.append(table)
        elif tables:
            tables[-1].offer(line)
    for table in tables:
        table.rewrite(prices)


class _Table:
    def __init__(self, delimiter: str, columns: list[_Column]) -> None:
        self._delimiter = delimiter
        self._columns = columns
        self._rows: list[tuple[Line, list[str]]] = []
        self._cell_left_open = re.compile(rf'(?:^|{re.escape(delimiter)})"(?:[^"]|"")*$')
        self._is_in_a_cell = False

    @classmethod
    def headed_by(cls, line: Line, prices: Prices) -> "_Table | None":
        delimiter = next((each for each in _DELIMITERS if each in line.text), "")
        if not delimiter or re.search(r"\d", line.text):
            return None
        columns = [_column(cell, prices) for cell in _cells(line, delimiter)]
        has_numbers = {_Column.COUNT, _Column.COUNT_OR_ROW, _Column.PRICE} & set(columns)
        return cls(delimiter, columns) if _Column.NAME in columns and has_numbers else None

    def offer(self, line: Line) -> None:
        if self._is_in_a_cell or self._cell_left_open.search(line.text):
            line.fault = "A cell in quotation marks runs over more than one line. Put its row on one."
            self._is_in_a_cell = not self._is_in_a_cell or line.text.count('"') % 2 == 0
            return
        cells = _cells(line, self._delimiter)
        if 1 < len(cells) <= len(self._columns):
            self._rows.append((line, cells))

    def rewrite(self, prices: Prices) -> None:
        count_column = self._count_column()
        for line, cells in self._rows:
            row = list(zip(self._columns, cells, strict=False))
            counts = [cell for column, cell in row if column is count_column and cell]
            names = [cell for column, cell in row if column is _Column.NAME and cell]
            if not names:
                continue
            count = _count_in(counts[0] if counts else "")
            if count_column in self._columns and not count:
                line.fault = "Its count is not a number." if counts else "Its count is empty."
                continue
            others = [cell for column, cell in row if cell and _is_to_be_read(column, cell, prices)]
            marked = [_count_in(cell) or cell for cell in counts]
            line.text = "\t".join([*names, *marked, *(f"({cell})" for cell in others)])

    def _count_column(self) -> _Column | None:
        if _Column.COUNT in self._columns or _Column.COUNT_OR_ROW not in self._columns:
            return _Column.COUNT
        place = self._columns.index(_Column.COUNT_OR_ROW)
        numbers = [cell for _, cells in self._rows for cell in cells[place : place + 1] if cell.isdecimal()]
        if len(numbers) < _SHORTEST_NUMBERED_RUN or numbers != [str(n) for n in range(1, len(numbers) + 1)]:
            return _Column.COUNT_OR_ROW
        for line, _ in self._rows:
            line.remark = "The first numbers are taken as those of the rows, and not as counts."
        return None


def _count_in(cell: str) -> str:
    """Written so that it can only be a count, or "" if the cell holds something else."""
    count = after_a_name(cell, 0)
    return f"x {count.number}" if count and count.end == len(cell) else ""


def _is_to_be_read(column: _Column, cell: str, prices: Prices) -> bool:
    """A bare number under another heading, such as Range, is a stat."""
    if column is _Column.PRICE:
        return not prices.is_total(cell, is_labelled=True)
    return column is _Column.OTHER and any(character.isalpha() for character in cell)


def _cells(line: Line, delimiter: str) -> list[str]:
    if len(line.text) > _LONGEST_ROW:
        return []
    return [cell.strip() for cell in next(csv.reader([line.text], delimiter=delimiter))]


def _column(heading: str, prices: Prices) -> _Column:
    words = set(written_words(heading))
    if heading.lower() in _COUNT_OR_ROW:
        return _Column.COUNT_OR_ROW
    if words & _COUNT_WORDS or words == {"how", "many"}:
        return _Column.COUNT
    if words and words <= _NAME_WORDS:
        return _Column.NAME
    return _Column.PRICE if prices.is_heading(heading) else _Column.OTHER
