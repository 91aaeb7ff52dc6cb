"""Makes an empty or older data folder ready, so that every command works on one."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from units import catalogues


def prepare() -> None:
    """Migrate and load the built-in catalogues where that is needed, without a word on standard output."""
    with FileLock(settings.DATA_DIR / "prepare.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
        catalogues.load_built_in()


class SiteCommand(BaseCommand):
    """A command that needs the database."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        prepare()
        return super().execute(*args, **options)
