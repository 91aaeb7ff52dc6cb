"""What a typed name means: a unit of the catalogue, or a ready-made design."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from ... import limits
from ...catalogue import Catalogue, Item
from ...finding.nearest import Nearest
from ...finding.register import Named, Register
from ...finding.spelling import words_of
from ...finding.units import labels_of
from ...force import Force
from ...tree import ArmyList, Entry
from .options import OptionWords

MOST_CANDIDATES = 12
#: These part one unit from the next, so "HVY, MSL" is no "HVY MSL". A name may have one only if the unit's does.
_PARTING = re.compile(r"[;|+&·•]|,(?!\d)|(?<=[^\W\d]{2})\s?/\s?(?=[^\W\d]{2})")
#: No unit's key starts so, and no line can name a design by it: a key is looked up in lower case.
_DESIGN_KEY = "DESIGN "
#: True of any unit.
_ANY_UNIT = frozenset({"unit", "model", "counter", "miniature"})


class _Shelf:
    """Some items, to be found by a whole name or by a part of one."""

    def __init__(self, catalogue: Catalogue, items: Iterable[Item], *, are_units: bool) -> None:
        game, listed = catalogue.game, list(items)

        def other_names(item: Item) -> Iterable[str]:
            return (*game.other_names(item), *game.typed_names(item)) if are_units else ()

        def loose_names(item: Item) -> Iterable[str]:
            return (*other_names(item), *game.loose_names(item)) if are_units else ()

        self.register = Register(game, listed, other_names)
        self.nearest = Nearest(listed, loose_names)


class Names:
    """A design is given as an item like its unit's, with a name and a key of its own."""

    def __init__(self, catalogue: Catalogue, designs: Iterable[Entry]) -> None:
        self.catalogue = catalogue
        self._units = catalogue.remembered("typed names", lambda: _Shelf(catalogue, catalogue.on_offer, are_units=True))
        self._designs: dict[str, Entry] = {}
        for design in (*_approved(catalogue), *designs):
            if design.name and design.unit in catalogue.units and not catalogue.units[design.unit].retired:
                self._designs[f"{_DESIGN_KEY}{len(self._designs)}"] = design
        items = (replace(catalogue.units[each.unit], key=key, name=each.name) for key, each in self._designs.items())
        self._ready_made = _Shelf(catalogue, items, are_units=False)
        self._named: dict[str, Named] = {}
        self._options: dict[str, OptionWords] = {}

    def named(self, text: str) -> Named:
        """A unit before a design, and either before one whose name is misspelt."""
        if text not in self._named:
            found = self._units.register.named(text)
            if self._designs and (found.is_misspelt or not found.items):
                design = self._ready_made.register.named(text)
                found = design if design.items and not (design.is_misspelt and found.items) else found
            marks = {mark.strip() for mark in _PARTING.findall(text)} if found.items else ()
            items = tuple(item for item in found.items if all(self.is_written_with(item, mark) for mark in marks))
            self._named[text] = Named(items, found.is_misspelt)
        return self._named[text]

    def nearest(self, text: str) -> tuple[Item, ...]:
        return (*self._units.nearest.to(text), *self._ready_made.nearest.to(text))[:MOST_CANDIDATES]

    def all_of(self, item: Item) -> tuple[str, ...]:
        if item.key in self._designs:
            return (item.name,)
        game = self.catalogue.game
        return (item.name, *game.other_names(item), *game.typed_names(item))

    def is_written_with(self, item: Item, characters: str) -> bool:
        return any(characters in name for name in self.all_of(item))

    def describes(self, text: str, item: Item) -> bool:
        """Whether some words say only what is true of the unit anyway, as "German" and "tanks" do of a Tiger."""
        label = labels_of([self.unit_of(item)], self.catalogue)[0]
        known = {*label.name.split(), *label.facts.split(), *_ANY_UNIT}
        words = words_of(text)
        return bool(words) and all(word in known and not word[0].isdigit() for word in words)

    def formation_in(self, text: str) -> Item | None:
        """The squad of "Command Squad" or "Squad Alpha", in a game whose formations players name."""
        words = (
            [word for word in words_of(text[: limits.NAME]) if word.isalpha()] if self.catalogue.game.numbered else []
        )
        for word in (*words[-1:], *words[:1]):
            for item in self._units.register.named(word).items:
                if item.kind in self.catalogue.game.numbered:
                    return item
        return None

    def may_hold(self, holder: Item, item: Item) -> bool:
        piece = Force(ArmyList(self.catalogue.game.key, (self.entry_of(holder),)), self.catalogue).top[0]
        return self.catalogue.game.accepts(piece, self.unit_of(item), self.catalogue)

    def is_a_formation(self, item: Item) -> bool:
        return item.kind in self.catalogue.game.numbered

    def homes_of(self, item: Item) -> list[str]:
        """The keys of the formations that it must be in, from the nearest."""
        homes: list[str] = []
        units = self.catalogue.units
        item = self.unit_of(item)
        while (home := self.catalogue.game.home(item)) in units and home not in homes:
            homes.append(home)
            item = units[home]
        return homes

    def depth_of(self, item: Item) -> int:
        return len(self.homes_of(item))

    @cached_property
    def example(self) -> str:
        """A sentence that shows a line of this game."""
        units = (item for item in self.catalogue.on_offer if not self.is_a_formation(item))
        name = next((item.name for item in units if len(self.named(item.name).items) == 1), "")
        return f"Write each unit as in “2x {name}”." if name else ""

    def is_a_design(self, item: Item) -> bool:
        return item.key in self._designs

    def unit_of(self, item: Item) -> Item:
        return self.catalogue.units[self._designs[item.key].unit] if item.key in self._designs else item

    def entry_of(self, item: Item) -> Entry:
        return self._designs[item.key].copy() if item.key in self._designs else Entry(item.key)

    def options_of(self, item: Item) -> OptionWords:
        unit = self.unit_of(item)
        if unit.key not in self._options:
            self._options[unit.key] = OptionWords(unit, self.catalogue)
        return self._options[unit.key]


def _approved(catalogue: Catalogue) -> list[Entry]:
    restricted = catalogue.remembered("with approved designs", lambda: [u for u in catalogue.on_offer if u.approved])
    return [Entry(unit.key, options=each.options, name=each.name) for unit in restricted for each in unit.approved]
