"""The scenarios that the game comes with."""

from ..scenarios import EITHER_SIDE, Scenario, ScenarioSide
from .options import PLATOON_LIMITS

SCENARIOS = (
    Scenario(
        key="meeting-engagement",
        name="Meeting engagement",
        briefing="Two platoons, each sent to scout the same ground, run into each other. Lay out the terrain together, "
        "roll for the choice of table edge, and enter from opposite edges. Quality and armour cost nothing, so agree "
        "on them first. You need the Stargrunt II rulebook.",
        sides=(ScenarioSide("either", EITHER_SIDE, PLATOON_LIMITS),),
        victory="Each side scores 1 for each enemy soldier lost. The higher score wins, after the last turn or when "
        "one side has nobody left.",
        credit="Ours, and not play-tested.",
        turn_limit=8,
        won_on_score=True,
    ),
)
