"""What a game tells the solver about repairs. A game that has nothing to say needs no module for it."""

from collections.abc import Iterable, Sequence

from ..catalogue import Catalogue
from ..fields import Values
from ..force import Piece
from ..game import Game
from ..numbers import Exact
from ..tree import ArmyList, Entry
from . import reshape
from .pins import Pins
from .solving import solving_of


class Mending:
    """Subclass this in a game's `mending.py`, and name the class `MENDING`."""

    #: The codes of warnings that mean a unit has nothing left to do. A repair that brings one removes the unit too.
    useless_codes: tuple[str, ...] = ()
    #: Whether `housed` takes time in proportion to what it is given, and does not search the list for each piece.
    houses_in_bulk = False

    def __init__(self, game: Game) -> None:
        self.game = game

    def strengths(self, piece: Piece, catalogue: Catalogue) -> tuple[Exact, ...]:
        """What a unit needs to do its job. A repair that takes half or more of one cripples it."""
        return ()

    def refits(self, piece: Piece) -> Iterable[Values]:
        """Changes that might mend an illegal unit, besides lowering one option or putting it back to its default."""
        return ()

    def settled(self, piece: Piece, values: Values) -> Values:
        """Some changes to a unit's options, with any that should follow from them."""
        return values

    def regrouped(self, army: ArmyList, catalogue: Catalogue, pins: Pins) -> ArmyList:
        """Mend what can be mended by moving things a short way. This may not change any total."""
        return army

    def housed(self, army: ArmyList, catalogue: Catalogue, entries: Sequence[Entry], pins: Pins) -> ArmyList:
        """Find places for entries that were set down and cannot stand alone."""
        solving = solving_of(self.game)
        army = reshape.placed(army, catalogue, [entry for entry in entries if not solving.addable(entry, catalogue)])
        addable = [entry for entry in entries if solving.addable(entry, catalogue)]
        return solving.arrange(army, catalogue, addable) if addable else army

    def tidied(self, army: ArmyList, catalogue: Catalogue, pins: Pins) -> ArmyList:
        """Close the gaps that removals leave. This may not change any total."""
        return solving_of(self.game).tidy(army, catalogue, pins.staying)


def mending_of(game: Game) -> Mending:
    part = game.part("mending")
    described: type[Mending] = part.MENDING if part else Mending
    return described(game)
