"""Writing cells so that text stays text, in a workbook and in CSV."""

import csv
import io
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import xlsxwriter

from ..rules import celltext

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
CSV = "text/csv; charset=utf-8"
HEAD = {"bold": True, "bg_color": "#3F4A2F", "font_color": "#FFFFFF", "text_wrap": True, "valign": "vcenter"}


class Workbook(xlsxwriter.Workbook):  # type: ignore[misc]
    """A workbook in memory."""

    def __init__(self) -> None:
        self._stream = io.BytesIO()
        self._titles = {"history"}  # Excel keeps this name for itself.
        super().__init__(self._stream, {"in_memory": True})
        self.head = self.add_format(HEAD)
        self.bold = self.add_format({"bold": True})

    def sheet(self, title: str) -> Any:
        """A new sheet, with as much of the title as Excel allows."""
        stem = " ".join(re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", title).split())
        name, number = _cut(stem, 31), 1
        while name.lower() in self._titles:
            number += 1
            name = f"{_cut(stem, 25)} {number}"
        self._titles.add(name.lower())
        return self.add_worksheet(name)

    def finish(self) -> bytes:
        self.close()
        return self._stream.getvalue()


def put(sheet: Any, row: int, column: int, value: object, style: Any = None) -> None:
    if value is None or value == "":
        sheet.write_blank(row, column, None, style)
    elif isinstance(value, int | float | Fraction):
        sheet.write_number(row, column, plain(value), style)
    elif (text := str(value)).startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and copy it into the file unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *([style] if style else []))
    else:
        sheet.write_string(row, column, text, style)


def put_row(sheet: Any, row: int, values: Iterable[object], style: Any = None) -> None:
    for column, value in enumerate(values):
        put(sheet, row, column, value, style)


def plain(number: int | float | Fraction) -> int | float:
    return int(number) if number == int(number) else float(number)


def to_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    stream = io.StringIO()
    csv.writer(stream).writerows(map(_field, row) for row in rows)
    return stream.getvalue().encode("utf-8-sig")


def unguarded(text: str) -> str:
    """A CSV field as it was before `to_csv` guarded it."""
    return celltext.unguarded(text)


def _field(value: object) -> object:
    if isinstance(value, str):
        return celltext.guarded(value)
    return plain(value) if isinstance(value, int | Fraction) else value


def _cut(title: str, units: int) -> str:
    # Excel counts UTF-16 units.
    return title.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore").strip("' ") or "Sheet"
