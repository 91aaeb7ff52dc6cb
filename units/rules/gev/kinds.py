"""The sorts of item in the catalogue, and their stats."""

from ..catalogue import Item, Kind
from ..fields import Amount, Choice, Count, Flag

MODES = {
    "heavy": "Heavy tracked",
    "light": "Light tracked",
    "gev": "Hover",
    "wheeled": "Wheeled",
    "ogre": "Ogre",
    "infantry": "Infantry",
    "none": "Immobile",
}

_ATTACK = (Count("attack", "Attack"), Count("range", "Range"))
_PRICE = (Amount("armour_units", "Armour units", 0), Amount("victory_points", "Victory points", 0))
_UNIT = (
    *_PRICE,
    *_ATTACK,
    Count("guns", "Guns", 1),
    Count("defence", "Defence"),
    Count("move", "Move"),
    Count("second_move", "Second move"),
    Choice("mode", "Moves as", "none", choices=MODES),
)
_VEHICLE = (
    *_UNIT,
    Count("antipersonnel", "Antipersonnel guns"),
    Count("cruise_missiles", "Cruise missiles"),
    Count("carries", "Squads carried"),
    Flag("sam", "May take SAM"),
)
_INFANTRY = (
    *_UNIT,
    Count("squads", "Squad allowance used", 1),
    Count("shot_attack", "Attack of its one shot"),
    Count("shot_range", "Range of its one shot"),
)
_OGRE = (
    *_PRICE,
    Count("main_batteries", "Main batteries"),
    Count("secondary_batteries", "Secondary batteries"),
    Count("antipersonnel", "Antipersonnel guns"),
    Count("missiles", "Missiles"),
    Count("missile_racks", "Missile racks"),
    Count("internal_missiles", "Internal missiles"),
    Count("treads", "Treads"),
    Count("move", "Move"),
)
_LASER = (
    *_PRICE,
    *_ATTACK,
    Count("guns", "Guns", 1),
    Count("structure", "Structure points", 20, least=1),
    Flag("tower", "Tower", help="Cannot fire into town, forest, swamp or rubble"),
)
_PACK = (
    Choice("missile", "Missile", "light_missiles", choices={"light_missiles": "light", "heavy_missiles": "heavy"}),
    Count("per_armour_unit", "Packs for one armour unit", 16, least=1),
)
_HEAVY_WEAPON = (Count("points", "Heavy weapon points"), *_ATTACK, Flag("doubles_in_overrun", "Doubles in an overrun"))

KINDS = (
    Kind("vehicle", "Armour", _VEHICLE),
    Kind("infantry", "Infantry", _INFANTRY),
    Kind("helicopter", "Helicopters"),
    Kind("base", "Helicopter bases", _UNIT),
    Kind("pack", "Spare missile packs", _PACK, has_model=False),
    Kind("ogre", "Ogres", _OGRE),
    Kind("post", "Command posts", _UNIT),
    Kind("laser", "Lasers", _LASER),
    Kind("heavy-weapon", "Infantry heavy weapons", _HEAVY_WEAPON, fielded=False),
)

#: Each Ogre weapon's stat, name, attack, range and defence. A rack fires the internal missiles.
OGRE_WEAPONS = (
    ("main_batteries", "Main battery", 4, 3, 4),
    ("secondary_batteries", "Secondary battery", 3, 2, 3),
    ("missiles", "Missile", 6, 5, 3),
    ("missile_racks", "Missile rack", 6, 5, 4),
    ("antipersonnel", "Antipersonnel gun", 1, 1, 1),
)
#: Each Ogre weapon's key, as a target and as a track, by its stat.
OGRE_PARTS = {
    "main_batteries": "main",
    "secondary_batteries": "secondary",
    "missiles": "missile",
    "missile_racks": "rack",
    "antipersonnel": "antipersonnel",
}


def is_truck(item: Item) -> bool:
    """A carrier that has no gun and no price."""
    if item.kind != "vehicle":
        return False
    stats = item.stats
    return bool(stats["carries"]) and not stats["attack"] and not stats["armour_units"]


def is_given(item: Item) -> bool:
    """Whether it comes with a scenario, and is not bought."""
    return item.kind in ("post", "laser") or is_truck(item)
