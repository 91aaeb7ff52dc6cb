"""Moving everything between the site's database and a SQLite file."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from armybuilder.startup import Schema, alone

_FILE = "backup"
_BATCH = 200
_DEADLOCK = "40P01"


@contextmanager
def opened(path: Path, alias: str = DEFAULT_DB_ALIAS) -> Iterator[BaseDatabaseWrapper]:
    """Put a SQLite file behind `alias`. As the default, it takes all that a migration writes."""
    plain = connections.configure_settings(
        {DEFAULT_DB_ALIAS: {"NAME": str(path), "ENGINE": "django.db.backends.sqlite3"}}
    )
    # It is scratch, and is synced once when it is packed.
    database = DatabaseWrapper(plain[DEFAULT_DB_ALIAS] | {"OPTIONS": {"init_command": "PRAGMA synchronous=OFF"}}, alias)
    site = connections[DEFAULT_DB_ALIAS]
    connections[alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[alias]
        connections[DEFAULT_DB_ALIAS] = site


def to_file(path: Path) -> None:
    """The database as it was at one moment, while others go on writing. It is not migrated first."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with connection.wrap_database_errors, closing(sqlite3.connect(path)) as file:
            connection.connection.backup(file)
        return
    with alone():
        schema = Schema()
        schema.refuse_later("The database", "Back it up with that version.")
        with opened(path) as file:
            executor = MigrationExecutor(file)
            graph = executor.loader.graph
            last = [node for node in schema.applied if not schema.applied.intersection(graph.node_map[node].children)]
            models = _tables(executor.migrate(sorted(last)).apps)
        with opened(path, _FILE), transaction.atomic(), transaction.atomic(_FILE):
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _copy(models, DEFAULT_DB_ALIAS, _FILE)


def from_file(path: Path) -> None:
    """Replace everything in one transaction, so that a running site sees all of the old or all of the new."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with connection.wrap_database_errors, closing(sqlite3.connect(path)) as file:
            file.backup(connection.connection)
        return
    models = _tables(apps)
    with opened(path, _FILE), transaction.atomic():
        _empty([model._meta.db_table for model in models])
        _copy(models, _FILE, DEFAULT_DB_ALIAS)
        connection.ops.execute_sql_flush(connection.ops.sequence_reset_sql(no_style(), models))


def _tables(registry: Any) -> list[type[Model]]:
    return [model for model in registry.get_models(include_auto_created=True) if not model._meta.proxy]


def _empty(tables: list[str], tries: int = 10) -> None:
    """A request may hold one table while it waits for another. PostgreSQL then stops one of us."""
    try:
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables, reset_sequences=True))
    except OperationalError as fault:
        if getattr(fault.__cause__, "sqlstate", "") != _DEADLOCK or tries == 1:
            raise
        _empty(tables, tries - 1)


def _copy(models: Sequence[type[Model]], source: str, target: str) -> None:
    """Inserts are plain SQL, because saving a model would stamp `auto_now` columns afresh."""
    into = connections[target]
    quote = into.ops.quote_name
    with into.cursor() as cursor:
        for model in models:
            fields = model._meta.local_concrete_fields
            columns, marks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
            insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
            stored = model._base_manager.using(source).order_by("pk")
            rows = stored.values_list(*(field.attname for field in fields)).iterator(_BATCH)
            while batch := list(islice(rows, _BATCH)):
                prepared = [[f.get_db_prep_save(v, into) for f, v in zip(fields, row, strict=True)] for row in batch]
                cursor.executemany(insert, prepared)
