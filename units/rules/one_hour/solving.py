"""What the solver needs beyond the meters."""

from collections.abc import Iterable
from dataclasses import replace

from ..catalogue import Catalogue
from ..fields import Field
from ..force import Force
from ..solver.solving import Limit, Solving


class OneHourSolving(Solving):
    trims = ("models", "armour_points")
    usual_words = "every unit"

    def limits(self, force: Force) -> Iterable[Limit]:
        """Only the number of units is a budget. Hit points and veterans are limits, with no need to reach them."""
        metered = super().limits(force)
        return [replace(each, budget="") for each in metered] if force.settings["max_units"] is None else metered

    def budget_settings(self, catalogue: Catalogue) -> list[Field]:
        return [catalogue.settings["max_units"]]


SOLVING = OneHourSolving
