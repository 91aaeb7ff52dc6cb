"""A file's cells, whatever its format, and the limits on them."""

import json
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..rules.refusal import TooLarge
from .bulk import uncollected

FILE_BYTES = 10 * 1024 * 1024
UNPACKED_BYTES = 100 * 1024 * 1024
ROWS = 20_000
COLUMNS = 256


class Fault(NamedTuple):
    """A cell that holds no usable value, and must not pass for a blank."""

    kind: Literal["error", "date", "formula"]
    text: str


Cell = str | int | float | bool | Fault | None


@dataclass
class Sheet:
    #: Empty for delimited text.
    title: str
    #: Each row that holds anything: its number from 1, and its cells up to the last filled one.
    rows: list[tuple[int, list[Cell]]] = field(default_factory=list)

    def cell(self, row: int, column: int) -> str:
        return f"{self.title or 'Sheet1'}!{letters(column)}{row}"


@dataclass
class Book:
    sheets: list[Sheet] = field(default_factory=list)
    #: What had to be assumed about the whole file.
    notes: list[str] = field(default_factory=list)

    def dumps(self) -> bytes:
        return json.dumps([[[each.title, each.rows] for each in self.sheets], self.notes], separators=",:").encode()  # type: ignore[arg-type]

    @classmethod
    @uncollected()
    def loads(cls, data: bytes) -> "Book":
        sheets, notes = json.loads(data)
        for _, rows in sheets:
            rows[:] = ((n, [Fault(*cell) if type(cell) is list else cell for cell in cells]) for n, cells in rows)
        return cls([Sheet(title, rows) for title, rows in sheets], notes)


@dataclass(frozen=True, slots=True)
class Problem:
    #: An error refuses its row. With a warning the row is read.
    severity: Literal["error", "warning"]
    cell: str
    message: str


def letters(column: int) -> str:
    """A for column 0."""
    above, last = divmod(column, 26)
    return (letters(above - 1) if above else "") + chr(ord("A") + last)


def text_of(cell: Cell) -> str:
    if isinstance(cell, Fault):
        return cell.text
    return "" if cell is None else f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise TooLarge(f"The file is past the limit of {FILE_BYTES // 2**20} MB. Keep only the vehicles, or split it.")


def too_many_rows() -> TooLarge:
    return TooLarge(f"The sheet is past the limit of {ROWS:,} filled rows. Split it.")
