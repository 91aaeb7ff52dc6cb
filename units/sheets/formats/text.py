"""Delimited text, in any common encoding, with any common separator and line end."""

import codecs
import csv
import io
import re
from itertools import islice

from ...rules.refusal import Refusal
from .. import grid, headings
from . import not_a_sheet
from .collector import Collector

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = {"cp1252": "Windows Western", "mac_roman": "Mac Roman", "cp850": "DOS Western", "cp1251": "Windows Cyrillic"}
# Accented letters inside Latin words, common signs, or whole Cyrillic words: what a right guess gives.
_LIKELY = re.compile("(?<=[A-Za-z])[àáâäçèéêëíîïñóôöúûüß]|[ÄÖÜÉ](?=[a-z]{2})|[×–’“”°½«»]|[А-яЁё]{3,}")
_MARKUP = re.compile(r"\s*(<\?xml|<!doctype|<html|<table|<meta|<head|<body|<div|<style|<!--|mime-version:)", re.I)
_SEPARATORS = "\t;,|"
_SPACED = re.compile(r" {2,}")
_RULE = re.compile(r"[\s|:+=]*-{3}[-\s|:+=]*")


def read(data: bytes, collector: Collector) -> None:
    text = _decoded(data, collector).lstrip("\ufeff").rstrip("\x1a\x00")
    # A stray control character costs only its own row.
    if len(re.findall("[\x00-\x08]", start := text[:4000])) > 2 + len(start) // 100:
        raise not_a_sheet("not a spreadsheet or text, but some other file")
    if _MARKUP.match(text):
        xml = "urn:schemas-microsoft-com:office:spreadsheet" in text or "office:document" in text[:500]
        raise not_a_sheet("an XML spreadsheet" if xml else "a web page, whatever its name says")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if told := re.match(r'"?sep=(.)"?\n', text, re.I):
        separator, text = told[1], text[told.end() :]
    else:
        separator = _separator(text[:50_000])
    if not separator:
        separator, text = "\t", _SPACED.sub("\t", text)
    csv.field_size_limit(grid.FILE_BYTES)
    collector.begin("")
    for number, fields in enumerate(_rows(text, separator), 1):
        # A quotation mark that is never closed swallows the rows after it.
        if any(
            each.count(separator) > 2 and re.search(rf"\n.*\d *{re.escape(separator)} *\d", each) for each in fields
        ):
            raise Refusal(f'Row {number} opens a quotation mark (") that runs on into the rows below. Remove it.')
        if not _RULE.fullmatch("".join(fields)):
            collector.add(number, enumerate(fields))


def _rows(text: str, separator: str) -> "csv.Reader":  # type: ignore[name-defined]
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _separator(sample: str) -> str:
    """The one that gives the best row of headings, else the most rows of several cells. "" for runs of spaces."""

    def merit(separator: str) -> tuple[int, int]:
        rows = list(islice(_rows(sample if separator else _SPACED.sub("\t", sample), separator or "\t"), 200))
        known = max((len(headings.recognise(row[: grid.COLUMNS])) for row in rows), default=0)
        return known if known > 1 else 0, sum(len(row) > 2 for row in rows)

    return max((*_SEPARATORS, ""), key=merit)


def _decoded(data: bytes, collector: Collector) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    even, odd = data[:200:2].count(0), data[1:200:2].count(0)
    if max(even, odd) > 4 + 4 * min(even, odd):
        return data.decode("utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode()
    except UnicodeDecodeError:
        sample = b"\n".join([line for line in data[:200_000].splitlines() if not line.isascii()][:200])
        encoding = max(_LEGACY, key=lambda each: len("".join(_LIKELY.findall(sample.decode(each, "replace")))))
        collector.book.notes.append(
            f"The text is not UTF-8, so it was read as {_LEGACY[encoding]}. If a name looks wrong, save as CSV UTF-8."
        )
        return data.removeprefix(codecs.BOM_UTF8).decode(encoding, "replace")
