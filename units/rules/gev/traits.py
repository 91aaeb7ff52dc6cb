"""The special rules that a unit's card carries."""

from collections.abc import Iterator

from ..card import Trait
from ..force import Piece
from .helicopter import Helicopter

_SAM = Trait("SAM", "Fires at helicopters at full strength.", "H.0411")
_HARD_TO_HIT = Trait("Hard to hit", "Fire is halved, except SAM, Ogre missiles and lasers.", "H.041")
_FLIGHT = Trait("Flight", "A hex costs 1. A town costs 2, and doubles its defence.", "H.03")
_TARGETS = Trait("Targets", "Four a turn at most. Fires first when it overruns forest, swamp or town.", "H.042, H.043")
_FRAGILE = Trait("No defence", "Any attack destroys it.", "H.0122")
_DAMAGE = Trait("Damage", "A D slows it, and may crash it.", "H.0413")
_PASSENGERS = Trait(
    "Passengers",
    "Board at any time, but ride one helicopter a turn, and get off only as its first move ends. They cannot fire, "
    "and are lost with it.",
    "H.0124",
)
# These two are worded to read alike on the card of a helicopter, a base or a cruise missile's carrier.
_AT_A_BASE = Trait(
    "At a base",
    "Helicopters cannot fire or be hit. They and spares are lost with it.",
    "H.023",
)
_CRUISE_MISSILES = Trait(
    "Cruise missiles",
    "Helicopters are hit as GEVs. Their heavy missiles intercept as Ogre missiles.",
    "H.0414",
)
_POST_IN_OVERRUN = Trait("Overrun fire", "Attacks at 1, and only in an overrun.", "Overruns")
_BUILDING = Trait("Building", "Attacks on it follow the rulebook.", "Lasers")
_LASER_FIRE = Trait("Laser fire", "Fires at helicopters at full strength.", "H.041")
_LINE_OF_FIRE = Trait("Line of fire", "Town, forest, swamp and rubble block it.", "H.0412")
_TOWER = Trait("Tower", "Cannot fire into town, forest, swamp or rubble.", "H.0412")

#: What the house rules say of their own vehicles, by key.
_NEW_VEHICLES = {
    "scout-tank": Trait("Scout", "Finds the enemy and raids over ground too rough for GEVs.", "N.011"),
    "heavy-missile-tank": Trait("Fire support", "A Missile Tank with more missiles and armour.", "N.012"),
    "main-battle-gev": Trait("Crosses water", "Hits as hard as a Heavy Tank, and can cross rivers and lakes.", "N.013"),
    "micv": Trait(
        "Riders",
        "The first squad listed is the one on top (our ruling). Those inside are lost only if the MICV is.",
        "N.014",
    ),
}


def of_vehicle(piece: Piece) -> Iterator[Trait]:
    """Command posts and helicopter bases count as vehicles here."""
    item = piece.item
    if item.key in _NEW_VEHICLES:
        yield _NEW_VEHICLES[item.key]
    if piece.options.get("sam"):
        yield _SAM
    if item.kind == "base" or item.stats.get("cruise_missiles"):
        yield _AT_A_BASE
        yield _CRUISE_MISSILES
    if item.kind in ("post", "base") and not item.stats["attack"]:
        yield _POST_IN_OVERRUN


def of_laser(piece: Piece) -> Iterator[Trait]:
    yield _LASER_FIRE
    yield _TOWER if piece.item.stats["tower"] else _LINE_OF_FIRE
    yield _BUILDING


def of_helicopter(helicopter: Helicopter) -> Iterator[Trait]:
    yield _HARD_TO_HIT
    yield _FLIGHT
    if helicopter.weapons:
        yield _TARGETS
    yield _DAMAGE if helicopter.defence else _FRAGILE
    if helicopter.options["squad_spaces"]:
        yield _PASSENGERS
    yield _AT_A_BASE
    yield _CRUISE_MISSILES
