"""The scenarios that the game comes with."""

from ..scenarios import Scenario
from .options import PRESETS

_PRESETS = {preset.name: preset for preset in PRESETS}

SCENARIOS = (
    Scenario(
        key="basic",
        name="Basic Scenario",
        briefing="A richer attacker has to wipe out a dug-in defender before time runs out. The two armies start at "
        "opposite ends of the map. Ground units make up half of each army or more. Fortifications are for the "
        "defender alone, and drop pods and orbital missiles for the attacker.",
        sides=(
            _PRESETS["Basic scenario: attacker"].as_side("attacker", "Attacker"),
            _PRESETS["Basic scenario: defender"].as_side("defender", "Defender"),
        ),
        victory="Destroy every enemy unit. If neither side has done so after 20 turns, the defender wins.",
        credit="From Ground War 3000, in our words. Our copy names no author.",
        turn_limit=20,
    ),
)
