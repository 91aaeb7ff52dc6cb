"""Who carries what, and who starts in orbit."""

from typing import NamedTuple

from ..catalogue import Item
from ..fields import Values
from ..force import Piece
from ..numbers import counted
from .kinds import is_aircraft, is_infantry, is_unit, lifts_infantry, moves_in
from .options import LIFT, attacking


class Load(NamedTuple):
    """What a sort of transport carries, in words."""

    one: str
    many: str
    #: As "carries only …" ends.
    only: str

    def of(self, number: int) -> str:
        return counted(number, self.one, self.many)


_INFANTRY = Load("infantry unit", "infantry units", "infantry")
_AIRCRAFT = Load("aircraft", "aircraft", "AeroFighters, AeroBombers and VTOL")
_UNITS = Load("unit", "units", "units")


def capacity(piece: Piece) -> int:
    """The hold that the catalogue gives it, as it does a Carrier or a lander."""
    return int(piece.item.stats.get("carries", 0))


def room(piece: Piece) -> int | None:
    """How many it holds, by the catalogue or by the `lift` setting. None is any number."""
    if not lifts_infantry(piece.item):
        return capacity(piece)
    lift: int | None = piece.settings.get(LIFT.key, LIFT.default)
    return lift


def is_transport(piece: Piece) -> bool:
    return room(piece) != 0


def load_of(piece: Piece) -> Load:
    if lifts_infantry(piece.item):
        return _INFANTRY
    return _AIRCRAFT if piece.item.stats.get("aircraft_only") else _UNITS


def passengers(piece: Piece) -> list[Piece]:
    """Those inside it that take up its room."""
    counts = is_infantry if lifts_infantry(piece.item) else is_unit
    return [child for child in piece.children if counts(child.item)]


def aboard(piece: Piece) -> int:
    return sum(child.entry.count for child in passengers(piece))


def takes(holder: Piece, item: Item) -> bool:
    if not is_transport(holder):
        return False
    if lifts_infantry(holder.item):
        return is_infantry(item)
    return is_aircraft(item) if holder.item.stats["aircraft_only"] else is_unit(item)


def starts_empty(piece: Piece) -> bool:
    """A lander's passengers hold nothing, and nor does a transport for infantry that starts in orbit."""
    return lander_of(piece) is not None or (lifts_infantry(piece.item) and in_orbit(piece))


def lander_of(piece: Piece) -> Piece | None:
    holder = piece.parent
    return holder if holder and holder.item.stats.get("jump_ship") and capacity(holder) else None


def in_orbit(piece: Piece) -> bool:
    """A lander's passengers start where it does, whatever their own option says."""
    lander = lander_of(piece)
    return in_orbit(lander) if lander else bool(piece.options.get("starts_in_orbit"))


def reaches_orbit(piece: Piece) -> bool:
    return bool(piece.item.stats.get("jump_ship") or piece.options.get("orbital_capability"))


def in_drop_pod(piece: Piece) -> bool:
    return in_orbit(piece) and not lander_of(piece) and not reaches_orbit(piece)


def orbit_barred(piece: Piece, settings: Values) -> str:
    """Why a unit outside a lander cannot start in orbit, or ""."""
    if reaches_orbit(piece):
        return ""
    other_way = "orbital capability" if "orbital_capability" in piece.options else "a place in an Orbital Lander"
    if not moves_in(piece.item, "ground") and not piece.item.stats.get("drop_pod"):
        return f"Drop pods take only VTOL and ground units, so it needs {other_way}."
    return "" if attacking(settings) else f"Only the attacker has drop pods, so it needs {other_way}."
