"""Delimited text, in any common encoding, with any common separator and line end."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

import chardet

from ...rules.listtext.exported.cells import separator_in
from ...rules.refusal import Refusal
from .. import grid, headings
from . import display, not_a_sheet
from .collector import Collector

_MARKUP = re.compile(r"\s*(<\?xml|<!doctype|<html|<table|<meta|<head|<body|<div|<style|<!--|mime-version:)", re.I)
_SEPARATORS = "\t;,|"
_SPACED = re.compile(r" {2,}")
_SPACED_CELL = re.compile(r"\S+(?: \S+)*")
_DITTO = "\N{DITTO MARK}"


def read(data: bytes, collector: Collector) -> None:
    text = _decoded(data, collector)
    if _MARKUP.match(text):
        is_xml = "urn:schemas-microsoft-com:office:spreadsheet" in text or "office:document" in text[:500]
        raise not_a_sheet("an XML spreadsheet" if is_xml else "a web page, whatever its name says")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # A list's own export has headings that tell its separator, and notes that may look like rows.
    list_separator = separator_in(text)
    if told := re.match(r'"?sep=(.)"?\n', text, re.I):
        separator = told[1]
        text = text[told.end() :]
    else:
        separator = list_separator or _separator(text[:50_000])
    collector.begin("", separator=separator or " ")
    widest = 0
    for number, fields in enumerate(_rows(text, separator), 1):
        if not list_separator and _has_run_on(fields, separator or "\t", widest):
            raise Refusal(f'Row {number} opens a quotation mark (") that runs on into the rows below. Remove it.')
        widest = max(widest, len(fields))
        collector.add(number, enumerate(map(_without_markdown, fields) if separator == "|" else fields))


def _decoded(data: bytes, collector: Collector) -> str:
    encoding = chardet.detect(data, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise not_a_sheet("not a spreadsheet or text, but some other file")
    text = data.decode(encoding, "replace")
    if not encoding.lower().startswith(("ascii", "utf")) or "\N{REPLACEMENT CHARACTER}" in text:
        note = f"The text is not plain UTF-8, and was read as {encoding}. If a name looks wrong, save it as CSV UTF-8."
        collector.book.notes.append(note)
    return text.lstrip("\ufeff").rstrip("\x1a\x00")


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """With no separator, cells are divided by runs of spaces."""
    if not separator:
        separator = "\t"
        text = "\n".join(_tabbed(text.split("\n")))
    csv.field_size_limit(grid.FILE_BYTES)
    return csv.reader(io.StringIO(_with_dittos(text, separator)), delimiter=separator, skipinitialspace=True)


def _tabbed(lines: list[str]) -> Iterator[str]:
    """A short row whose cells line up with those of a full row above it keeps its gaps."""
    columns: list[tuple[int, int]] = []
    for line in lines:
        cells = list(islice(_SPACED_CELL.finditer(line), grid.COLUMNS))
        if len(cells) >= len(columns):
            columns = [cell.span() for cell in cells]
            yield _SPACED.sub("\t", line)
            continue
        starts = {start: place for place, (start, _) in enumerate(columns)}
        ends = {end: place for place, (_, end) in enumerate(columns)}
        placed = {starts.get(cell.start(), ends.get(cell.end())): cell[0] for cell in cells}
        if None in placed or len(placed) < len(cells):
            yield _SPACED.sub("\t", line)
        else:
            indent = "\t" if columns[0][0] > 1 else ""
            yield indent + "\t".join(placed.get(place, "") for place in range(len(columns)))


def _separator(sample: str) -> str:
    """The one that gives the best row of headings, else the most rows of several cells. "" for runs of spaces."""

    def merit(separator: str) -> tuple[int, int]:
        rows = list(islice(_rows(sample, separator), 200))
        known = max((len(headings.recognise(row[: grid.COLUMNS])) for row in rows), default=0)
        return known if known > 1 else 0, sum(len(row) > 2 for row in rows)

    return max((*_SEPARATORS, ""), key=merit)


def _with_dittos(text: str, separator: str) -> str:
    """In a file that quotes nothing, a cell that is only a quotation mark means "as above"."""
    edge = re.escape(separator)
    marked, count = re.subn(rf'(?<={edge}) *" *(?={edge}|$)', _DITTO, text, flags=re.M)
    if not count or re.search(rf'(^|{edge}) *"', marked, re.M):
        return text
    lines = marked.splitlines()
    widest = max((line.count(separator) for line in lines if _DITTO not in line), default=0)
    # A row that would be wider than the others has a separator within quotation marks.
    return marked if all(line.count(separator) <= widest for line in lines) else text


def _has_run_on(fields: list[str], separator: str, width: int) -> bool:
    """A quotation mark that is never closed swallows a row's worth of cells, or more."""
    for field in fields:
        if "\n" in field and field.count(separator) >= max(3, width - 1):
            figures = [cell for cell in field.split(separator)[1:] if cell.strip()[:1].isdigit()]
            if len(figures) > 1:
                return True
    return False


def _without_markdown(field: str) -> str:
    field = re.sub(r"!?\[([^\[\]]*)\]\([^()\s]*(\([^()\s]*\))?[^()\s]*\)", r"\1", field)
    field = re.sub(r"<sup>([^<]*)</sup>", lambda found: display.raised(found[1]), field)
    field = re.sub(r"<br ?/?>", "\n", field)
    field = re.sub(r"\*\*|__|`", "", field).strip()
    return re.sub(r"^([*_])(.+)\1$", r"\2", field)
