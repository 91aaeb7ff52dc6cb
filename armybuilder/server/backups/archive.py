"""The backup file: writing it whole or not at all, and checking it before anything is believed."""

import json
import os
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

from django.core.management import CommandError
from django.utils import timezone

FORMAT, VERSION = "armybuilder-backup", 1
_ABOUT, _DATABASE, _KEY = "backup.json", "armybuilder.sqlite3", "secret-key"
# What zipfile raises for a damaged, encrypted or foreign file.
_UNREADABLE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError, RuntimeError)


def refuse_to_replace(target: Path) -> None:
    """An older backup may be replaced. Anything else is more likely a slip, and might be the database itself."""
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return
    if target.is_file() and is_zipfile(target):
        with ZipFile(target) as files:
            if _ABOUT in files.namelist():
                return
    raise CommandError(f"{target} exists and is not a backup. Choose another file name.")


def pack(database: Path, key: str | None, target: Path) -> None:
    """`database` is in a scratch folder on the same disk as `target`."""
    _check(database, "The database")
    unfinished = database.with_name("unfinished.zip")
    unfinished.touch(mode=0o600)
    with unfinished.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as files:
            files.writestr(_ABOUT, json.dumps({"format": FORMAT, "version": VERSION, "made": str(timezone.now())}))
            files.write(database, _DATABASE)
            if key:
                files.writestr(_KEY, key)
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(target)


def unpack(source: Path, database: Path) -> str | None:
    """Write the backup's database to `database`, and return its key if it has one."""
    try:
        with ZipFile(source) as files:
            about = json.loads(files.read(_ABOUT))
            if not isinstance(about, dict) or about.get("format") != FORMAT:
                raise BadZipFile("it has another format")
            if about.get("version") != VERSION:
                raise CommandError(f"{source} was written by a later version of Army Builder. Install that version.")
            # Reading a member to its end checks its CRC.
            with files.open(_DATABASE) as packed, database.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
            key = files.read(_KEY).decode() if _KEY in files.namelist() else None
    except _UNREADABLE as fault:
        raise CommandError(f"{source} is damaged, or is not an Army Builder backup ({fault}).") from None
    _check(database, str(source))
    return key


class Damaged(CommandError):
    """A SQLite file that does not hold together."""


def _check(database: Path, name: str) -> None:
    try:
        with closing(sqlite3.connect(database)) as opened:
            [verdict] = opened.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict == "ok" and (dangling := opened.execute("PRAGMA foreign_key_check").fetchone()):
                verdict = f"a row of {dangling[0]} points at nothing"
            opened.execute("SELECT 1 FROM django_migrations")
    except sqlite3.DatabaseError as fault:
        verdict = str(fault)
    if verdict != "ok":
        raise Damaged(f"{name} is damaged ({verdict}).")
