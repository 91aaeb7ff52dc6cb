"""The parts of an .xlsx that its sheets need.

openpyxl's loader checks every part, and refuses files that Excel opens: for an odd style, a broken print range, or
being Strict Open XML. So only its row parser is used, and the little that this needs is looked up here.
"""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring, iterparse
from openpyxl.styles.numbers import builtin_format_code
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHEET_MAIN_NS

from .display import raised

_STRICT_NAMESPACE = "http://purl.oclc.org/ooxml/spreadsheetml/main"


class Worksheet(NamedTuple):
    title: str
    hidden: bool
    path: str


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._paths = {path.lower().replace("\\", "/"): path for path in self._archive.namelist()}
        path = self._related("")["officeDocument"]
        self._workbook = self._parsed(path)
        self._parts = self._related(path)

    @property
    def starts_in_1904(self) -> bool:
        return self._is_on("workbookPr", "date1904")

    @property
    def is_uncalculated(self) -> bool:
        """Written by a program that does not work formulas out, and stores 0 for each."""
        return self._is_on("calcPr", "fullCalcOnLoad")

    def worksheets(self) -> Iterator[Worksheet]:
        for sheet in self._workbook.iterfind("{*}sheets/{*}sheet"):
            (relation,) = [value for name, value in sheet.items() if name.endswith("}id")]
            # A sheet of macros may have no part.
            if relation:
                yield Worksheet(
                    sheet.get("name", ""), sheet.get("state", "visible") != "visible", self._parts[relation]
                )

    def open_sheet(self, sheet: Worksheet) -> IO[bytes]:
        if self._workbook.tag.startswith(f"{{{_STRICT_NAMESPACE}"):
            strict = self._archive.read(sheet.path)
            return io.BytesIO(strict.replace(_STRICT_NAMESPACE.encode(), SHEET_MAIN_NS.encode()))
        return self._archive.open(sheet.path)

    def shared_strings(self) -> list[str]:
        strings = []
        if path := self._parts.get("sharedStrings"):
            for _, element in iterparse(self._archive.open(path)):
                if element.tag.endswith("}si"):
                    strings.append(string_of(element))
                    element.clear()
        return strings

    def number_formats(self) -> list[str]:
        """By the number of a cell's style."""
        if "styles" not in self._parts:
            return []
        styles = self._parsed(self._parts["styles"])
        own = {each.get("numFmtId"): each.get("formatCode") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
        formats = []
        for style in styles.iterfind("{*}cellXfs/{*}xf"):
            number = style.get("numFmtId", "0")
            formats.append(own.get(number) or builtin_format_code(int(number)) or "General")
        return formats

    def _related(self, path: str) -> dict[str, str]:
        """The paths of the parts that one refers to and the file has, each by its id and by its type."""
        folder, name = posixpath.split(path)
        related = {}
        for relation in self._parsed(self._paths[posixpath.join(folder, "_rels", f"{name}.rels").lower()]):
            target = posixpath.normpath(posixpath.join(folder, relation.get("Target", ""))).lstrip("/")
            if found := self._paths.get(target.lower()):
                related[relation.get("Id", "")] = found
                related[posixpath.basename(relation.get("Type", ""))] = found
        return related

    def _parsed(self, path: str) -> Element:
        return fromstring(self._archive.read(path))

    def _is_on(self, tag: str, attribute: str) -> bool:
        element = self._workbook.find(f"{{*}}{tag}")
        return element is not None and element.get(attribute) in ("1", "true")


def string_of(element: Element) -> str:
    """A shared or inline string, which may be in runs of different styles."""
    text = ""
    for child in element:
        if child.tag.endswith("}t"):
            text += child.text or ""
        elif child.tag.endswith("}r"):
            run = child.findtext("{*}t", "")
            is_raised = child.find("{*}rPr/{*}vertAlign[@val='superscript']") is not None
            text += raised(run) if is_raised else run
    return unescape(text)
