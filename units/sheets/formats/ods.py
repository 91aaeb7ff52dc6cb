""".ods, through python-calamine.

It gives a blank for an error cell, and makes room for every cell up to the farthest. So `content.xml` is
surveyed first, for faults and for how far the cells reach.
"""

import io
import re
import zipfile
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse
from python_calamine import CalamineWorkbook

from ...rules.refusal import TooLarge
from .. import grid
from ..grid import Fault
from .collector import Collector

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_AREA = 3_000_000
_SPACES = re.compile(
    rb"<table:table-cell ([^<>]*+)(?<!/)><text:p>(?:\s|<text:s\b[^<>]*+>)*+</text:p></table:table-cell>"
)


@dataclass
class _Survey:
    faults: dict[int, dict[int, object]] = field(default_factory=dict)
    merges: list[tuple[int, int, int]] = field(default_factory=list)
    last_row: int = 0
    width: int = 0


def read(data: bytes, collector: Collector) -> None:
    source, packed = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    content = _SPACES.sub(_blank, source.read("content.xml"))
    surveys = _survey(content)
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", content)
    del content
    packed.seek(0)
    book = CalamineWorkbook.from_filelike(packed)
    for title, survey in surveys.items():
        collector.begin(title)
        rows = book.get_sheet_by_name(title).to_python(skip_empty_area=False)
        for index in range(max(len(rows), survey.last_row)):
            values: dict[int, object] = dict(enumerate(rows[index])) if index < len(rows) else {}
            collector.add(index + 1, sorted((values | survey.faults.get(index + 1, {})).items()))
        for merge in survey.merges:
            collector.merge(*merge)


def _blank(cell: re.Match[bytes]) -> bytes:
    """A cell of spaces, made empty: one far down the sheet would otherwise cost gigabytes."""
    return b"<table:table-cell %s/>" % b" ".join(re.findall(rb'table:number-[a-z-]+="\d+"', cell[1]))


def _survey(content: bytes) -> dict[str, _Survey]:
    surveys, survey, number, area = {}, _Survey(), 1, 0
    for _, element in iterparse(io.BytesIO(content)):
        if element.tag == f"{_TABLE}table-row":
            times = int(element.get(f"{_TABLE}number-rows-repeated", 1))
            _row(element, number, times, survey, _AREA - area)
            number += times
            element.clear()
        elif element.tag == f"{_TABLE}table":
            surveys[element.get(f"{_TABLE}name", "")] = survey
            survey, number, area = _Survey(), 1, area + survey.last_row * survey.width
            element.clear()
    return surveys


def _row(row: Element, number: int, times: int, survey: _Survey, room: int) -> None:
    column = 0
    for cell in row:
        first, column = column, column + int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        formula = cell.get(f"{_TABLE}formula")
        if cell.get(_TYPE) is None and formula is None:
            continue
        survey.last_row, survey.width = number + times - 1, max(survey.width, column)
        if survey.last_row * survey.width > room:
            raise TooLarge(
                f"Cell {grid.letters(column - 1)}{survey.last_row} is filled, which takes the sheet past the limit of "
                f"{_AREA:,} cells. Delete what lies far from the table, or save the file as .xlsx."
            )
        if (span := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
            survey.merges.append((number, number + span - 1, first))
        if cell.get(_CALC_TYPE) == "error" or formula is not None:
            text = "".join(cell.itertext())[:40]
            if cell.get(_CALC_TYPE) == "error" or text.startswith(("#", "Err:")):
                fault = Fault("error", text)
            elif cell.get(_TYPE) is None and not len(cell):
                fault = Fault("formula", (formula or "").removeprefix("of:")[:40])
            else:
                continue
            for each in range(number, number + times):
                survey.faults.setdefault(each, {}).update(dict.fromkeys(range(first, column), fault))
