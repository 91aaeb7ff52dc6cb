"""What a repair must know of guns: each needs its tractor."""

from ..catalogue import Catalogue
from ..force import Piece
from ..numbers import Exact
from ..solver.mending import Mending
from .checks import is_gun
from .vehicle import vehicle


class WwiiMending(Mending):
    def strengths(self, piece: Piece, catalogue: Catalogue) -> tuple[Exact, ...]:
        """A gun's is how well it gets about: towed, pushed by its crew if it is light, or not at all."""
        if not is_gun(piece):
            return ()
        if piece.parent and piece.parent.item.stats.get("tows", "none") != "none":
            return (2,)
        return (1 if vehicle(piece.item, catalogue).light_gun else 0,)


MENDING = WwiiMending
