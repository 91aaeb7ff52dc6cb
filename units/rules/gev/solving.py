"""The game's limits, as the solver reads them."""

from collections.abc import Callable, Iterator

from ..catalogue import Catalogue, Item
from ..fields import Field, Values
from ..force import Force
from ..report import Line
from ..solver.solving import Limit, Solving, at_most, total
from ..tree import Entry
from . import prices
from .helicopter import Helicopter
from .kinds import OGRE_WEAPONS, is_given
from .solving_helicopter import FINDER

_WEAPONS = ("attack", "shot_attack", *(weapon[0] for weapon in OGRE_WEAPONS))


class GevSolving(Solving):
    usual_words = "armed units that can move"
    finder = FINDER

    def limits(self, force: Force) -> Iterator[Limit]:
        settings, spent = force.settings, total("heavy_weapon_points")
        yield from at_most(settings["armour_units"], "armour units", total("armour_units"), fill=True)
        yield from at_most(settings["squads"], "squads", total("squads"), fill=settings["armour_units"] is not None)
        if settings["heavy_weapon_points"] is None:
            yield Limit("two squads to a heavy weapon point", 0, lambda f: 2 * spent(f) - prices.squads_fielded(f))
        yield from at_most(settings["heavy_weapon_points"], "heavy weapon points", spent)
        for weapon in force.catalogue.of_kind("heavy-weapon"):
            yield from at_most(weapon.cap, f"of {weapon.name}", _carrying(weapon))

    def budget_settings(self, catalogue: Catalogue) -> list[Field]:
        return [catalogue.settings["armour_units"]]

    def usual(self, line: Line) -> bool:
        piece, stats = line.piece, line.piece.item.stats
        if piece.item.kind == "helicopter":
            design = Helicopter(piece.options)
            return bool(design.weapons and design.air_time)
        paid_for = line.amounts.get("armour_units") or line.amounts.get("squads")
        return bool(paid_for and stats.get("move") and any(stats.get(weapon) for weapon in _WEAPONS))

    def addable(self, entry: Entry, catalogue: Catalogue) -> bool:
        """What the scenario gives is not bought, so it is no choice."""
        return not is_given(catalogue.units[entry.unit])

    def lot(self, item: Item, settings: Values) -> int:
        if item.kind != "pack" or settings["packs_pro_rata"]:
            return 1
        return int(min(item.stats["per_armour_unit"], item.cap or item.stats["per_armour_unit"]))


def _carrying(weapon: Item) -> Callable[[Force], int]:
    return lambda force: force.number(lambda piece: piece.options.get("heavy_weapon") == weapon.key)


SOLVING = GevSolving
