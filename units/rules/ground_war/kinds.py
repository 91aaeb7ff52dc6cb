"""The sorts of item in the catalogue, and their stats."""

from ..catalogue import Item, Kind
from ..fields import Amount, Choice, Count, Flag

MEDIA = {
    medium.lower(): medium for medium in ("Ground", "Ground/Air", "Ground/Water", "Air", "Air/Space", "Water", "Space")
}

_COST = Amount("cost", "Creds", 0)
_UNIT = (
    _COST,
    Count("move", "Move"),
    Count("hits", "Hits", 1, least=1),
    Count("attack", "Attack"),
    Count("range", "Range"),
    Choice("medium", "Medium", "ground", choices=MEDIA),
)
_ORBITAL = Flag("orbital_option", "May buy orbital capability")
_HOLD = (Count("carries", "Units carried"), Flag("aircraft_only", "Carries aircraft only"))
_AIR = (
    *_UNIT,
    *_HOLD,
    _ORBITAL,
    Count("anti_air", "Extra dice against air units"),
    Flag("drop_pod", "Fits a drop pod"),
    Flag("jump_ship", "Jump-capable ship"),
)

KINDS = (
    Kind("infantry", "Infantry", _UNIT),
    Kind("vehicle", "Vehicles", _UNIT),
    Kind("mech", "Mechs", (*_UNIT, _ORBITAL)),
    Kind("artillery", "Artillery", _UNIT),
    Kind("air", "Air and space", _AIR),
    Kind("ship", "Ships", (*_UNIT, *_HOLD)),
    Kind("fort", "Fortifications", _UNIT),
    Kind("installation", "Installations", (*_UNIT, Flag("space_only", "Attacks space units only"))),
    Kind("missile", "Orbital attacks", (_COST,), has_model=False),
)


def is_unit(item: Item) -> bool:
    """An orbital missile is bought like a unit, but is not one."""
    return "medium" in item.stats


def moves_in(item: Item, medium: str) -> bool:
    return medium in item.stats.get("medium", "").split("/")


def is_aircraft(item: Item) -> bool:
    """What a carrier takes: a unit that flies and does nothing else."""
    return item.stats.get("medium") == "air"


def is_vtol(item: Item) -> bool:
    """Of the aircraft, only a VTOL fits a drop pod."""
    return is_aircraft(item) and bool(item.stats.get("drop_pod"))


def is_infantry(item: Item) -> bool:
    return item.kind == "infantry"


def lifts_infantry(item: Item) -> bool:
    """Aircraft with no hold of their own, and Vehicles. A club's own unarmed vehicle is a transport as they are."""
    stats = item.stats
    if item.kind == "vehicle":
        return item.key == "vehicles" or (stats["move"] > 0 and not stats["attack"])
    return item.kind == "air" and is_aircraft(item) and not stats["carries"] and not stats["jump_ship"]
