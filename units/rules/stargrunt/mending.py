"""What a repair must know of formations: soldiers are moved, as short a way as can be, before any is removed."""

from collections.abc import Sequence

from ..catalogue import Catalogue
from ..solver.mending import Mending
from ..solver.pins import Pins
from ..tree import ArmyList, Entry
from .solving_ranks import Ranks


class StargruntMending(Mending):
    houses_in_bulk = True

    def regrouped(self, army: ArmyList, catalogue: Catalogue, pins: Pins) -> ArmyList:
        return Ranks(catalogue, pins.fixed).thinned(army, pins.staying)

    def housed(self, army: ArmyList, catalogue: Catalogue, entries: Sequence[Entry], pins: Pins) -> ArmyList:
        return Ranks(catalogue, pins.fixed).rehoused(army, entries, pins.staying)

    def tidied(self, army: ArmyList, catalogue: Catalogue, pins: Pins) -> ArmyList:
        return Ranks(catalogue, pins.fixed).closed_up(army, pins.staying)


MENDING = StargruntMending
