"""The scenario's settings, and the options of units other than helicopters."""

from ..catalogue import Catalogue
from ..fields import Amount, Choice, Flag, Whole
from ..game import Preset
from ..numbers import counted

SETTINGS = (
    Amount("armour_units", "Armour units", 12, blank="No limit"),
    Whole("squads", "Squads", 20, blank="No allowance", help="Leave empty to pay for infantry in armour units"),
    Whole(
        "heavy_weapon_points",
        "Heavy weapon points",
        blank="Earned",
        help="Leave empty to earn one for every two squads",
    ),
    Choice(
        "helicopter_rounding",
        "Helicopter prices",
        "exact",
        choices={"exact": "Exact", "half": "Round up to a half", "whole": "Round up to a whole"},
        help="In armour units, for each helicopter",
    ),
    Flag("packs_pro_rata", "Price spare packs one by one", help="Otherwise they are bought by the whole armour unit"),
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
    help="Surface-to-air missiles: fires at helicopters at full strength, for half an armour unit",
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
