"""The scenario's settings, and what may be bought for a unit."""

from ..fields import Amount, Choice, Count, Flag, Values, Whole
from ..game import Preset
from ..numbers import Exact

BUDGETS = {"defender": 200, "attacker": 250}
NUKE_COST, DAMPER_COST, ORBITAL_COST = 20, 10, 6

LIFT = Whole(
    "lift",
    "Infantry per transport",
    1,
    blank="No limit",
    help="Units in each aircraft, VTOL or Vehicles",
)
SETTINGS = (
    Choice("side", "Side", "defender", choices={"defender": "Defender", "attacker": "Attacker"}),
    Amount("creds", "Creds", blank="By side", help="Leave empty for 200 as defender, or 250 as attacker"),
    Whole("min_units", "Fewest units", 20, blank="No minimum"),
    Whole(
        "max_fortifications",
        "Most fortifications",
        10,
        blank="No limit",
        help="For the defender: the attacker has none",
    ),
    Whole("max_nukes", "Most nukes", blank="No limit", help="Each orbital missile counts as one"),
    LIFT,
)

_BASIC = {"creds": None, "min_units": 20, "max_fortifications": 10, "lift": LIFT.default}
PRESETS = (
    Preset("Basic scenario: defender", {"side": "defender", **_BASIC}),
    Preset("Basic scenario: attacker", {"side": "attacker", **_BASIC}),
    Preset("No nukes", {"max_nukes": 0}),
    Preset("Any nukes", {"max_nukes": None}),
)
SIDES = (Preset("Attackers", {"side": "attacker"}), Preset("Defenders", {"side": "defender"}))

_ONLY = "An orbital missile takes no options."
NUKES = Count("nukes", "Nukes", help=f"{NUKE_COST} creds each", rule="Nuclear weapons", only=_ONLY)
DAMPERS = Count(
    "dampers", "Dampers", help=f"{DAMPER_COST} creds each; absorbs one nuke", rule="Damper field", only=_ONLY
)
ORBITAL_CAPABILITY = Flag(
    "orbital_capability",
    "Orbital capability",
    help=f"{ORBITAL_COST} creds; may leave for orbit and return to any hex",
    rule="Orbital capability",
    only="It is for Aeromechs, VTOL, AeroFighters and AeroBombers.",
)
STARTS_IN_ORBIT = Flag(
    "starts_in_orbit",
    "Starts in orbit",
    help="In a drop pod, or under its own power; adds 20% to its basic cost",
    rule="Drop pods",
    only=_ONLY,
)
OPTIONS = (NUKES, DAMPERS, ORBITAL_CAPABILITY, STARTS_IN_ORBIT)


def attacking(settings: Values) -> bool:
    return bool(settings["side"] == "attacker")


def budget(settings: Values) -> Exact:
    given: Exact | None = settings["creds"]
    return BUDGETS[settings["side"]] if given is None else given
