"""Makes an empty or older database ready, so that every command works on one."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from filelock import FileLock

from units import catalogues

from .outage import is_outage

#: Any number, so long as every machine uses the same.
_LOCK = int.from_bytes(b"armybldr")


class Schema:
    """How a database's migrations stand against this version's."""

    def __init__(self, database: BaseDatabaseWrapper = connection) -> None:
        loader = MigrationLoader(database)
        self.applied = set(loader.applied_migrations or ())
        self.missing = set(loader.graph.nodes) - self.applied
        squashed = {old for migration in loader.replacements.values() for old in migration.replaces}
        self.later = self.applied - set(loader.disk_migrations or ()) - squashed

    def refuse_later(self, what: str, advice: str) -> None:
        if self.later:
            names = ", ".join(sorted(".".join(each) for each in self.later))
            raise CommandError(f"{what} was written by a later version of Army Builder (it has {names}). {advice}")


@contextmanager
def alone() -> Iterator[None]:
    """Wait until no other process, on any machine, is migrating or restoring this database."""
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "prepare.lock", is_singleton=True):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK])
    try:
        yield
    finally:
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK])


def prepare() -> None:
    """Migrate and load the built-in catalogues where that is needed, without a word on standard output."""
    with alone():
        schema = Schema()
        schema.refuse_later("The database", "Install that version, or restore a backup made by this one.")
        if schema.missing:
            back_up_if_behind()
            call_command("migrate", interactive=False, verbosity=0)
        catalogues.load_built_in()


def back_up_if_behind() -> None:
    """Before SQLite is migrated. The name repeats, so that a start that fails again and again fills no disk."""
    if connection.vendor == "sqlite" and (schema := Schema()).applied and schema.missing:
        name = f"before-upgrade-{timezone.localdate()}-schema-{len(schema.applied)}.zip"
        # The command is in an app above the ones that import this module.
        call_command("backup", settings.DATA_DIR / "backups" / name, stdout=sys.stderr)


@contextmanager
def plain_faults() -> Iterator[None]:
    """An outage is the operator's to mend, so it gets a message and no traceback."""
    try:
        yield
    except Error as fault:
        if not is_outage(fault):
            raise
        which = connection.settings_dict["NAME"] if connection.vendor == "sqlite" else "that DATABASE_URL names"
        raise CommandError(f"The database {which} cannot be used: {str(fault).strip()}") from fault


class SiteCommand(BaseCommand):
    """A command that needs the database."""

    requires_system_checks = []

    def prepare(self) -> None:
        prepare()

    def execute(self, *args: Any, **options: Any) -> str | None:
        with plain_faults():
            self.prepare()
            return super().execute(*args, **options)
