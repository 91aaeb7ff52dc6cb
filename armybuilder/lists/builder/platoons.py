"""The ready-made platoons that a list may add."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from units.models import Platoon
from units.rules.card import Card
from units.rules.catalogue import Catalogue, Item
from units.rules.evaluation import evaluate
from units.rules.fields import Values
from units.rules.finding import search
from units.rules.finding.units import labels_of
from units.rules.picking import picking_of
from units.rules.refusal import Refusal
from units.rules.report import Report
from units.rules.tree import ArmyList, walk

from .. import wording
from ..drafts import Draft
from .filters import Filters
from .offers import why_barred

#: Its key among the picker's types, and the verb of its Add button.
TYPE = "platoon"
TITLE = "Ready-made platoons"


@dataclass(frozen=True)
class PlatoonOffer:
    """It is priced only if it is shown, and then once."""

    platoon: Platoon
    catalogue: Catalogue
    #: The platoon by itself, under the list's settings.
    army: ArmyList

    @cached_property
    def report(self) -> Report:
        return evaluate(self.army, self.catalogue)

    @property
    def name(self) -> str:
        return self.platoon.name

    @property
    def argument(self) -> str:
        """No unit's or design's key has a full stop."""
        return f"{TYPE}.{self.platoon.key}"

    @property
    def price(self) -> str:
        return self.catalogue.game.price(self.report.totals)

    @cached_property
    def items(self) -> list[Item]:
        keys = dict.fromkeys(entry.unit for entry in walk(self.army.units))
        return [self.catalogue.units[key] for key in keys]

    @cached_property
    def nations(self) -> list[str]:
        """Those that had all its units. For a mixed platoon, those that had any."""
        picking = picking_of(self.catalogue.game)
        of_each = [set(nations) for item in self.items if (nations := picking.nations(item))]
        if not of_each:
            return []
        return sorted(set.intersection(*of_each) or set.union(*of_each))

    @cached_property
    def year(self) -> int | None:
        """When the last of its units came into service."""
        picking = picking_of(self.catalogue.game)
        return max(picking.year(item) or 0 for item in self.items) or None

    @property
    def origin(self) -> str:
        return f"{', '.join(self.nations)} {self.year or ''}".strip()

    @cached_property
    def card(self) -> Card:
        lines = self.report.lines
        return Card(lines[0].card.counter, "; ".join(map(wording.phrase, lines)))

    @cached_property
    def label(self) -> search.Label:
        """It has the nation and role of its first unit."""
        [leader] = labels_of(self.items[:1], self.catalogue)
        return search.label(self.name, facts=f"{TITLE} {self.origin} {leader.facts}")

    @cached_property
    def barred(self) -> str:
        """Why the list's settings or catalogue rule it out, or "". Costing too much does not."""
        force = self.report.force
        picking = picking_of(self.catalogue.game)
        copies: Counter[str] = Counter()
        for piece in force.pieces:
            copies[piece.item.key] += piece.copies
        for item in self.items:
            if item.cap is not None and copies[item.key] > item.cap:
                return f"{item.name}: {item.cap_in_words}"
        latest_first = sorted(self.items, key=lambda item: picking.year(item) or 0, reverse=True)
        for item in latest_first:
            if reason := why_barred(item, force.catalogue, force.settings):
                return reason
        if any(problem.piece for problem in self.report.errors):
            return "Not legal in this catalogue"
        return ""


def on_offer(catalogue: Catalogue, settings: Values) -> list[PlatoonOffer]:
    """One that needs a unit which the catalogue lacks, or has retired, is left out."""
    offers = []
    for platoon in Platoon.objects.filter(ruleset=catalogue.game.key, retired=False):
        with suppress(Refusal):
            offers.append(_offer(platoon, catalogue, settings))
    return offers


def find(draft: Draft, argument: str) -> PlatoonOffer | None:
    """The offer whose Add button has this argument."""
    offers = on_offer(draft.catalogue, draft.army.settings)
    return next((offer for offer in offers if offer.argument == argument), None)


def filtered(offers: list[PlatoonOffer], filters: Filters) -> list[PlatoonOffer]:
    """By type, nation and year."""
    return [offer for offer in offers if filters.allow(TYPE, offer.nations, offer.year)]


def _offer(platoon: Platoon, catalogue: Catalogue, settings: Values) -> PlatoonOffer:
    def read() -> PlatoonOffer:
        army = ArmyList(catalogue.game.key, platoon.entries(catalogue), settings)
        return PlatoonOffer(platoon, catalogue, army)

    return catalogue.remembered((TYPE, platoon.key, platoon.fingerprint(), tuple(sorted(settings.items()))), read)
