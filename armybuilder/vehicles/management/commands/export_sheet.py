"""Writes the built-in GEV-WWII catalogue."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from armybuilder.startup import SiteCommand
from units import catalogues
from units.rules.wwii import GAME
from units.sheets import writing


class Command(SiteCommand):
    help = "Write the built-in GEV-WWII catalogue as .xlsx, with live formulas, or as .csv."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("out", type=Path, help="a name that ends in .xlsx or .csv")

    def handle(self, *, out: Path, **options: Any) -> None:
        if out.suffix.lower() not in (".xlsx", ".csv"):
            raise CommandError(f"{out}: the name must end in .xlsx or .csv.", returncode=2)
        write = writing.to_csv if out.suffix.lower() == ".csv" else writing.to_xlsx
        try:
            out.write_bytes(write(catalogues.built_in(GAME.key).items.values()))
        except OSError as fault:
            raise CommandError(f"{out}: {fault.strerror}", returncode=2) from None
        self.stdout.write(f"Wrote {out}")
