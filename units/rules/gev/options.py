"""The scenario's settings, and the options of units other than helicopters."""

from ..catalogue import Catalogue
from ..fields import Amount, Choice, Flag, Whole
from ..game import Preset
from ..numbers import counted

SETTINGS = (
    Amount("armour_units", "Armour units", 12, blank="No limit"),
    Whole("squads", "Squads", 20, blank="No allowance", help="Leave empty to pay for infantry in armour units"),
    Whole("heavy_weapon_points", "Heavy weapon points", blank="Earned", help="Leave empty to earn one per two squads"),
    Choice(
        "helicopter_rounding",
        "Helicopter prices",
        "exact",
        choices={"exact": "Exact", "half": "Up to a half", "whole": "Up to a whole"},
        help="How each helicopter's armour units are rounded",
    ),
    Flag("packs_pro_rata", "Price spare packs one by one", help="In place of whole armour units"),
)

PRESETS = (
    Preset("Mark III defence", {"armour_units": 12, "squads": 20}),
    Preset("Mark III attack", {"armour_units": 17, "squads": 0}),
    Preset("Mark V defence", {"armour_units": 20, "squads": 30}),
    Preset("Mark V attack", {"armour_units": 25, "squads": 0}),
    Preset("Open battle", {"squads": None}),
)

SAM = Flag(
    "sam",
    "SAM",
    help="Fires at helicopters at full strength: + 0.5 AU, + 3 VP",
    rule="H.0411",
    only="It is for vehicles with range 4 to 6 and an attack of at least half their range.",
)


def heavy_weapon(catalogue: Catalogue) -> Choice:
    weapons = catalogue.of_kind("heavy-weapon")
    choices = {"none": "None"}
    for weapon in weapons:
        choices[weapon.key] = f"{weapon.name} ({counted(weapon.stats['points'], 'point')})"
    retired = frozenset(weapon.key for weapon in weapons if weapon.retired or weapon.cap == 0)
    return Choice(
        "heavy_weapon",
        "Heavy weapon",
        "none",
        choices=choices,
        retired=retired,
        rule="I.02",
        only="It is for infantry.",
    )
