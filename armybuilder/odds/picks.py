"""The units that the Odds page offers, each with the short reference that stands for it in an address."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from armybuilder.lists.builder import offers
from armybuilder.lists.builder.found import Found
from units.rules import home_made
from units.rules.card import Card
from units.rules.catalogue import Catalogue
from units.rules.fields import Field
from units.rules.finding import search
from units.rules.finding.search import Label
from units.rules.finding.units import label_as, labels_of
from units.rules.force import Force, Piece
from units.rules.odds.combat import Combat
from units.rules.odds.matchup import distinct

MINE = "m"
THEIRS = "e"
#: A menu longer than this is put in alphabetical order, so that a name can be found in it.
_SHORT_MENU = 35
#: A search prices no more of a catalogue's units than this.
_MOST_WEIGHED = 200


@dataclass(frozen=True, slots=True)
class Pick:
    reference: str
    piece: Piece
    force: Force
    #: How many the list has. 0 for a unit from a catalogue, whose options the page lets the player set.
    fielded: int = 0

    @property
    def label(self) -> str:
        if not self.fielded:
            return home_made.named(self.piece.name, self.piece.item)
        return described(self.piece, self.force.catalogue)

    @property
    def in_list(self) -> str:
        """How many there are and in whose list, or "" for a unit from a catalogue."""
        if not self.fielded:
            return ""
        whose = "their" if self.reference.startswith(THEIRS) else "this"
        return f"{self.fielded} in {whose} list"

    @property
    def card(self) -> Card:
        return home_made.card_of(self.force.catalogue.game, self.piece, self.force)


@dataclass(frozen=True)
class CataloguePicks:
    """All that a catalogue offers. Of a large one, a menu lists only some, and the rest are found by a search."""

    catalogue: Catalogue
    owner_id: int | None
    suits: Callable[[Piece], bool]

    def groups(self) -> Iterator[tuple[str, list[Pick]]]:
        """Each kind of unit by its title, with its ready-made units and the player's designs."""
        catalogue = self.catalogue
        on_offer = offers.made_offers(catalogue, {}, self.owner_id)
        on_offer += [offers.plain_offer(catalogue, {}, item) for item in offers.shortlist(catalogue)]
        for kind in catalogue.game.kinds:
            yield kind.title, self._picks(offer for offer in on_offer if offer.item.kind == kind.key)

    def search(self, query: str) -> list[Pick]:
        return self._picks(Found(query, self.catalogue, {}, self.owner_id).offers[:_MOST_WEIGHED])

    def find(self, reference: str) -> Pick | None:
        """Only a plain unit, since a menu lists all the others."""
        key = reference.partition(".")[2]
        for item in offers.plain_units(self.catalogue):
            if item.key == key:
                return _with_reference(reference, self._picks([offers.plain_offer(self.catalogue, {}, item)]))
        return None

    def _picks(self, on_offer: Iterable[offers.Offer]) -> list[Pick]:
        picks = []
        for offer in on_offer:
            if self.suits(offer.line.piece):
                reference = f"{offer.verb[0]}.{offer.argument}"
                picks.append(Pick(reference, offer.line.piece, offer.line.force))
        return picks


@dataclass
class Menu:
    groups: list[tuple[str, list[Pick]]] = field(default_factory=list)
    catalogue: CataloguePicks | None = None

    def __iter__(self) -> Iterator[Pick]:
        for _, picks in self.groups:
            yield from picks

    @property
    def is_long(self) -> bool:
        return sum(len(picks) for _, picks in self.groups) > _SHORT_MENU

    def add(self, title: str, picks: Iterable[Pick]) -> "Menu":
        listed = list(picks)
        if len(listed) > _SHORT_MENU:
            listed.sort(key=lambda pick: pick.piece.name.casefold())
        if listed:
            self.groups.append((title, listed))
        return self

    def listed(self, reference: str) -> Pick | None:
        return _with_reference(reference, self)

    def find(self, reference: str) -> Pick | None:
        pick = self.listed(reference)
        if pick is None and self.catalogue:
            return self.catalogue.find(reference)
        return pick

    def search(self, query: str) -> list[Pick]:
        """Best first. Of two that match equally well, a list's unit leads the catalogue's."""
        picks = [pick for pick in self if pick.fielded]
        if self.catalogue:
            picks += self.catalogue.search(query)
        return [picks[place] for place in search.ranked(query, [_found_by(pick) for pick in picks])]

    @property
    def first(self) -> Pick | None:
        """What a page opens on. The top of an alphabetical menu is an oddity, so there it is the starter list's."""
        if not self.groups:
            return None
        _, picks = self.groups[0]
        if len(picks) > _SHORT_MENU and not picks[0].fielded:
            for entry in picks[0].force.catalogue.game.starter.units:
                if usual := _with_reference(f"a.{entry.unit}", picks):
                    return usual
        return picks[0]


def _found_by(pick: Pick) -> Label:
    """A list's unit keeps its catalogue names, whatever the player has called it or given it."""
    item, catalogue = pick.piece.item, pick.force.catalogue
    if not pick.fielded:
        return label_as(pick.label, item, catalogue)
    other_names = [item.name, *catalogue.game.other_names(item)]
    return search.label(pick.label, other_names, labels_of([item], catalogue)[0].facts)


def _with_reference(reference: str, picks: Iterable[Pick]) -> Pick | None:
    for pick in picks:
        if pick.reference == reference:
            return pick
    return None


def reference_of(side: str, piece: Piece) -> str:
    return side + "-".join(map(str, piece.path))


def described(piece: Piece, catalogue: Catalogue) -> str:
    """Its name, and for an unnamed unit the options that tell it from others of its sort."""
    if piece.entry.name:
        return home_made.named(piece.name, piece.item)
    words = [home_made.MARK.lower()] if piece.item.home_made else []
    for key, option in catalogue.options_of(piece.item).items():
        value = piece.options[key]
        if value != option.default:
            without_brackets = _in_words(option, value).partition(" (")[0]
            words.append(without_brackets)
    if not words:
        return piece.name
    return f"{piece.name} ({', '.join(words)})"


def _in_words(option: Field, value: Any) -> str:
    if value is True:
        return option.label
    if option.type == "choice":
        return option.show(value)
    return f"{option.label} {value}"


def from_list(side: str, force: Force, combat: Combat, suits: Callable[[Piece], bool]) -> list[Pick]:
    alike = distinct(filter(suits, force.pieces), combat)
    return [Pick(reference_of(side, each.piece), each.piece, force, each.count) for each in alike]


def add_catalogue(menu: Menu, catalogue: Catalogue, owner_id: int | None, suits: Callable[[Piece], bool]) -> Menu:
    menu.catalogue = CataloguePicks(catalogue, owner_id, suits)
    for title, picks in menu.catalogue.groups():
        menu.add(title, picks)
    return menu
