"""What a repair must know of a unit: it lasts as long as its hit points."""

from ..catalogue import Catalogue
from ..force import Piece
from ..numbers import Exact
from ..solver.mending import Mending
from .design import MAX_HIT_POINTS, Unit


class OneHourMending(Mending):
    def strengths(self, piece: Piece, catalogue: Catalogue) -> tuple[Exact, ...]:
        """Hit points past the most allowed were never its own to lose."""
        return (min(Unit.of(piece).hit_points, MAX_HIT_POINTS),)


MENDING = OneHourMending
