"""The size of an army, and the choices that design a unit."""

from dataclasses import replace

from ..fields import Choice, Count, Field, Whole
from ..game import Preset
from ..numbers import counted
from .design import ARMOUR, ARMOUR_POINT, MOVES, WEAPONS, move, roll

SETTINGS = (
    Whole("max_units", "Most units", 6, blank="No limit"),
    Whole("max_hit_points", "Most hit points", blank="No limit", help="For the whole army"),
    Whole("max_veterans", "Most veteran units", blank="No limit"),
)
PRESETS = tuple(Preset(f"{word} units", {"max_units": n}) for word, n in (("Six", 6), ("Four", 4), ("Three", 3)))

_MODELS = Count("models", "Models", 5, rule="Armour", only="It is for troops; a vehicle is one model.")
_ARMOUR = Choice(
    "armour",
    "Armour",
    "light",
    choices={key: f"{key.title()} ({counted(points, 'hit point')})" for key, points in ARMOUR.items()},
    help="Hit points of each model",
    rule="Armour",
    only="It is for troops; a vehicle has armour points.",
)
_ARMOUR_POINTS = Count(
    "armour_points",
    "Armour points",
    4,
    help=f"{ARMOUR_POINT} hit points each; a heavy tank has 6",
    rule="Armour",
    only="It is for vehicles and monsters.",
)
_EXPERIENCE = Choice(
    "experience",
    "Experience",
    "regular",
    choices={"regular": "Regular", "veteran": "Veteran"},
    help="Veterans may re-roll",
    rule="Experience",
)
_WEAPON = Choice(
    "weapon",
    "Weapon",
    "small-arms",
    choices={key: f"{each.name} ({roll(each.at_troops)} / {roll(each.at_others)})" for key, each in WEAPONS.items()},
    help="Go by its main weapons. Hits are at troops / at vehicles and monsters",
    rule="Weaponry",
)
_MOVEMENT = Choice(
    "movement", "Movement", "foot", choices={key: f"{key.title()} ({move(key)})" for key in MOVES}, rule="Movement"
)

OPTIONS = (_MODELS, _ARMOUR, _ARMOUR_POINTS, _WEAPON, _MOVEMENT, _EXPERIENCE)
BY_KIND: dict[str, tuple[Field, ...]] = {
    "troops": (_MODELS, _ARMOUR, _WEAPON, _MOVEMENT, _EXPERIENCE),
    "vehicle": (
        _ARMOUR_POINTS,
        replace(_WEAPON, default="heavy-weapons"),
        replace(_MOVEMENT, default="vehicle"),
        _EXPERIENCE,
    ),
}
