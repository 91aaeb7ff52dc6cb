"""The limits that players may agree, and a platoon's quality and armour."""

from ..fields import Choice, Whole
from ..game import Preset

QUALITY_DICE = {"untrained": 4, "green": 6, "regular": 8, "veteran": 10, "elite": 12}
ARMOUR_DICE = {"battledress": 4, "partial-light": 6, "full-light": 8, "light-power": 10, "heavy-power": 12}

SETTINGS = (
    Whole("max_soldiers", "Most soldiers", blank="No limit", help="The game has no points, so agree a limit"),
    Whole("max_firepower", "Most firepower", blank="No limit"),
)
PLATOON_LIMITS = {"max_soldiers": 32, "max_firepower": 125}
PRESETS = (
    Preset("No limits", {"max_soldiers": None, "max_firepower": None}),
    Preset("Patrol: 16 soldiers, 60 firepower", {"max_soldiers": 16, "max_firepower": 60}),
    Preset("Platoon: 32 soldiers, 125 firepower", PLATOON_LIMITS),
)


def in_words(key: str) -> str:
    return key.replace("-", " ").capitalize()


def _graded(key: str, default: str, dice: dict[str, int]) -> Choice:
    choices = {each: f"{in_words(each)} (d{die})" for each, die in dice.items()}
    return Choice(key, key.title(), default, choices=choices, rule="Structure", only="It is set on the platoon.")


OPTIONS = (_graded("quality", "regular", QUALITY_DICE), _graded("armour", "partial-light", ARMOUR_DICE))
