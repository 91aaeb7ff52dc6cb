"""The rules that each unit's card carries."""

from collections.abc import Iterator

from ..card import Trait
from ..catalogue import Item
from ..force import Piece
from . import transport
from .kinds import is_infantry, is_vtol, lifts_infantry, moves_in

STRIKE = Trait("Orbital attack", "One nuke on any hex of the map. It needs a jump-capable ship.", "Orbital missiles")
_NUKE = Trait("Nuke", "Used once, at the unit's own range: destroys everything in a hex.", "Nuclear weapons")
_DAMPER = Trait("Damper", "Stops one nuke aimed at its hex, and is used up.", "Damper field")
_ORBITAL = Trait("Orbital", "May move into orbit, and on a later turn come down in any hex.", "Orbital capability")
_POD = Trait("Drop pod", "Lands in any empty hex at initiative 1, and cannot tag that turn.", "Drop pods")
_IN_ORBIT = Trait("In orbit", "Begins the game off the map, in orbit.", "Drop pods")
_ARTILLERY = Trait("Artillery", "Either moves or fires in a turn.", "Type notes")
_INSTALLATION = Trait("Installation", "A hex has room for only one.", "Installations")
_COVER = Trait("Infantry", "In rough or treacherous terrain, a roll of 1-2 cancels each hit on it.", "Terrain")
_FLIES = Trait("Air unit", "May end its move in any hex.", "Move phase")
_RIDES = Trait(
    "Passenger", "Gets on or off Vehicles or a VTOL anywhere, and other aircraft only at an airfield.", "Transport"
)
_JUMPS = Trait(
    "Passenger",
    "Gets on or off Vehicles or a VTOL anywhere. Boards other aircraft at an airfield, and jumps out in any hex.",
    "Transport",
)


def of(piece: Piece) -> Iterator[Trait]:
    yield from _fighting(piece.item)
    yield from _moving(piece.item)
    if transport.is_transport(piece):
        yield _transport(piece)
    yield from _bought(piece)


def _fighting(item: Item) -> Iterator[Trait]:
    stats = item.stats
    if stats.get("anti_air"):
        yield Trait("Interceptor", f"+{stats['anti_air']} attack dice against air units.", "Type notes")
    if stats.get("space_only"):
        yield Trait("Space only", "Attacks nothing but space units in the orbital hex above.", "Type notes")
    if is_infantry(item):
        yield _COVER
    if item.kind == "artillery" and stats["move"]:
        yield _ARTILLERY


def _moving(item: Item) -> Iterator[Trait]:
    if item.kind in ("installation", "fort"):
        yield _INSTALLATION
    if item.kind in ("vehicle", "mech") and moves_in(item, "ground"):
        wades = " It may wade shallow water." if item.kind == "mech" else ""
        yield Trait("Going", f"Cannot enter treacherous terrain.{wades}", "Terrain")
    if item.kind == "air" and moves_in(item, "air"):
        yield _FLIES
    if is_infantry(item):
        yield _JUMPS if moves_in(item, "air") else _RIDES
    if item.stats.get("jump_ship"):
        yield Trait("Jump ship", "Can reach orbit, and lets the attacker use orbital missiles.", "Type notes")


def _transport(piece: Piece) -> Trait:
    room = transport.room(piece)
    load = transport.load_of(piece)
    carried = load.many if room is None else load.of(room)
    at_the_start = ", but starts the game empty" if transport.starts_empty(piece) else ""
    text = f"Carries {carried}{at_the_start}. {_boarding(piece.item)}"
    return Trait("Transport", text, "Transport")


def _boarding(item: Item) -> str:
    if not lifts_infantry(item):
        return "Getting on or off costs each 1 move point."
    if item.kind == "vehicle" or is_vtol(item):
        return "Loads and unloads in any hex, for 1 move point from each."
    return "Loads and unloads only at an airfield, for 1 move point from each. Jump Troops may jump out in any hex."


def _bought(piece: Piece) -> Iterator[Trait]:
    options = piece.options
    if options["nukes"]:
        yield _NUKE
    if options["dampers"]:
        yield _DAMPER
    if options.get("orbital_capability"):
        yield _ORBITAL
    if transport.in_drop_pod(piece):
        yield _POD
    elif transport.in_orbit(piece):
        yield _IN_ORBIT
