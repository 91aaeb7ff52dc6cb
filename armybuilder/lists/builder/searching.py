"""What a search of the builder's picker shows, whether the server draws it or the browser does."""

from itertools import takewhile

from units.rules import picking
from units.rules.catalogue import Item
from units.rules.finding import search

from ..drafts import Draft
from . import offers, platoons
from .found import Found
from .offers import Offer
from .platoons import PlatoonOffer

#: More than any page has that is searched in the browser, with its designs.
_MOST_ROWS = 2 * offers.MOST_SHOWN


class PickerSearch:
    """With no query, it has all that is on offer."""

    def __init__(self, draft: Draft, query: str) -> None:
        self._draft = draft
        self.found = Found(query, draft.catalogue, draft.army.settings, draft.saved.owner_id)
        self.hints = picking.hints_found(draft.catalogue, query)
        catalogue, settings = draft.catalogue, draft.force.settings
        by_barred = self.found.offers.grouped(lambda item: bool(offers.why_barred(item, catalogue, settings)))
        allowed, barred = by_barred[False].members, by_barred[True].members
        # What was asked for by name is never left under looser matches. Its row says why the list rules it out.
        named, barred_named = self._exactly_named(allowed), self._exactly_named(barred)
        self.leading = self.found.offers.only([*named, *barred_named, *allowed[len(named) :]])
        self.set_aside = self.found.offers.only(barred[len(barred_named) :])
        self.every_platoon = platoons.on_offer(draft.catalogue, draft.army.settings)
        self.platoons = self._platoons_found(query)

    def rows(self) -> dict[str, str]:
        """The id of each row to show, in order, and the other name that it was found by."""
        every_hint = picking.option_hints(self._draft.catalogue)
        rows = {f"hint-{every_hint.index(hint)}": "" for hint in self.hints}
        for units, is_barred in ((self.leading, False), (self.set_aside, True)):
            for offer in units[:_MOST_ROWS]:
                rows[f"u-{offer.argument}"] = self.found.also_called(offer)
            for platoon in self.platoons:
                if bool(platoon.barred) == is_barred:
                    rows[f"u-{platoon.argument}"] = ""
        return rows

    def _platoons_found(self, query: str) -> list[PlatoonOffer]:
        """By its own words, or else by the name of one of its units."""
        ranks = search.ranked(query, [platoon.label for platoon in self.every_platoon])
        if any(self.found.rank(best).is_by_a_name for best in self.found.offers.members[:1]):
            # "Panzer V" is a unit, and not the start of "Panzergrenadier vehicles".
            ranks = {place: rank for place, rank in ranks.items() if rank < search.Rank.WORDS_BEGUN}
        found = [self.every_platoon[place] for place in ranks]
        for place, platoon in enumerate(self.every_platoon):
            if place not in ranks and any(self.found.rank(item).is_by_a_name for item in platoon.items):
                found.append(platoon)
        return found

    def _exactly_named(self, best_first: list[Offer | Item]) -> list[Offer | Item]:
        return list(takewhile(lambda member: self.found.rank(member).is_exact, best_first))
