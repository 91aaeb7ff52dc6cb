""".xls, through xlrd."""

import io
from typing import Any

import xlrd

from ...rules.refusal import Refusal
from ..grid import Fault
from . import PASSWORD, not_a_sheet
from .collector import Collector


def read(data: bytes, collector: Collector) -> None:
    try:
        book = _open(data)
    except xlrd.XLRDError as fault:
        if "encrypted" in str(fault):
            raise Refusal(PASSWORD) from None
        if "find workbook" in str(fault):
            raise not_a_sheet("another program's document") from None
        raise
    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        collector.begin(sheet.name)
        for row in range(sheet.nrows):
            collector.add(row + 1, enumerate(_value(cell, book.datemode) for cell in sheet.row(row)))
        for first, after, column, _ in sheet.merged_cells:
            collector.merge(first + 1, after, column)
        book.unload_sheet(index)


def _open(data: bytes) -> Any:
    options = {"file_contents": data, "logfile": io.StringIO(), "on_demand": True, "ragged_rows": True}
    try:
        # Without `formatting_info` it reports no merged cells; with it, an odd style record stops it.
        return xlrd.open_workbook(formatting_info=True, **options)
    except (xlrd.XLRDError, AssertionError, LookupError):
        return xlrd.open_workbook(**options)


def _value(cell: Any, mode: int) -> object:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return Fault("error", xlrd.error_text_from_code.get(cell.value, "#VALUE!"))
    if cell.ctype == xlrd.XL_CELL_DATE:
        return xlrd.xldate_as_datetime(cell.value, mode) if 0 <= cell.value < 2_900_000 else Fault("date", "a date")
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
