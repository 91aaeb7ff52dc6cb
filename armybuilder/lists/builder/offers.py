"""What a list may add: its catalogue's units, and ready-made ones."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from django.template.loader import render_to_string

from armybuilder.catalogues import designs
from units.rules import names
from units.rules.catalogue import Catalogue, Item
from units.rules.evaluation import sample
from units.rules.fields import Values
from units.rules.refusal import Refusal
from units.rules.report import Line
from units.rules.tree import Entry

from ..drafts import Draft

#: A larger catalogue is searched on the server, so that the page stays light.
MOST_SHOWN = 400


@dataclass(frozen=True)
class Offer:
    """One thing on offer. It is priced and drawn only if it is shown, and then once."""

    catalogue: Catalogue
    settings: Values
    item: Item
    entry: Entry
    #: Its verb and argument, as `operations` reads them.
    verb: str
    argument: str
    note: str = ""
    #: A design of the player's own.
    own: bool = False

    @cached_property
    def line(self) -> Line:
        return sample(self.entry, self.catalogue, self.settings)

    @property
    def name(self) -> str:
        return self.entry.name or self.item.name

    @cached_property
    def barred(self) -> str:
        if self.item.cap == 0:
            return "Banned in this catalogue"
        return self.catalogue.game.unit_barred(self.item, self.catalogue.settings_in_force(self.settings))

    @cached_property
    def words(self) -> str:
        kind = self.catalogue.game.kind(self.item.kind)
        return names.folded(f"{self.name} {kind.title} {self.line.card.keywords}")

    @cached_property
    def html(self) -> str:
        return render_to_string("lists/_offer.html", {"offer": self, "line": self.line})


def on_offer(catalogue: Catalogue, settings: Values, owner_id: int | None) -> list[Offer]:
    """The player's designs and ready-made units first, since they are the quickest way to a force."""
    offers = []
    for design in designs.available(owner_id, catalogue.game.key):
        item = catalogue.units.get(design.unit)
        # A design may need a unit or a choice that this revision does not have.
        if item and not item.retired and not item.approved:
            with suppress(Refusal):
                entry = design.entry(catalogue)
                own = design.owner_id is not None
                offers.append(Offer(catalogue, settings, item, entry, "design", design.key, design.note, own))
    offers.sort(key=lambda offer: not offer.own)
    return [*offers, *_from_catalogue(catalogue, tuple(sorted(settings.items())))]


def ready_made(draft: Draft, key: str) -> Entry:
    for offer in on_offer(draft.catalogue, draft.army.settings, draft.saved.owner_id):
        if (offer.verb, offer.argument) == ("design", key):
            return offer.entry.copy()
    raise Refusal("That design is no longer on offer. It may have been deleted.")


def pane(draft: Draft, query: str = "") -> dict[str, Any]:
    """The builder's catalogue: offers by kind, with those that the settings rule out set apart."""
    game = draft.catalogue.game
    offers = on_offer(draft.catalogue, draft.army.settings, draft.saved.owner_id)
    if query:
        offers = names.found(query, offers, lambda offer: offer.words)
    shown = sorted(offers, key=lambda offer: bool(offer.barred))[:MOST_SHOWN]
    allowed = [offer for offer in shown if not offer.barred]
    groups = []
    for kind in game.kinds:
        of_kind = [offer for offer in allowed if offer.item.kind == kind.key]
        if of_kind:
            groups.append((kind.title, of_kind))
    return {
        "groups": groups,
        "barred": [offer for offer in shown if offer.barred],
        "hidden": len(offers) - len(shown),
        "query": query,
    }


@lru_cache(maxsize=16)
def _from_catalogue(catalogue: Catalogue, chosen: tuple[tuple[str, Any], ...]) -> tuple[Offer, ...]:
    settings = dict(chosen)
    offers = []
    for item in catalogue.on_offer:
        for index, design in enumerate(item.approved):
            entry = Entry(item.key, options=design.options, name=design.name)
            offers.append(Offer(catalogue, settings, item, entry, "design", f"{item.key}/{index}"))
        if not item.approved:
            offers.append(Offer(catalogue, settings, item, Entry(item.key), "add", item.key))
    return tuple(offers)
