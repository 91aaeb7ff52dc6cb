"""Searching what is on offer."""

from units.rules.catalogue import Catalogue, Item
from units.rules.fields import Values
from units.rules.finding import search, units
from units.rules.finding.search import Rank

from . import offers
from .offers import Offer


class Found:
    """The offers that a query finds, best first. An empty query finds them all."""

    def __init__(self, query: str, catalogue: Catalogue, settings: Values, owner_id: int | None) -> None:
        self.query = query
        self.offers = offers.everything(catalogue, settings, owner_id)
        self._ranks: dict[str, Rank] = {}
        if not query:
            return
        members = self.offers.members
        plain = catalogue.remembered("plain labels", lambda: units.labels_of(offers.plain_units(catalogue), catalogue))
        made = self.offers[: len(members) - len(plain)]
        labels = [units.label_as(offer.name, offer.item, catalogue) for offer in made]
        ranks = search.ranked(query, labels + plain)
        self.offers = self.offers.only([members[place] for place in ranks])
        self._ranks = dict(zip(map(_argument, self.offers.members), ranks.values(), strict=True))

    def rank(self, member: Offer | Item) -> Rank:
        """The worst for one that was not found."""
        return self._ranks.get(_argument(member), Rank.INSIDE_A_WORD)

    def also_called(self, offer: Offer) -> str:
        """The other name that it was found by, or ""."""
        return units.also_called(self.query, offer.item, self.rank(offer), offer.catalogue)


def _argument(member: Offer | Item) -> str:
    return member.argument if isinstance(member, Offer) else member.key
