"""The game's limits, as the solver reads them."""

from collections.abc import Iterator

from .. import limits
from ..catalogue import Catalogue
from ..fields import Field
from ..force import Force
from ..report import Line
from ..solver.solving import Limit, Solving, at_least, at_most, total
from . import options, prices
from .kinds import moves_in


class GroundWarSolving(Solving):
    limit_codes = ("fortifications", "no-jump-ship")
    usual_words = "armed units that can move"

    def limits(self, force: Force) -> Iterator[Limit]:
        settings, units, ground = force.settings, total("units"), total("ground_units")
        yield from at_most(options.budget(settings), "creds", total("creds"), fill=True)
        yield from at_least(settings["min_units"], "units", units)
        yield Limit("half of all units on the ground", 0, lambda each: units(each) - 2 * ground(each))
        # This follows from the two above. Saying it saves the search from finding it out.
        yield from at_least(-(-(settings["min_units"] or 0) // 2), "ground units", ground)
        yield from at_most(settings["max_fortifications"], "fortifications", prices.forts)
        yield from at_most(settings["max_nukes"], "nukes", prices.nukes)
        yield Limit("a jump-capable ship for orbital missiles", 0, _missiles_without_a_ship)

    def budget_settings(self, catalogue: Catalogue) -> list[Field]:
        return [catalogue.settings["creds"]]

    def usual(self, line: Line) -> bool:
        stats = line.piece.item.stats
        return bool(stats["cost"] and stats.get("attack") and stats.get("move"))

    def featured(self, line: Line) -> bool:
        """A map may have no water."""
        item = line.piece.item
        return moves_in(item, "ground") or moves_in(item, "air")


def _missiles_without_a_ship(force: Force) -> int:
    """One ship serves as many missiles as a list can hold."""
    ships = force.number(lambda piece: piece.item.stats.get("jump_ship"))
    return force.number(lambda piece: piece.item.kind == "missile") - limits.PIECES * ships


SOLVING = GroundWarSolving
