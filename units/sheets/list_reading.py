"""A list from any file that may hold one: a list file, a text or a spreadsheet."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from ..rules import limits
from ..rules.catalogue import Catalogue
from ..rules.celltext import unguarded
from ..rules.fields import storable
from ..rules.listtext import exported, pasted
from ..rules.listtext.exported import cells, lines, table
from ..rules.listtext.exported.cells import TableRow
from ..rules.listtext.result import Reading
from ..rules.refusal import Refusal, TooLarge, quoted
from . import grid, isolation

#: Enough of any file to read it, or to see that it is past its limit.
MOST_BYTES = max(limits.DOWNLOAD_BYTES, grid.FILE_BYTES) + 1

#: Room for the longest list, with notes on each entry.
_MOST_LINES = 50_000
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SHEET_ENDINGS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


def form_of(data: bytes, file_name: str) -> Literal["list file", "sheet", "text"]:
    """By how it begins, and failing that by its name."""
    if not data.strip():
        raise Refusal("The file is empty.")
    beginning = data[:4_000].decode(json.detect_encoding(data), "replace")
    if data.startswith(_WORKBOOKS) or cells.separator_in(beginning):
        return "sheet"
    if beginning.lstrip().startswith("{") and lines.is_untitled(beginning):
        return "list file"
    if file_name.lower().endswith(_SHEET_ENDINGS):
        return "sheet"
    is_json = file_name.lower().endswith(".json")
    return "list file" if is_json and lines.is_untitled(beginning) else "text"


def text_of(data: bytes) -> str:
    if len(data) > limits.FILE_BYTES:
        raise TooLarge(f"This is larger than the limit of {limits.FILE_BYTES // 2**20} MB.")
    if max(data.count(b"\n"), data.count(b"\r")) > _MOST_LINES:
        raise Refusal(f"The text is past the limit of {_MOST_LINES:,} lines.")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as fault:
        line = data.count(b"\n", 0, fault.start) + 1
        cause = "this is not UTF-8 text. Give a list file, a spreadsheet, or text saved as UTF-8."
        raise Refusal(cause, f"Line {line}") from None


def from_exported_text(text: str, catalogue_of: Callable[[str], Catalogue]) -> Reading | None:
    """Unlike a paste, it may be as long as a list file, and a unit that the catalogue lacks stays in the list."""
    return exported.read(text, catalogue_of, typed=lambda added, game: pasted.read_typed(added, catalogue_of, game))


def from_sheet(data: bytes, catalogue_of: Callable[[str], Catalogue]) -> Reading:
    return from_book(isolation.read(data), catalogue_of)


def from_book(book: grid.Book, catalogue_of: Callable[[str], Catalogue]) -> Reading:
    filled = [(sheet, _rows_of(sheet)) for sheet in book.sheets if sheet.rows]
    lists = [(sheet, rows) for sheet, rows in filled if any(map(cells.is_heading, rows))]
    if len(lists) > 1:
        raise Refusal(f"The workbook holds {len(lists)} lists. Save the sheet that you want by itself.")
    chosen, rows = (lists or filled)[0]
    reading = table.read(rows, catalogue_of)
    others = [f"The sheet {sheet.name} holds no list, and was not read." for sheet, _ in filled if sheet is not chosen]
    hidden = [f"Hidden rows were read too, from row {number}." for number in chosen.hidden_rows[:1]]
    return replace(reading, remarks=(*book.notes, *others, *hidden, *reading.remarks))


def all_to_tell(reading: Reading) -> list[str]:
    """In a sentence each, all that keeps a reading from being just what its file says."""
    unread = [f"Line {each.line} was not read: {quoted(each.text)}. {each.reason}" for each in reading.unread]
    to_check = [f"Line {each.line}: {each.remark}" for each in reading.understood if each.remark]
    return [*unread, *to_check, *reading.remarks]


def _rows_of(sheet: grid.Sheet) -> list[TableRow]:
    rows = []
    for number, values in sheet.rows:
        texts = [storable(grid.text_of(value)) for value in values]
        faults = frozenset(column for column, value in enumerate(values) if isinstance(value, grid.Fault))
        # A workbook that was made from our CSV still has its guards.
        rows.append(TableRow(number, list(map(unguarded, texts)), faults))
    return rows
