""".ods, read from its content.xml.

The libraries for it give a blank for an error cell, mix a picture's caption into its cell, drop the unit that a number
is shown with, and make room for every cell up to the farthest.
"""

import zipfile
from io import BytesIO
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from ...rules.refusal import TooLarge
from .. import grid
from ..grid import Fault
from . import display
from .collector import Collector

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}
#: One element can stand for any number of rows and columns, so the area that they reach is limited.
_AREA = 3_000_000


def read(data: bytes, collector: Collector) -> None:
    reader = _Reader(collector)
    with zipfile.ZipFile(BytesIO(data)).open("content.xml") as content:
        for event, element in iterparse(content, events=("start", "end")):
            if element.tag == f"{_TABLE}table":
                reader.meet_table(element, is_start=event == "start")
            elif event == "end" and element.tag == f"{_STYLE}style":
                reader.add_style(element)
            elif event == "end" and element.tag == f"{_TABLE}table-row":
                reader.add_row(element)


class _Reader:
    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._hiding_styles: set[str | None] = set()
        self._raising_styles: set[str | None] = set()
        #: A chart within a sheet has a table of its own.
        self._depth = 0
        self._number = 1
        self._merges: list[tuple[int, int, int]] = []

    def add_style(self, style: Element) -> None:
        name = style.get(f"{_STYLE}name")
        for properties in style:
            if properties.get(f"{_TABLE}display") == "false":
                self._hiding_styles.add(name)
            if not properties.get(f"{_STYLE}text-position", "0").startswith(("0", "-", "sub")):
                self._raising_styles.add(name)

    def meet_table(self, table: Element, *, is_start: bool) -> None:
        self._depth += 1 if is_start else -1
        if is_start and self._depth == 1:
            is_hidden = table.get(f"{_TABLE}style-name") in self._hiding_styles
            self._collector.begin(table.get(f"{_TABLE}name", ""), hidden=is_hidden)
            self._number = 1
        elif self._depth == 0:
            while self._merges:
                self._collector.merge(*self._merges.pop())
            table.clear()

    def add_row(self, row: Element) -> None:
        if self._depth != 1:
            return
        times = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        if values := self._values(row, last_row=self._number + times - 1):
            is_hidden = row.get(f"{_TABLE}visibility", "visible") != "visible"
            for number in range(self._number, self._number + times):
                self._collector.add(number, values, hidden=is_hidden)
        self._number += times
        row.clear()

    def _values(self, row: Element, last_row: int) -> list[tuple[int, object]]:
        values: list[tuple[int, object]] = []
        end = 0
        for cell in row:
            start = end
            end += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            value = self._value(cell)
            if value is None:
                continue
            if last_row * end > _AREA:
                raise TooLarge(
                    f"Cell {grid.letters(end - 1)}{last_row} is filled, which takes the sheet past the limit of "
                    f"{_AREA:,} cells. Delete what lies far from the table, or save the file as .xlsx."
                )
            values += [(column, value) for column in range(start, min(end, grid.COLUMNS))]
            if (span := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                self._merges.append((self._number, self._number + span - 1, start))
        return values

    def _value(self, cell: Element) -> object:
        value_type = cell.get(f"{_OFFICE}value-type")
        formula = cell.get(f"{_TABLE}formula", "")
        shown = "\n".join(self._text(paragraph) for paragraph in cell.iterfind(f"{_TEXT}p"))
        if display.is_our_formula(formula):
            return Fault("formula", "=") if shown else None
        if cell.get(_CALC_TYPE) == "error" or (formula and shown.startswith(("#", "Err:"))):
            return Fault("error", shown[:40])
        if formula and value_type is None and not len(cell):
            return Fault("formula", formula.removeprefix("of:")[:40])
        if value_type in ("date", "time"):
            return Fault("date", cell.get(f"{_OFFICE}date-value", shown)[:10])
        if value_type == "boolean":
            return cell.get(f"{_OFFICE}boolean-value") == "true"
        if (stored := cell.get(f"{_OFFICE}value")) is not None and value_type != "string":
            return display.as_shown(float(stored), shown)
        text = cell.get(f"{_OFFICE}string-value") or shown
        return text if text.strip() else None

    def _text(self, element: Element) -> str:
        text = element.text or ""
        for child in element:
            if child.tag in _SPACES:
                text += _SPACES[child.tag]
            elif child.tag.startswith(_TEXT):
                text += self._text(child)
            text += child.tail or ""
        is_raised = element.get(f"{_TEXT}style-name") in self._raising_styles
        return display.raised(text) if is_raised else text
