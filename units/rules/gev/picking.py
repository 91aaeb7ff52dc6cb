"""How the builder offers this game's units."""

from ..game import Game
from ..picking import Allowance, Picking


class GevPicking(Picking):
    allowance = Allowance(total="squads", unit="infantry")

    def types(self, game: Game) -> dict[str, str]:
        """The few sorts of infantry come first, so that they are not a scroll through all the armour away."""
        titles = super().types(game)
        return {"infantry": titles["infantry"], **titles}


PICKING = GevPicking
