"""The builder's Units tab: what is on offer, in groups that fold."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from operator import attrgetter

from django.template.loader import render_to_string

from armybuilder.web.caching import cached_up_to
from armybuilder.web.paging import NamedPage, named_page
from units.rules import picking
from units.rules.catalogue import Catalogue, Item
from units.rules.game import Workshop
from units.rules.index import index_of
from units.rules.numbers import Exact

from ..drafts import Draft
from . import offers, platoons, tally
from .box import Box, Stock
from .filters import Choices, Filters, nations_for_script
from .offers import Offer, Offers
from .platoons import PlatoonOffer
from .searching import PickerSearch

#: With no more than this on offer, every group starts open.
_MOST_UNFOLDED = 60


@dataclass
class Group:
    title: str
    page: NamedPage
    #: The HTML of each offer on that page.
    rows: list[str]
    workshops: list[Workshop]
    fills_allowance: bool
    is_open: bool = False


class Picker:
    """`page` is the request's, as `named_page` reads it."""

    def __init__(self, draft: Draft, filters: Filters, box: Box, page: str = "") -> None:
        self.catalogue = draft.catalogue
        self.box = box
        self.filters = filters if box else replace(filters, owned="")
        self.hints = picking.option_hints(self.catalogue)
        self._search = PickerSearch(draft, filters.q)
        self.hints_found = self._search.hints
        self.left = picking.left_to_spend(draft.report.force)
        self._draft = draft
        self._page = page
        self._picking = picking.picking_of(self.catalogue.game)
        self._counts = tally.counts(draft.force)

        allowed, barred = self._filtered(self._search.leading), self._filtered(self._search.set_aside)
        self.groups = self._groups(allowed)
        self.barred = None
        if barred:
            self.barred = self._group(self._fold("barred"), "Ruled out in this list", barred)
            self.barred.is_open = bool(filters.q or self.barred.page.previous)
        self.barred_platoons: Group | None = None
        self._add_platoons()

    @property
    def choices(self) -> Choices:
        def among_the_allowed() -> Choices:
            allowed = [item for item in self.catalogue.on_offer if not self._is_barred(item)]
            return Choices.among(allowed, self._picking, self._picking.types(self.catalogue.game))

        settings = tuple(sorted(self._draft.army.settings.items()))
        choices = self.catalogue.remembered(("filter choices", settings), among_the_allowed)
        if all(offer.barred for offer in self._search.every_platoon):
            return choices
        return replace(choices, types={platoons.TYPE: platoons.TITLE, **choices.types})

    @property
    def is_partial(self) -> bool:
        """Whether the page lacks some of the units, so that it must ask the server to filter them."""
        return offers.is_large(self.catalogue) or bool(self.filters.in_use)

    @property
    def allowance(self) -> picking.Allowance | None:
        allowance = self._picking.allowance
        if allowance is None or not self._draft.force.settings.get(allowance.total):
            return None
        return allowance

    def _add_platoons(self) -> None:
        """Their group comes first, but after the units that a search finds."""
        found = platoons.filtered(self._search.platoons, self.filters)
        if self.filters.fits:
            found = [offer for offer in found if self._fits(offer.report.totals)]
        if self.filters.owned:
            found = [offer for offer in found if not self.box.lacks_any_of(offer.report.force)]
        if allowed := [offer for offer in found if not offer.barred]:
            group = _platoon_group(self._fold(platoons.TYPE), platoons.TITLE, allowed, self.box)
            group.is_open = bool(self.filters.in_use)
            self.groups.insert(len(self.groups) if self.filters.q else 0, group)
            # Under two folded headings a phone would show too few units, so the next group starts open too.
            for following in self.groups[1:2]:
                following.is_open = True
        if barred := [offer for offer in found if offer.barred]:
            self.barred_platoons = _platoon_group(
                self._fold("barred-platoons"), "Platoons ruled out in this list", barred, self.box
            )
            self.barred_platoons.is_open = bool(self.filters.q)

    def _fold(self, key: str) -> str:
        """A patch leaves a fold as the player has it, so what a search finds comes in folds of its own."""
        return f"found-{key}" if self.filters.q else key

    def _is_barred(self, item: Item) -> bool:
        return bool(offers.why_barred(item, self.catalogue, self._draft.force.settings))

    def _filtered(self, found: Offers) -> Offers:
        if self.filters.type or self.filters.nation or self.filters.year:
            found = found.grouped(lambda item: self.filters.let_through(item, self._picking))[True]
        if self.filters.owned:
            found = found.grouped(self.box.lacks)[False]
        if not self.filters.fits:
            return found
        return found.only([member for member in found.members if self._fits(self._cost(member))])

    def _cost(self, member: Offer | Item) -> Mapping[str, Exact]:
        if isinstance(member, Offer):
            return member.line.amounts
        return self._picking.cost(member, self.catalogue, self._draft.army.settings)

    def _fits(self, cost: Mapping[str, Exact]) -> bool:
        return picking.fits(cost, self.left)

    def _groups(self, allowed: Offers) -> list[Group]:
        if self.filters.q:
            return [replace(self._group("found", "Found", allowed), is_open=True)] if allowed else []
        titles, key_of = self._headings()
        members = allowed.grouped(key_of)
        groups = [self._group(key, title, members[key]) for key, title in titles.items() if members[key]]
        starts_open = groups
        if len(allowed) > _MOST_UNFOLDED and not self.is_partial:
            starts_open = [max(groups, key=lambda group: len(group.rows))]
        for group in starts_open:
            group.is_open = True
        return groups

    def _headings(self) -> tuple[dict[str, str], Callable[[Item], str]]:
        """A large catalogue has a page of each kind, since one of each type would make too heavy a page."""
        game = self.catalogue.game
        if not offers.is_large(self.catalogue):
            return self._picking.types(game), self._picking.type_of
        by_kind = index_of(self.catalogue).plain
        shortest_first = sorted(by_kind, key=lambda kind: len(by_kind[kind]))
        return {kind: game.kind(kind).title for kind in shortest_first}, attrgetter("kind")

    def _group(self, key: str, title: str, members: Offers) -> Group:
        page_size = members.page_size if offers.is_large(self.catalogue) else len(members)
        page = named_page(f"offers-{key}", members, page_size, self._page)
        units = {offer.item.key for offer in page.rows if not offer.barred}
        return Group(
            title=title,
            page=page,
            rows=[self._row(offer) for offer in page.rows],
            workshops=[each for each in self.catalogue.game.workshops if each.unit in units],
            fills_allowance=self.allowance is not None and self.allowance.unit in units,
        )

    def _row(self, offer: Offer) -> str:
        count = self._counts[offer.argument]
        also_called = self._search.found.also_called(offer)
        stock = self.box.stock_of(offer.item)
        if offer.verb == "add" and not also_called:
            return _drawn_once(offer, count, stock)
        return _draw(offer, count, stock, also_called)


