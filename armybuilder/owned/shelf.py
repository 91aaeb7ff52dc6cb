"""The units that a player can count: their catalogue's, and any that they own and it no longer offers."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.http import QueryDict

from armybuilder.catalogues.models import Collection
from armybuilder.lists.builder import offers
from units.rules import limits, owning
from units.rules.catalogue import Catalogue, Item
from units.rules.finding import search, units
from units.rules.force import UNKNOWN
from units.rules.report import Line

_TO_A_PAGE = 50


@dataclass(frozen=True)
class View:
    """Which of the units a player is looking at."""

    q: str = ""
    #: Not empty for only those that are owned.
    mine: str = ""
    page: str = ""

    @classmethod
    def of(cls, fields: QueryDict, prefix: str = "") -> "View":
        query = fields.get(f"{prefix}q", "")[: limits.NAME]
        return cls(query, "on" if fields.get(f"{prefix}mine") else "", fields.get(f"{prefix}page", ""))


@dataclass(frozen=True)
class Row:
    item: Item
    #: None for a unit that is no longer on offer.
    line: Line | None
    #: The title of its kind, on the first row of each.
    heading: str
    #: As it is stored.
    count: int
    #: What its field holds, which differs only if that was refused.
    text: str


class Shelf:
    def __init__(self, catalogue: Catalogue, collection: Collection) -> None:
        self.catalogue = catalogue
        self.collection = collection
        self._on_offer = catalogue.remembered("models on offer", lambda: _models_on_offer(catalogue))

    def name_of(self, unit: str) -> str:
        """It is empty for a key that cannot be counted."""
        item = self._on_offer.get(unit)
        return item.name if item else str(self.collection.names.get(unit, ""))

    def page(self, view: View) -> Page[Item]:
        """Those that have left the catalogue come first, where they are seen."""
        counts = self.collection.counts
        departed = [Item(unit, self.name_of(unit), UNKNOWN) for unit in sorted(counts.keys() - self._on_offer.keys())]
        offered = [item for item in self._on_offer.values() if not view.mine or item.key in counts]
        if view.q:
            ranks = search.ranked(view.q, [search.label(item.name) for item in departed])
            departed = [departed[place] for place in ranks]
        found = [*departed, *units.found(view.q, offered, self.catalogue)]
        return Paginator(found, _TO_A_PAGE).get_page(view.page)

    def rows(self, page: Page[Item], refused: dict[str, str], *, with_headings: bool) -> list[Row]:
        """Only a page's units are priced and drawn."""
        rows = []
        last_kind = ""
        for item in page:
            heading = self._title_of(item) if with_headings and item.kind != last_kind else ""
            last_kind = item.kind
            line = None if item.kind == UNKNOWN else offers.plain_offer(self.catalogue, {}, item).line
            count = self.collection.counts.get(item.key, 0)
            rows.append(Row(item, line, heading, count, refused.get(item.key, str(count))))
        return rows

    def _title_of(self, item: Item) -> str:
        return "Not in your catalogue" if item.kind == UNKNOWN else self.catalogue.game.kind(item.kind).title


def _models_on_offer(catalogue: Catalogue) -> dict[str, Item]:
    """Kind by kind."""
    by_kind: dict[str, list[Item]] = {kind.key: [] for kind in catalogue.game.kinds}
    for item in catalogue.on_offer:
        if owning.is_model(item, catalogue.game):
            by_kind[item.kind].append(item)
    return {item.key: item for items in by_kind.values() for item in items}
