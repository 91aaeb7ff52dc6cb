"""A file's cells, whatever its format, and the limits on them."""

import json
import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..rules import celltext
from ..rules.refusal import TooLarge
from .bulk import uncollected

FILE_BYTES = 10 * 1024 * 1024
UNPACKED_BYTES = 100 * 1024 * 1024
ROWS = 20_000
COLUMNS = 256

_QUOTED_OR_NUMBER = re.compile(r'"(?:[^"\\…]|\\.)*["…]|[A-Z]*[0-9][0-9.,]*')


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
    hidden: bool = False
    #: The numbers of the filled rows that are hidden or filtered out.
    hidden_rows: list[int] = field(default_factory=list)
    #: What divides the cells of delimited text.
    separator: str = ""

    @property
    def name(self) -> str:
        return self.title or "Sheet1"

    def cell(self, row: int, column: int) -> str:
        return f"{self.name}!{letters(column)}{row}"


@dataclass
class Book:
    sheets: list[Sheet] = field(default_factory=list)
    #: What had to be assumed about the whole file.
    notes: list[str] = field(default_factory=list)

    def dumps(self) -> bytes:
        sheets = [[each.title, each.rows, each.hidden, each.hidden_rows, each.separator] for each in self.sheets]
        return json.dumps([sheets, self.notes], separators=(",", ":")).encode()

    @classmethod
    @uncollected()
    def loads(cls, data: bytes) -> "Book":
        """A sheet that release 0.1.0 stored has only its title and its rows."""
        sheets, notes = json.loads(data)
        book = cls(notes=notes)
        for title, rows, *more in sheets:
            for place, (number, cells) in enumerate(rows):
                rows[place] = (number, [Fault(*cell) if type(cell) is list else cell for cell in cells])
            book.sheets.append(Sheet(title, rows, *more))
        return book


@dataclass(frozen=True, slots=True)
class Problem:
    #: An error refuses its row. With a warning the row is read. A note is about a row that can be no vehicle.
    severity: Literal["error", "warning", "note"]
    cell: str
    message: str
    #: Needed only if the message repeats words from the sheet without quoting them.
    topic: str = ""

    @property
    def kind(self) -> str:
        """The same for problems that differ only in the cells and figures that they name."""
        return self.topic or _QUOTED_OR_NUMBER.sub("", self.message)


def letters(column: int) -> str:
    """A for column 0."""
    return celltext.letters(column)


def text_of(cell: Cell) -> str:
    if isinstance(cell, Fault):
        return cell.text
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return "" if cell is None else str(cell)


def cell_at(cells: list[Cell], column: int) -> Cell:
    return cells[column] if column < len(cells) else None


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise TooLarge(f"The file is past the limit of {FILE_BYTES // 2**20} MB. Keep only the vehicles, or split it.")


def too_many_rows() -> TooLarge:
    return TooLarge(f"The sheet is past the limit of {ROWS:,} filled rows. Split it.")
