import io
import os
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest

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


def office(folder):
    """The start of a command that runs LibreOffice."""
    program = shutil.which("soffice") or shutil.which("libreoffice")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice is not installed.")
    return [program, f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]


def recalculated(book, folder):
    """The workbook as LibreOffice saves it. openpyxl drops each stored result, so every formula is worked out."""
    book.save(folder / "vehicles.xlsx")
    convert = [*office(folder), "--convert-to", "xlsx", "--outdir", "out", "vehicles.xlsx"]
    subprocess.run(convert, cwd=folder, check=True, capture_output=True, timeout=180)
    return folder / "out" / "vehicles.xlsx"
