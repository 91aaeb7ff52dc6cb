import io
from pathlib import Path

import openpyxl

from tests.support import shipped
from units.sheets import formats, matching, reading

SAMPLES = Path(__file__).parent / "samples"
HEAD = "Name,Gun mm,Armour mm,Speed mph"


def built_in():
    return list(shipped("wwii").items.values())


def previewed(data, items=None, choices=None, **options):
    """In this process, which is quicker, and safe for files that the tests make."""
    book = formats.read(data.encode() if isinstance(data, str) else data)
    return matching.preview(reading.read(book, choices), items or built_in(), **options)


def rated(data, **options):
    return previewed(data, match=False, **options)


def by_name(preview):
    return {change.new.name: change for change in preview.read if change.new.kind == "vehicle"}


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book
