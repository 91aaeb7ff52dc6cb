"""A catalogue's vehicles, found and sorted. What is worked out about one is kept with its item."""

from collections import Counter
from typing import Any, NamedTuple

from units.rules import names
from units.rules.catalogue import Catalogue, Item
from units.rules.finding import search
from units.rules.finding.units import labels_of
from units.rules.index import index_of
from units.rules.wwii import kinds
from units.rules.wwii.rating import Rating, rate
from units.rules.wwii.vehicle import thresholds_of

#: A column that was imported as the wrong thing may give every vehicle a value of its own.
_MOST_VALUES = 200


class Listed(NamedTuple):
    item: Item
    rating: Rating

    def value(self, key: str) -> Any:
        if key in kinds.RATINGS:
            return getattr(self.rating, key)
        return self.item.stats[key]

    def rank(self, key: str) -> Any:
        if key == "name":
            return names.folded(self.item.name)
        if key in ("nation", "type", "figures"):
            return names.folded(self.item.stats[key] or "")
        tie_break = self.rating.second_move if key == "moves" else 0
        return (self.value(key) or 0, tie_break)


def rated(items: list[Item], catalogue: Catalogue) -> list[Listed]:
    tables = thresholds_of(catalogue)
    ratings = index_of(catalogue).of_each(items, "rating", lambda item: rate(item.stats, tables))
    return list(map(Listed, items, ratings))


def found(catalogue: Catalogue, query: str) -> list[Item]:
    """The vehicles on offer that a query finds, best first."""
    vehicles = _on_offer(catalogue)
    if not query:
        return vehicles
    labels = catalogue.remembered("vehicle labels", lambda: labels_of(vehicles, catalogue))
    return [vehicles[place] for place in search.ranked(query, labels)]


def values_of(catalogue: Catalogue, stat: str) -> list[str]:
    """The commonest values of a stat, in alphabetical order."""

    def commonest() -> list[str]:
        counts = Counter(item.stats[stat] for item in _on_offer(catalogue))
        values = [str(value) for value, _ in counts.most_common(_MOST_VALUES) if value]
        return sorted(values, key=str.lower)

    return catalogue.remembered(("vehicle values", stat), commonest)


def _on_offer(catalogue: Catalogue) -> list[Item]:
    return catalogue.remembered("vehicles", lambda: catalogue.offered_of_kind("vehicle"))
