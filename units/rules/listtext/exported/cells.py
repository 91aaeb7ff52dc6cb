"""The cells of a list's spreadsheet, found by their headings."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ...celltext import letters
from ...fields import Amount, Field
from ...refusal import Refusal

#: The columns of every game. Its totals have one each too.
HEADINGS = ("Unit", "Number", "Inside", "Figures", "Options", "Exactly", "Key", "Notes")
NOT_TEXT = "the spreadsheet holds a date, an error or a formula with no result here. Type it again, as text."

#: Without any of these, a list would silently lose something.
_NEEDED = ("Unit", "Number", "Inside", "Options", "Key")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+)?[eE][-+][0-9]{1,2}")
_HEADING_ROW = re.compile(r'^[,;\t" ]*unit[" ]*([,;\t])[" ]*number[" ]*\1[" ]*inside[" ]*\1', re.I | re.M)


@dataclass(frozen=True)
class TableRow:
    #: Counted from 1.
    number: int
    cells: Sequence[str]
    #: The columns, from 0, whose cells hold no usable value.
    faults: frozenset[int] = frozenset()

    @property
    def text(self) -> str:
        return ", ".join(cell.strip() for cell in self.cells if cell.strip())


def separator_in(text: str) -> str | None:
    """What divides the cells of delimited text, if it has our row of headings near its top."""
    found = _HEADING_ROW.search(text[:2_000].replace("\r", "\n"))
    return found[1] if found else None


def is_heading(row: TableRow) -> bool:
    found = {cell.strip().capitalize() for cell in row.cells}
    return {"Unit", "Number"} <= found and bool({"Inside", "Key"} & found)


class Columns:
    def __init__(self, headings: TableRow) -> None:
        self._places: dict[str, int] = {}
        for column, heading in enumerate(cell.strip().capitalize() for cell in headings.cells):
            if self._places.setdefault(heading, column) != column and heading in HEADINGS:
                raise Refusal(f"two columns are headed {heading}. Keep one.", f"{letters(column)}{headings.number}")
        for heading in _NEEDED:
            if heading not in self._places:
                raise Refusal(f"no column is headed {heading}. Put it back.", f"Row {headings.number}")

    def of(self, row: TableRow, heading: str) -> str:
        column = self._places.get(heading.capitalize(), len(row.cells))
        return row.cells[column].strip() if column < len(row.cells) else ""

    def number(self, row: TableRow, heading: str) -> str:
        """In plain digits, whichever way a spreadsheet wrote it."""
        text = unicodedata.normalize("NFKC", self.of(row, heading))
        return f"{Decimal(text.replace(',', '.')):f}" if _SCIENTIFIC.fullmatch(text) else text

    def is_faulty(self, row: TableRow, heading: str) -> bool:
        return self._places.get(heading) in row.faults

    def cell(self, row: TableRow, heading: str) -> str:
        return f"Cell {letters(self._places.get(heading, 0))}{row.number}"

    def place(self, row: TableRow, heading: str) -> str:
        """To go before a cause."""
        return f"{self.cell(row, heading)}: "

    def read(self, row: TableRow, heading: str, declared: Field) -> Any:
        if self.is_faulty(row, heading):
            raise Refusal(NOT_TEXT, self.cell(row, heading))
        try:
            return declared.typed(self.number(row, heading) if isinstance(declared, Amount) else self.of(row, heading))
        except Refusal as refusal:
            raise Refusal(f"{heading} {refusal.cause}", self.cell(row, heading)) from None

    def not_read(self, body: Iterable[TableRow], totals: Iterable[str]) -> Iterator[str]:
        """A remark on each filled column that is not ours."""
        ours = {self._places.get(heading.capitalize()) for heading in (*HEADINGS, *totals)}
        filled = {column for row in body for column, cell in enumerate(row.cells) if cell.strip()}
        if others := sorted(filled - ours):
            yield f"Not part of an export, and not read: column {', '.join(map(letters, others[:20]))}."
