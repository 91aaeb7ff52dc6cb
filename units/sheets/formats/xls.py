""".xls, through xlrd."""

import io
from typing import Any

import xlrd

from ...rules.refusal import Refusal
from ..grid import Fault
from . import PASSWORD, display, not_a_sheet
from .collector import Collector

_LAST_DAY = 2_900_000
_SUPERSCRIPT = 1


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
        collector.begin(sheet.name, hidden=bool(sheet.visibility))
        for row in range(sheet.nrows):
            values = [_value(book, sheet, row, column) for column in range(sheet.row_len(row))]
            is_hidden = row in sheet.rowinfo_map and bool(sheet.rowinfo_map[row].hidden)
            collector.add(row + 1, enumerate(values), hidden=is_hidden)
        for first, after, column, _ in sheet.merged_cells:
            collector.merge(first + 1, after, column)
        book.unload_sheet(index)


def _open(data: bytes) -> Any:
    options = {"file_contents": data, "logfile": io.StringIO(), "on_demand": True, "ragged_rows": True}
    try:
        # Without `formatting_info` it reports no merged cells or formats; with it, an odd style record stops it.
        return xlrd.open_workbook(formatting_info=True, **options)
    except (xlrd.XLRDError, AssertionError, LookupError):
        return xlrd.open_workbook(**options)


def _value(book: Any, sheet: Any, row: int, column: int) -> object:
    cell = sheet.cell(row, column)
    match cell.ctype:
        case xlrd.XL_CELL_ERROR:
            return Fault("error", xlrd.error_text_from_code.get(cell.value, "#VALUE!"))
        case xlrd.XL_CELL_DATE if 0 <= cell.value < _LAST_DAY:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        case xlrd.XL_CELL_DATE:
            return Fault("date", "a date")
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_NUMBER if book.formatting_info:
            number_format = book.format_map[book.xf_list[cell.xf_index].format_key]
            return display.in_format(cell.value, number_format.format_str or "General")
        case xlrd.XL_CELL_TEXT:
            return _with_raised_runs(cell.value, sheet.rich_text_runlist_map.get((row, column), []), book)
    return cell.value


def _with_raised_runs(text: str, runs: list[tuple[int, int]], book: Any) -> str:
    """Each run is where it starts, and its font."""
    ends = [start for start, _ in runs[1:]] + [len(text)]
    for (start, font), end in zip(runs, ends, strict=False):
        if book.font_list[font].escapement == _SUPERSCRIPT:
            text = text[:start] + display.raised(text[start:end]) + text[end:]
    return text
