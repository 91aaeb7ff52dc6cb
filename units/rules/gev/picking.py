"""How the builder offers this game's units."""

from ..catalogue import Item
from ..game import Game
from ..picking import Allowance, Picking
from .kinds import is_given

#: Trucks and lasers share the command posts' group.
_GIVEN = "post"


class GevPicking(Picking):
    allowance = Allowance(total="squads", unit="infantry")

    def types(self, game: Game) -> dict[str, str]:
        """The few sorts of infantry come first, so that they are not a scroll through all the armour away."""
        titles = super().types(game)
        del titles["laser"]
        titles[_GIVEN] = "Given by the scenario"
        return {"infantry": titles["infantry"], **titles}

    def type_of(self, item: Item) -> str:
        return _GIVEN if is_given(item) else item.kind


PICKING = GevPicking
