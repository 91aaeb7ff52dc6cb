"""Bytes to cells. A format is known by its content, and its library is imported only when it is met.

Call this through `isolation`: a file can make these libraries swell or hang.
"""

import io
import zipfile
from collections.abc import Callable
from importlib import import_module

from ...rules.refusal import Refusal, TooLarge
from .. import grid
from .collector import Collector

PASSWORD = "The file has a password. Open it, save a copy with no password, and use that."
DAMAGED = "The file is damaged or cut short. Download or save it again."

_OLE = b"\xd0\xcf\x11\xe0"
_BARE_XLS = (b"\x09\x00\x04\x00", b"\x09\x02\x06\x00", b"\x09\x04\x06\x00", b"\x09\x08\x08\x00", b"\x09\x08\x10\x00")
_OTHERS = {b"%PDF": "a PDF", b"\x89PNG": "a picture", b"\xff\xd8\xff": "a picture", b"{\\rtf": "a document"}


def read(data: bytes, tick: Callable[[], object] = lambda: None) -> grid.Book:
    """`tick` is called as rows arrive, to show that the work has not hung."""
    grid.check_size(len(data))
    collector = Collector(tick)
    try:
        import_module(f"{__name__}.{_format_of(data)}").read(data, collector)
    except (Refusal, MemoryError, ImportError):
        raise
    except Exception as fault:  # On a broken file these libraries raise anything, down to a bare IndexError.
        raise Refusal(DAMAGED) from fault
    if not any(sheet.rows for sheet in collector.book.sheets):
        raise Refusal("The file is empty. It needs a row of headings, and a row to each vehicle.")
    return collector.book


def not_a_sheet(what: str) -> Refusal:
    return Refusal(f"This is {what}, which cannot be read. Save the table as .xlsx or CSV, or copy and paste it.")


def _format_of(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zipped(data)
    if data.startswith((_OLE, *_BARE_XLS)):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Refusal(PASSWORD)
        return "xls"
    for start, what in _OTHERS.items():
        if data.startswith(start):
            raise not_a_sheet(what)
    return "text"


def _zipped(data: bytes) -> str:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        # zipfile never unpacks more than the size that a part declares.
        if sum(part.file_size for part in parts) > grid.UNPACKED_BYTES:
            raise TooLarge(f"Unpacked, the file is past the limit of {grid.UNPACKED_BYTES // 2**20} MB. Split it.")
        if any(part.flag_bits & 1 for part in parts):
            raise Refusal(PASSWORD)
        names = set(archive.namelist())
        if "META-INF/manifest.xml" in names and b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Refusal(PASSWORD)
        if "content.xml" in names and ("mimetype" not in names or b"spreadsheet" in archive.read("mimetype")):
            return "ods"
    if "xl/workbook.bin" in names:
        raise not_a_sheet("a binary workbook (.xlsb)")
    if any(name.startswith("xl/") or name.endswith("workbook.xml") for name in names):
        return "xlsx"
    raise not_a_sheet("a zip archive or another program's document")
