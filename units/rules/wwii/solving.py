"""What the solver needs beyond the meters, whose only limit is the points."""

from ..catalogue import Catalogue, Item
from ..fields import Field
from ..report import Line
from ..solver.solving import Solving
from . import service


class WwiiSolving(Solving):
    usual_words = "armed units that can move"

    def budget_settings(self, catalogue: Catalogue) -> list[Field]:
        return [catalogue.settings["points"]]

    def usual(self, line: Line) -> bool:
        figures = line.figures
        return bool((figures["offense"] or figures.get("offense_vs_armour")) and figures["moves"] and figures["points"])

    def featured(self, line: Line) -> bool:
        """A jeep with a machine gun is no reason for a force."""
        return line.piece.item.kind == "infantry" or int(line.figures["offense"]) > 1

    def family(self, item: Item) -> str:
        return service.usual_spelling(item.stats.get("nation", ""))

    def families(self, item: Item) -> frozenset[str]:
        return frozenset(nation.lower() for nation in service.nations_of(item.stats))


SOLVING = WwiiSolving
