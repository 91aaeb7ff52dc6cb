"""The scenarios that the game comes with, and the nations and years of their sides."""

from ..game import Preset
from ..scenarios import Scenario

PRESETS = (
    Preset("Open battle", {"points": 1000, "nations": (), "year": None}),
    Preset("France 1940: Allies", {"nations": ("France", "UK"), "year": 1940}),
    Preset("France 1940: Germany", {"nations": ("Germany",), "year": 1940}),
    Preset("Desert 1942: Axis", {"nations": ("Germany", "Italy"), "year": 1942}),
    Preset("Desert 1942: Allies", {"nations": ("UK", "USA"), "year": 1942}),
    Preset("Kursk 1943: USSR", {"nations": ("USSR",), "year": 1943}),
    Preset("Kursk 1943: Germany", {"nations": ("Germany",), "year": 1943}),
    Preset("Normandy 1944: Allies", {"nations": ("USA", "UK"), "year": 1944}),
    Preset("Normandy 1944: Germany", {"nations": ("Germany",), "year": 1944}),
)

_SET_UP = "The sides have equal points, and enter from opposite edges of the map. You need the G.E.V. rulebook."


def _battle(name: str, briefing: str) -> Scenario:
    """Its sides are the presets that are named after it."""
    sides = []
    for preset in PRESETS:
        battle, _, side = preset.name.partition(": ")
        if battle == name:
            sides.append(preset.as_side(side.lower(), side))
    return Scenario(
        key=name.lower().replace(" ", "-"),
        name=name,
        briefing=f"{briefing} {_SET_UP}",
        sides=tuple(sides),
        victory="Each side scores the points of what it destroys. The higher score wins, after the last turn or when "
        "one side has nothing left.",
        credit="Ours, and not play-tested.",
        turn_limit=12,
        won_on_score=True,
    )


SCENARIOS = (
    _battle(
        "France 1940",
        "May 1940. French and British armour turns to meet the panzers on their way to the Channel. "
        "Use farmland, with a few villages and woods.",
    ),
    _battle(
        "Desert 1942",
        "North Africa, 1942. Two armoured columns, each looking for the other's flank, meet in the open. "
        "Use bare ground, with hardly any cover.",
    ),
    _battle(
        "Kursk 1943",
        "July 1943. A Soviet tank corps counter-attacks into a German spearhead. "
        "Use open steppe, with a village and a stream.",
    ),
    _battle(
        "Normandy 1944",
        "Summer 1944. The Allies push inland from the beaches as German reserves come up. "
        "Use close country, thick with woods and villages.",
    ),
)
