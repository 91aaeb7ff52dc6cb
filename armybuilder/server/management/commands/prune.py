"""Drops old history and abandoned empty guests."""

from typing import Any

from armybuilder.server.pruning import prune
from armybuilder.startup import SiteCommand


class Command(SiteCommand):
    help = "Drop old history, expired rows and abandoned empty guests. No list is touched. The site may be running."

    def handle(self, **options: Any) -> None:
        for what, number in prune():
            self.stdout.write(f"{what.capitalize()}: {number:,} dropped")
