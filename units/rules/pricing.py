"""A suggested price for a unit that no table lists, and how a player designs one. A game may declare either."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from .catalogue import Catalogue, Item
from .fields import Amount, Field, Values
from .numbers import Exact

#: The most that a designed unit may have of any figure. A counter has room for two digits.
MOST_OF_A_FIGURE = 99


@dataclass(frozen=True)
class Quote:
    #: By total key.
    amounts: Mapping[str, Exact]
    #: One step to a line.
    working: tuple[str, ...]


@dataclass(frozen=True)
class Formula:
    #: The stats that it reads, each with the default that it takes if it is left out.
    stats: tuple[Field, ...]
    quote: Callable[[Values, Catalogue], Quote]
    #: The section of the manual that tells it.
    rule: str
    #: The keys of the stats that state a price or only describe a unit. Any other that it does not read is named.
    passed_over: tuple[str, ...] = ()


class Designer:
    """What the unit workshop asks, and the item that the answers make. A game that has one has a `Formula` too."""

    #: Its tab, named for what it makes.
    title = "Unit workshop"
    intro: str
    #: What the player chooses. Their defaults make the design that the workshop opens on.
    fields: tuple[Field, ...]
    #: For a price other than the suggested one. Its key is the total's.
    own_price: Amount

    def make(self, chosen: Values, price: Exact) -> tuple[str, Values]:
        """The kind, and the stats that are not at their defaults. Those include all that follow from `chosen`."""
        raise NotImplementedError

    def chosen_for(self, item: Item) -> Values | None:
        """The choices that come nearest to a unit, or None if it is of a sort that the formula does not price."""
        raise NotImplementedError

    def price_of(self, item: Item) -> Exact:
        raise NotImplementedError

    def check(self, chosen: Values) -> None:
        """Raise `Refusal` for choices that make no sense together."""
