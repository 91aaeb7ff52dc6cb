"""The units that the Odds page offers, each with the short reference that stands for it in an address."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from armybuilder.lists.builder import offers
from units.rules.catalogue import Catalogue
from units.rules.fields import Field
from units.rules.force import Force, Piece
from units.rules.odds.combat import Combat
from units.rules.odds.matchup import distinct

MINE = "m"
THEIRS = "e"
#: A menu longer than this is put in alphabetical order, so that a name can be found in it.
_SHORT_MENU = 35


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
            return self.piece.name
        return described(self.piece, self.force.catalogue)


@dataclass
class Menu:
    groups: list[tuple[str, list[Pick]]] = field(default_factory=list)

    def add(self, title: str, picks: Iterable[Pick]) -> "Menu":
        listed = list(picks)
        if len(listed) > _SHORT_MENU:
            listed.sort(key=lambda pick: pick.piece.name.casefold())
        if listed:
            self.groups.append((title, listed))
        return self

    def find(self, reference: str) -> Pick | None:
        for _, picks in self.groups:
            for pick in picks:
                if pick.reference == reference:
                    return pick
        return None

    @property
    def first(self) -> Pick | None:
        if not self.groups:
            return None
        _, picks = self.groups[0]
        return picks[0]


def reference_of(side: str, piece: Piece) -> str:
    return side + "-".join(map(str, piece.path))


def described(piece: Piece, catalogue: Catalogue) -> str:
    """Its name, and for an unnamed unit the options that tell it from others of its sort."""
    if piece.entry.name:
        return piece.name
    words = []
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
    """Each kind of unit in a group of its own, with its ready-made units and the player's designs."""
    on_offer = offers.made_offers(catalogue, {}, owner_id)
    on_offer += [offers.plain_offer(catalogue, {}, item) for item in offers.shortlist(catalogue)]
    for kind in catalogue.game.kinds:
        of_kind = [offer for offer in on_offer if offer.item.kind == kind.key]
        picks = []
        for offer in of_kind:
            if suits(offer.line.piece):
                reference = f"{offer.verb[0]}.{offer.argument}"
                picks.append(Pick(reference, offer.line.piece, offer.line.force))
        menu.add(kind.title, picks)
    return menu
