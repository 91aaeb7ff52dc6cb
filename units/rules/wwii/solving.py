"""What the solver needs beyond the meters, whose only limit is the points."""

from ..catalogue import Catalogue, Item
from ..fields import Field
from ..report import Line
from ..solver.solving import Solving


class WwiiSolving(Solving):
    usual_words = "armed units that can move"

    def budget_settings(self, catalogue: Catalogue) -> list[Field]:
        return [catalogue.settings["points"]]

    def usual(self, line: Line) -> bool:
        figures = line.figures
        return bool((figures["offense"] or figures.get("offense_vs_armour")) and figures["moves"] and figures["points"])

    def featured(self, line: Line) -> bool:
        """A jeep with a machine gun is no reason for a force, and each antitank rocket suits only some nations."""
        item = line.piece.item
        return item.stats["class"] != "antitank rocket" if item.kind == "infantry" else int(line.figures["offense"]) > 1

    def family(self, item: Item) -> str:
        return str(item.stats.get("nation", ""))


SOLVING = WwiiSolving
