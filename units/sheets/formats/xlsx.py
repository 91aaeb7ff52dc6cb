""".xlsx, through openpyxl in read-only mode."""

import io
import warnings
from typing import Any

import openpyxl
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from ..grid import Fault
from .collector import Collector


class _Parser(WorkSheetParser):
    """openpyxl's own row parser, used directly for two reasons.

    It gives only the cells that the file holds, whatever size the file claims. And one pass can tell a formula
    with no stored result from a blank, which takes two passes through `iter_rows`.
    """

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        if cell["data_type"] == "e":
            cell["value"] = Fault("error", str(cell["value"] or "#VALUE!")[:40])
        elif cell["value"] is None and cell["data_type"] != "str" and (found := element.find(FORMULA_TAG)) is not None:
            cell["value"] = Fault("formula", f"={(found.text or '')[:40]}")
        return cell["column"] - 1, cell["value"]


def read(data: bytes, collector: Collector) -> None:
    with warnings.catch_warnings(action="ignore"):
        book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets:
            collector.begin(sheet.title)
            with sheet._get_source() as source:
                formats = (book._date_formats, book._timedelta_formats)
                parser: Any = _Parser(source, sheet._shared_strings, True, book.epoch, *formats)
                for number, cells in parser.parse():
                    collector.add(number, cells)
                    parser.row_dimensions.clear()
            for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
                collector.merge(merged.min_row, merged.max_row, merged.min_col - 1)
