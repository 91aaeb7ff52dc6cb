"""Puts a backup back."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from armybuilder.server.backups.restoring import restore
from armybuilder.startup import SiteCommand


class Command(SiteCommand):
    help = "Check a backup and put it back, into SQLite or PostgreSQL. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` wrote")
        parser.add_argument("--overwrite", action="store_true", help="replace the data that the site already has")

    def prepare(self) -> None:
        """The database may be damaged, or a later version's, and is left alone until the file has been checked."""

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        try:
            for news in restore(file, overwrite=overwrite):
                self.stdout.write(news)
        except OSError as fault:
            raise CommandError(f"Cannot restore {file} ({fault.strerror or fault}).") from None
