"""The roles that a search knows this game's units by."""

from ..catalogue import Catalogue, Item
from ..index import Indexing

_ARTILLERY = ("howitzer", "mobile-howitzer", "missile-crawler")


class GevIndexing(Indexing):
    def facts(self, item: Item, catalogue: Catalogue) -> str:
        facts = super().facts(item, catalogue)
        if item.kind == "ogre":
            return f"{facts} cybertank"
        return f"{facts} artillery" if item.key in _ARTILLERY else facts


INDEXING = GevIndexing
