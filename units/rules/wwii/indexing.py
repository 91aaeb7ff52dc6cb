"""What lets a catalogue of many thousands of vehicles be searched quickly."""

import sys

from .. import names
from ..catalogue import Catalogue, Item
from ..index import Indexing
from ..numbers import shown
from . import rating, thresholds
from .vehicle import Vehicle, thresholds_of


class WwiiIndexing(Indexing):
    def basis(self, catalogue: Catalogue) -> str:
        """A vehicle is rated by the thresholds alone. Interned, since every item keeps it and compares it."""
        return sys.intern(repr([catalogue.items[key].stats for key in thresholds.KEYS]))

    def keywords(self, item: Item, catalogue: Catalogue) -> str:
        if item.kind != "vehicle":
            return super().keywords(item, catalogue)
        return vehicle_keywords(item, thresholds_of(catalogue))


def vehicle_keywords(item: Item, tables: thresholds.Thresholds) -> str:
    stats = item.stats
    origin = f"{stats['nation']} {stats['year'] or ''}".strip()
    calibre = f"{shown(stats['gun_mm'])}mm" if stats["gun_mm"] else ""
    mark = "HQ" if _is_headquarters(item, tables) else ""
    return " ".join((*names.spellings(item.name), origin, stats["type"], calibre, mark))


def _is_headquarters(item: Item, tables: thresholds.Thresholds) -> bool:
    """Only a vehicle with no Offense has to be rated to tell."""
    offense = item.stats["offense"]
    if offense is None:
        offense = rating.from_tables(item.stats, tables)[0]
    return not offense and Vehicle(item, tables).headquarters


INDEXING = WwiiIndexing
