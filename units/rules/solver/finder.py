"""Finding the cheapest designs that do a job, for a game that offers it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..catalogue import Catalogue
from ..fields import Field, Values
from ..numbers import Exact
from ..report import Line


@dataclass(frozen=True)
class Found:
    line: Line
    cost: Exact
    #: Its place along the plot, and the series that it belongs to.
    column: str
    series: str


@dataclass(frozen=True)
class Finder:
    #: The unit, which has a workshop.
    unit: str
    title: str
    intro: str
    #: Each is the least that will do.
    needs: tuple[Field, ...]
    most_cost: Field
    #: The job that the page opens with.
    example: Values
    #: The plot: the names of its axes, its columns from left to right, and its series.
    cost_label: str
    column_label: str
    columns: tuple[str, ...]
    series: tuple[str, ...]
    #: Every legal design that does the job with nothing to spare.
    designs: Callable[[Values, Catalogue], Iterable[Found]]
    #: What to try when there is none.
    advice: str

    def find(self, job: Values, most: Exact | None, catalogue: Catalogue) -> tuple[list[Found], str]:
        """The designs, cheapest first, or why there are none."""
        needs = {each.key: job.get(each.key, each.default) for each in self.needs}
        every = sorted(self.designs(needs, catalogue), key=lambda found: found.cost)
        if not every:
            return [], f"No legal design does all of that. {self.advice}"
        within = [found for found in every if most is None or found.cost <= most]
        cheapest = f"{self.most_cost.show(every[0].cost)} {self.cost_label.lower()}"
        return within, "" if within else f"The cheapest design that does the job costs {cheapest}. Allow that much."
