"""The models that a list's owner has, as the picker shows them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from units.rules import owning
from units.rules.catalogue import Item
from units.rules.force import Force


@dataclass(frozen=True)
class Stock:
    """All that an offer's row says of the box. A drawn row is cached by it, so it shows in no other player's."""

    owned: int = 0
    #: Below 0 if the list has more than are owned.
    left: int = 0
    #: Whether "Only models I own" hides the row.
    is_lacking: bool = False

    @property
    def words(self) -> str:
        """As static/js/builder-counts.js writes it too."""
        return f"{-self.left} short" if self.left < 0 else f"{self.left} left"


class Box:
    """It is false if the player owns nothing in this game, and then it marks no row."""

    def __init__(self, force: Force, owned: Mapping[str, int]) -> None:
        self.owned = owned
        self._force = force
        self._game = force.catalogue.game

    @cached_property
    def needed(self) -> Mapping[str, int]:
        return owning.models_needed(self._force)

    def __bool__(self) -> bool:
        return bool(self.owned)

    def lacks(self, item: Item) -> bool:
        """A formation or ammunition takes no model, and so is never lacking."""
        return bool(self) and item.key not in self.owned and owning.is_model(item, self._game)

    def lacks_any_of(self, platoon: Force) -> bool:
        return bool(self) and any(need.short for need in owning.needs(platoon, self.owned))

    def stock_of(self, item: Item) -> Stock:
        if owned := self.owned.get(item.key):
            return Stock(owned, owned - self.needed[item.key])
        return Stock(is_lacking=self.lacks(item))
