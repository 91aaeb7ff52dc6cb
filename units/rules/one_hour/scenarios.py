"""The scenarios that the game comes with."""

from ..scenarios import EITHER_SIDE, Scenario, ScenarioSide
from .options import PRESETS

_PRESETS = {preset.name: preset for preset in PRESETS}

SCENARIOS = (
    Scenario(
        key="meeting-engagement",
        name="Meeting engagement",
        briefing="Two columns on the march meet where neither expected a fight. Lay out the terrain together, roll for "
        "the choice of table edge, and enter from opposite edges. You need the One-Hour Wargames rulebook.",
        sides=(ScenarioSide("either", EITHER_SIDE, _PRESETS["Six units"].settings),),
        victory="Each side scores 1 for each enemy unit destroyed. The higher score wins, after the last turn or when "
        "one side has nothing left.",
        credit="Ours, and not play-tested.",
        turn_limit=15,
        won_on_score=True,
    ),
)
