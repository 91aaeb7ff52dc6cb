"""Carriers, landers, and who starts in orbit."""

from ..catalogue import Item
from ..fields import Values
from ..force import Piece
from .kinds import is_aircraft, is_unit, moves_in
from .options import attacking


def capacity(piece: Piece) -> int:
    return int(piece.item.stats.get("carries", 0))


def aboard(piece: Piece) -> int:
    return sum(child.entry.count for child in piece.children if is_unit(child.item))


def takes(holder: Piece, item: Item) -> bool:
    return capacity(holder) > 0 and (is_aircraft(item) if holder.item.stats["aircraft_only"] else is_unit(item))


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
