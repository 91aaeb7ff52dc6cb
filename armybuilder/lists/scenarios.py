"""The scenario that a list is built for.

Each version of a list names its side in a few letters, so that Undo takes a choice back. A scenario that the game does
not ship is kept whole on the list's own row, so that reading a list never takes another query.
"""

from dataclasses import dataclass, replace
from typing import Any

from django.urls import reverse

from units.rules import limits, scenarios
from units.rules.fields import Values
from units.rules.game import Game
from units.rules.scenarios import Scenario, ScenarioSide

#: What a version calls the side that is kept on its list's row.
KEPT = "kept"


@dataclass(frozen=True)
class LinkedScenario:
    scenario: Scenario
    #: The path of its page.
    url: str

    @classmethod
    def shipped(cls, game: Game, scenario: Scenario) -> "LinkedScenario":
        return cls(scenario, reverse("scenarios:scenario", args=[game.key, scenario.key]))

    @classmethod
    def read(cls, document: dict[str, Any]) -> "LinkedScenario":
        return cls(scenarios.read(document["scenario"]), document["url"])

    def write(self) -> dict[str, Any]:
        return {"scenario": scenarios.write(self.scenario), "url": self.url}


@dataclass(frozen=True)
class Assignment:
    """One side of a scenario, as a list's to field."""

    linked: LinkedScenario
    side: ScenarioSide

    @property
    def title(self) -> str:
        return self.linked.scenario.title_of(self.side)

    @property
    def list_name(self) -> str:
        """What a list is called until its player names it."""
        return self.title[: limits.NAME]

    def is_one_side_of(self, linked: LinkedScenario | None) -> bool:
        """Whether it is of this scenario, and is not a side that both players take."""
        return linked is not None and linked.url == self.linked.url and len(self.linked.scenario.sides) > 1

    def key_in(self, game: Game) -> str:
        """What a version of a list calls it."""
        scenario = self.linked.scenario
        return f"{scenario.key}/{self.side.key}" if scenario in game.scenarios else KEPT

    def write(self) -> dict[str, Any]:
        """For the list's row. The briefing stays on the scenario's page, and so do the other sides' units."""
        scenario = self.linked.scenario
        sides = tuple(side if side == self.side else replace(side, fixed=()) for side in scenario.sides)
        shortened = replace(self.linked, scenario=replace(scenario, briefing="", sides=sides))
        return shortened.write() | {"side": self.side.key}


def shipped_sides(game: Game) -> list[Assignment]:
    found = []
    for scenario in game.scenarios:
        linked = LinkedScenario.shipped(game, scenario)
        found += [Assignment(linked, side) for side in scenario.sides]
    return found


def kept_side(document: dict[str, Any] | None) -> Assignment | None:
    """What `Assignment.write` gave."""
    if document is None:
        return None
    linked = LinkedScenario.read(document)
    side = linked.scenario.side(document["side"])
    return Assignment(linked, side) if side else None


def shipped_side(game: Game, key: str, in_force: Values) -> Assignment | None:
    """A list whose settings have become those of the scenario's other side has changed sides."""
    scenario_key, _, side_key = key.partition("/")
    scenario = game.scenario(scenario_key)
    if scenario is None or (named := scenario.side(side_key)) is None:
        return None
    side = next((each for each in (named, *scenario.sides) if each.is_met_by(in_force)), named)
    return Assignment(LinkedScenario.shipped(game, scenario), side)
