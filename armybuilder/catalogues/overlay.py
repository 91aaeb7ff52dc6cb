"""Someone's own items, laid over a game's built-in catalogue. Players and clubs both edit theirs through this."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.text import slugify

from units.rules.catalogue import Catalogue, Item
from units.rules.game import Game
from units.rules.refusal import Refusal
from units.sheets import grid

#: Room for the largest sheet, and for changes to everything that is built in.
MOST_ITEMS = grid.ROWS + 1_000


@dataclass(frozen=True, eq=False)
class Overlay:
    built_in: Catalogue
    #: By key, in the order in which they were added.
    own: Mapping[str, Item]
    name: str

    @property
    def game(self) -> Game:
        return self.built_in.game

    @cached_property
    def catalogue(self) -> Catalogue:
        """What a list would be priced by."""
        return self.built_in.overlaid(self.own.values(), self.name, "draft", warn=False)

    def with_items(self, items: Iterable[Item]) -> "Overlay":
        """Each item is added, or replaces the one that has its key."""
        return self.with_only([*self.own.values(), *items])

    def without(self, *keys: str) -> "Overlay":
        """Each item is as built in again, or gone if it was added."""
        dropped = set(keys)
        return self.with_only(item for item in self.own.values() if item.key not in dropped)

    def with_only(self, items: Iterable[Item]) -> "Overlay":
        """An item that is as built in is left out, so that it follows the built-in one from now on."""
        by_key = {item.key: item for item in items}
        own = {key: item for key, item in by_key.items() if item != self.built_in.items.get(key)}
        if len(own) > MOST_ITEMS:
            raise Refusal(f"A catalogue holds at most {MOST_ITEMS:,} entries of its own. Remove some first.")
        return replace(self, own=own)

    def edited_since(self, earlier: Mapping[str, Item]) -> set[str]:
        """The keys of the items that were added, changed or dropped since these were its own."""
        edited = {key for key, item in self.own.items() if not item.is_stored_as(earlier.get(key))}
        return edited | (earlier.keys() - self.own.keys())

    def free_key(self, prefix: str, name: str) -> str:
        """A key for a new item. The prefix keeps it clear of units that the built-in catalogue may gain."""
        stem = f"{prefix}-{slugify(name)[:60] or 'unit'}"
        key = stem
        number = 1
        while key in self.catalogue.items:
            number += 1
            key = f"{stem}-{number}"
        return key
