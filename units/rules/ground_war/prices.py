"""What each unit costs, with the working."""

from collections.abc import Iterator
from fractions import Fraction

from ..force import Force, Piece
from ..game import Charge
from ..numbers import shown, simplest
from . import options, transport
from .kinds import is_unit, moves_in

_BOUGHT = ((options.NUKES, options.NUKE_COST), (options.DAMPERS, options.DAMPER_COST))


def charges(piece: Piece) -> Iterator[Charge]:
    item, cost = piece.item, piece.item.stats["cost"]
    if not is_unit(item):
        yield Charge(item.name, {"creds": cost}, "Our ruling: priced as a nuke, and not a unit", "Orbital missiles")
        return
    yield Charge(
        item.name, {"creds": cost, "units": 1, "ground_units": int(moves_in(item, "ground"))}, "", "Unit types"
    )
    for option, each in _BOUGHT:
        if number := piece.options[option.key]:
            yield Charge(option.label, {"creds": number * each}, f"{number} × {each} = {number * each}", option.rule)
    if piece.options.get("orbital_capability"):
        yield Charge("Orbital capability", {"creds": options.ORBITAL_COST}, rule="Orbital capability")
    if transport.in_orbit(piece):
        extra = simplest(Fraction(cost, 5))
        label = "Starts in orbit with its lander" if transport.lander_of(piece) else "Starts in orbit"
        yield Charge(label, {"creds": extra}, f"20% of the table cost: {shown(cost)} ÷ 5 = {shown(extra)}", "Drop pods")


def nukes(force: Force) -> int:
    """Orbital missiles count."""
    return sum(piece.copies * (piece.options["nukes"] if is_unit(piece.item) else 1) for piece in force.pieces)


def forts(force: Force) -> int:
    return force.number(lambda piece: piece.item.kind == "fort")


def ground_units_needed(force: Force) -> int:
    """Half of all units, rounded up."""
    return -(-force.totals["units"] // 2)
