"""Copies everything stored into one file."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import OperationalError

from armybuilder.server.backups.making import back_up
from armybuilder.startup import Schema, SiteCommand


class Command(SiteCommand):
    help = "Copy everything stored, and the generated secret key, into one zip file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the file to write; an older backup there is replaced")

    def prepare(self) -> None:
        """A backup is what an upgrade falls back on, so it must not be what starts one."""
        if not Schema().applied:
            super().prepare()

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            back_up(file)
        except OSError as fault:
            raise CommandError(f"Cannot write {file} ({fault.strerror or fault}).") from None
        except OperationalError as fault:
            # It may be the copy's disk that is full, and not the database's.
            raise CommandError(f"Cannot copy the database to {file} ({fault}).") from None
        self.stdout.write(f"Backed up to {file}.")
