""".xlsx, through openpyxl's row parser."""

import warnings
from typing import Any

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, WorkSheetParser

from ..grid import Fault
from . import display
from .collector import Collector
from .xlsx_package import Package, string_of


class _Parser(WorkSheetParser):
    """It gives only the cells that the file holds, whatever size the file claims, and sees formulas beside results."""

    def __init__(self, source: Any, package: Package, strings: list[str], formats: list[str]) -> None:
        dates = {style for style, code in enumerate(formats) if is_date_format(code)}
        epoch = MAC_EPOCH if package.starts_in_1904 else WINDOWS_EPOCH
        super().__init__(source, strings, data_only=True, epoch=epoch, date_formats=dates)
        self._formats = dict(enumerate(formats))
        self._is_uncalculated = package.is_uncalculated
        #: A formula that was filled down is written out only in its first cell.
        self._shared_formulas: dict[str | None, str] = {}

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        return cell["column"] - 1, self._value(cell, element)

    def _value(self, cell: dict[str, Any], element: Any) -> object:
        value = cell["value"]
        formula = self._formula(element)
        if formula is not None and display.is_our_formula(formula):
            return None if value in (None, "") else Fault("formula", "=")
        if cell["data_type"] == "e":
            return Fault("error", str(value or "#VALUE!")[:40])
        if formula is not None and self._lacks_result(cell):
            return Fault("formula", f"={formula[:40]}")
        if type(value) in (int, float):
            return display.in_format(value, self._formats.get(cell["style_id"], "General"))
        if (inline := element.find(INLINE_STRING)) is not None:
            return string_of(inline)
        return value

    def _formula(self, element: Any) -> str | None:
        found = element.find(FORMULA_TAG)
        if found is None:
            return None
        if found.get("t") == "shared":
            return self._shared_formulas.setdefault(found.get("si"), found.text or "")
        return str(found.text or "")

    def _lacks_result(self, cell: dict[str, Any]) -> bool:
        if cell["value"] is None:
            return bool(cell["data_type"] != "str")
        return self._is_uncalculated and cell["data_type"] == "n" and cell["value"] == 0


def read(data: bytes, collector: Collector) -> None:
    package = Package(data)
    strings = package.shared_strings()
    formats = package.number_formats()
    for sheet in package.worksheets():
        collector.begin(sheet.title, hidden=sheet.hidden)
        with warnings.catch_warnings(action="ignore"), package.open_sheet(sheet) as source:
            parser: Any = _Parser(source, package, strings, formats)
            for number, cells in parser.parse():
                row = parser.row_dimensions.pop(str(number), {})
                collector.add(number, cells, hidden=row.get("hidden") in ("1", "true"))
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            collector.merge(merged.min_row, merged.max_row, merged.min_col - 1)
