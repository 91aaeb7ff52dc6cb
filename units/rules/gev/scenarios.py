"""The scenarios that the game comes with."""

from ..scenarios import EITHER_SIDE, Scenario
from ..tree import Entry
from .options import PRESETS

_PRESETS = {preset.name: preset for preset in PRESETS}


def _ogre_attack(mark: str, ogre: str, briefing: str) -> Scenario:
    return Scenario(
        key=f"mark-{mark.lower()}-attack",
        name=f"Mark {mark} attack",
        briefing=briefing,
        sides=(
            _PRESETS[f"Mark {mark} attack"].as_side("ogre", "Ogre", fixed=(Entry(ogre),), complete=True),
            _PRESETS[f"Mark {mark} defence"].as_side("defence", "Defence", fixed=(Entry("command-post"),)),
        ),
        victory="By what becomes of the Command Post and the Ogre, and not by the score. "
        "The Ogre rulebook gives the victory conditions.",
        credit="By Steve Jackson, from Ogre. The briefing is ours, and the limits come from fan sources.",
    )


SCENARIOS = (
    _ogre_attack(
        "III",
        "ogre-mk-3",
        "One cybertank is coming for a Command Post. The defence chooses the armour and infantry that must stop it. "
        "Take the map and the set-up from the Ogre rulebook.",
    ),
    _ogre_attack(
        "V",
        "ogre-mk-5",
        "A far heavier cybertank is coming for the Command Post, and a larger garrison stands in its way. "
        "Take the map and the set-up from the Ogre rulebook.",
    ),
    Scenario(
        key="open-battle",
        name="Open battle",
        briefing="Two forces of equal cost meet, with nothing to guard. Infantry is paid for in armour units. "
        "Agree on a map, and enter from opposite edges. You need the G.E.V. rulebook.",
        sides=(_PRESETS["Open battle"].as_side("either", EITHER_SIDE),),
        victory="Each side scores the victory points of what it destroys. The higher score wins, after the last turn "
        "or when one side has nothing left.",
        credit="Ours, and not play-tested.",
        turn_limit=12,
        won_on_score=True,
    ),
)
