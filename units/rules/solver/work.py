"""The bound on the solver's work. It counts steps and not seconds, so one question always gets one answer."""

from dataclasses import dataclass, field

from ..catalogue import Catalogue
from ..evaluation import evaluate
from ..report import Report
from ..tree import ArmyList

#: For each of completing and mending. A step is about one comparison in the search.
STEPS = 1_500_000
_STEPS_TO_PRICE = 60


@dataclass
class Work:
    left: int = STEPS
    #: False once any part of a search has been given up.
    proven: bool = True
    #: The steps that it began with.
    granted: int = field(init=False)

    def __post_init__(self) -> None:
        self.granted = self.left

    @property
    def spent(self) -> bool:
        """Ask this only when there is more to do: a yes is taken as giving up."""
        if self.left <= 0:
            self.proven = False
        return self.left <= 0

    def evaluate(self, army: ArmyList, catalogue: Catalogue) -> Report:
        report = evaluate(army, catalogue)
        self.left -= _STEPS_TO_PRICE * (1 + len(report.force.everything))
        return report