def amounts_for_script(amounts: Mapping[str, Exact], catalogue: Catalogue, absent: str) -> str:
    """An amount for each total that can have a limit, as static/js/builder-filters.js reads them."""
    numbers = []
    for total in picking.limiting_settings(catalogue):
        numbers.append(f"{float(amounts[total]):.12g}" if total in amounts else absent)
    return " ".join(numbers)


def _platoon_group(key: str, title: str, members: list[PlatoonOffer], box: Box) -> Group:
    page = named_page(f"offers-{key}", members, len(members), "")
    return Group(title, page, [_draw_platoon(offer, box) for offer in members], workshops=[], fills_allowance=False)


def _draw_platoon(offer: PlatoonOffer, box: Box) -> str:
    context = {
        "offer": offer,
        "is_lacking": box.lacks_any_of(offer.report.force),
        "cost": amounts_for_script(offer.report.totals, offer.catalogue, absent="0"),
        "nations": nations_for_script(offer.nations),
    }
    return render_to_string("lists/builder/_platoon.html", context)


def _draw(offer: Offer, count: int, stock: Stock, also_called: str = "") -> str:
    sorting = picking.picking_of(offer.catalogue.game)
    context = {
        "offer": offer,
        "line": offer.line,
        "count": count,
        "stock": stock,
        "also_called": also_called,
        "cost": amounts_for_script(offer.line.amounts, offer.catalogue, absent="0"),
        "type": sorting.type_of(offer.item),
        "nation": nations_for_script(sorting.nations(offer.item)),
        "year": sorting.year(offer.item),
    }
    return render_to_string("lists/builder/_offer.html", context)


_drawn_once = cached_up_to(megabytes=12, key=lambda offer, count, stock: (offer.appearance, count, stock))(_draw)
