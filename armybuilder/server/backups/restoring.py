"""Restoring a backup. It is checked and upgraded on the side, and what it replaces is kept."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, DataError, IntegrityError, connection
from django.utils import timezone

from armybuilder import startup
from units import catalogues

from . import archive, copying
from .making import back_up

# Tables that a new site fills by itself, or that hold nothing worth keeping.
_NOT_DATA = ("django_", "auth_permission", "axes_", "accounts_allowance", "accounts_sentform", "units_")


def restore(source: Path, *, overwrite: bool) -> Iterator[str]:
    """Yields what the operator should know, as it happens."""
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as scratch:
        database = Path(scratch) / "copy.sqlite3"
        key = archive.unpack(source, database)
        with copying.opened(database) as file:
            schema = startup.Schema(file)
            schema.refuse_later(str(source), "Install that version.")
            if schema.missing:
                call_command("migrate", interactive=False, verbosity=0)
            catalogues.load_built_in()
        with startup.alone():
            yield from _make_way(overwrite)
            try:
                copying.from_file(database)
            except (DataError, IntegrityError) as fault:
                raise CommandError(f"The database refused a row, and is as it was: {fault}") from None
        yield f"Restored {source}."
        if key and key != settings.SECRET_KEY and settings.SECRET_KEY_FILE:
            written = Path(scratch) / "key"
            written.touch(mode=0o600)
            written.write_text(key)
            written.replace(settings.SECRET_KEY_FILE)
            yield "The secret key is restored too. A running site takes it up when it is restarted."


def _make_way(overwrite: bool) -> Iterator[str]:
    kept = settings.DATA_DIR / "backups" / f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S-%f}.zip"
    if connection.vendor != "sqlite":
        startup.Schema().refuse_later("The database", "Restore into a new, empty database.")
    try:
        if _has_data():
            if not overwrite:
                raise CommandError("This site already has data, which is unchanged. To replace it, add --overwrite.")
            back_up(kept)
            yield f"What was here is kept in {kept}."
    except (DatabaseError, archive.Damaged) as fault:
        # SQLite's word for a damaged file is the bare DatabaseError. A full or busy one is a subclass.
        if connection.vendor != "sqlite" or type(fault) not in (DatabaseError, archive.Damaged):
            raise
        if not overwrite:
            raise CommandError("This site's database is damaged. To replace it, add --overwrite.") from None
        yield f"The damaged database is kept as {_set_aside(kept.stem)}. If the site is running, restart it."
    if connection.vendor != "sqlite":
        startup.prepare()


def _has_data() -> bool:
    """By table and not by model, since the database may be another version's."""
    tables = connection.introspection.table_names()
    questions = [connection.ops.quote_name(table) for table in tables if not table.startswith(_NOT_DATA)]
    if "units_cataloguerevision" in tables:
        questions.append("units_cataloguerevision WHERE number > 1")
    with connection.cursor() as cursor:
        for question in questions:
            cursor.execute(f"SELECT 1 FROM {question} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def _set_aside(stamp: str) -> str:
    connection.close()
    name = connection.settings_dict["NAME"]
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{name}{ending}")).exists():
            try:
                part.replace(f"{name}.{stamp}{ending}")
            except PermissionError:
                # Windows does not rename a file that is open.
                raise CommandError(f"{part} is in use. Stop the site, then restore again.") from None
    return f"{name}.{stamp}"
