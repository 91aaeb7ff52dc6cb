"""What lets a catalogue of many thousands of vehicles be searched quickly."""

import sys

from ..catalogue import Catalogue, Item
from ..index import Indexing
from . import rating, roles, thresholds
from .vehicle import Vehicle, thresholds_of


class WwiiIndexing(Indexing):
    def basis(self, catalogue: Catalogue) -> str:
        """A vehicle is rated by the thresholds alone. Interned, since every item keeps it and compares it."""
        return sys.intern(repr([catalogue.items[key].stats for key in thresholds.KEYS]))

    def facts(self, item: Item, catalogue: Catalogue) -> str:
        """A vehicle's are found without drawing its card. They leave out its kind's title, which has "guns"."""
        if item.kind == "vehicle":
            return vehicle_keywords(item, thresholds_of(catalogue))
        if item.kind == "infantry":
            return roles.of_squad(item.stats)
        return super().facts(item, catalogue)


def vehicle_keywords(item: Item, tables: thresholds.Thresholds) -> str:
    mark = " HQ headquarters command" if _is_headquarters(item, tables) else ""
    return roles.of_vehicle(item.stats) + mark


def _is_headquarters(item: Item, tables: thresholds.Thresholds) -> bool:
    """Only a vehicle with no Offense has to be rated to tell."""
    offense = item.stats["offense"]
    if offense is None:
        offense = rating.from_tables(item.stats, tables)[0]
    return not offense and Vehicle(item, tables).headquarters


INDEXING = WwiiIndexing
