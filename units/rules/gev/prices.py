"""What each unit costs, with the working."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from ..catalogue import Item
from ..force import Force, Piece
from ..game import Charge
from ..numbers import Exact, about, counted, shown
from .helicopter import Helicopter

_ROUNDING = {"half": Fraction(1, 2), "whole": Fraction(1)}
_SAM = Charge("SAM", {"armour_units": Fraction(1, 2), "victory_points": 3}, rule="H.0411")


def charges(piece: Piece, force: Force) -> Iterator[Charge]:
    item, stats = piece.item, piece.item.stats
    if item.kind == "helicopter":
        yield helicopter_charge(piece, force)
    elif item.kind == "pack":
        yield _pack(item, force)
    elif item.kind == "infantry":
        yield from _squad(piece, force)
    else:
        amounts = {"armour_units": stats["armour_units"], "victory_points": stats["victory_points"]}
        yield Charge(item.name, amounts, rule=item.source)
        if piece.options.get("sam"):
            yield _SAM


def heavy_weapon_of(piece: Piece, force: Force) -> Item | None:
    key = piece.options.get("heavy_weapon", "none")
    item = force.catalogue.items.get(key)
    return item if item and key != "none" and item.kind == "heavy-weapon" else None


def squads_fielded(force: Force) -> int:
    """A specialist squad counts as one here, though it uses two of the allowance."""
    return force.number(lambda piece: piece.item.kind == "infantry")


def heavy_weapon_allowance(force: Force) -> int:
    """I.04: one point for every two squads, unless the scenario gives a number."""
    given: int | None = force.settings["heavy_weapon_points"]
    return squads_fielded(force) // 2 if given is None else given


def helicopter_charge(piece: Piece, force: Force) -> Charge:
    return _helicopter(tuple(piece.options.items()), force.settings["helicopter_rounding"])


def pooled_packs(force: Force) -> Exact:
    """The armour units that the spare packs come to before rounding; 0 if each is priced by itself."""
    if force.settings["packs_pro_rata"]:
        return 0
    return sum(Fraction(piece.copies, piece.item.stats["per_armour_unit"]) for piece in force.of_kind("pack"))


def shared_charges(force: Force) -> Iterator[Charge]:
    if exact := pooled_packs(force):
        terms = " + ".join(f"{pack.copies} ÷ {pack.item.stats['per_armour_unit']}" for pack in force.of_kind("pack"))
        paid = math.ceil(exact)
        working = f"{terms} = {shown(exact)} AU" + (f", rounded up to {paid}" if paid != exact else "")
        yield Charge("Spare missile packs", {"armour_units": paid}, working, "H.022")


def _squad(piece: Piece, force: Force) -> Iterator[Charge]:
    item, stats = piece.item, piece.item.stats
    amounts = {"squads": stats["squads"], "victory_points": stats["victory_points"]}
    if force.settings["squads"] is None:
        amounts["armour_units"] = stats["armour_units"]
        yield Charge(item.name, amounts, "With no squad allowance, infantry is paid in armour units", item.source)
    else:
        yield Charge(item.name, amounts, "Paid from the squad allowance", item.source)
    if weapon := heavy_weapon_of(piece, force):
        yield Charge(weapon.name, {"heavy_weapon_points": weapon.stats["points"]}, rule="I.04")


def _pack(item: Item, force: Force) -> Charge:
    each = item.stats["per_armour_unit"]
    rate = f"One armour unit buys {counted(each, 'pack')}"
    if force.settings["packs_pro_rata"]:
        return Charge(item.name, {"armour_units": Fraction(1, each)}, rate, "H.022")
    return Charge(item.name, {}, f"{rate}. The force pays for all its packs together, rounded up once", "H.022")


@lru_cache(maxsize=1024)
def _helicopter(options: tuple[tuple[str, object], ...], rounding: str) -> Charge:
    helicopter, step = Helicopter(dict(options)), _ROUNDING.get(rounding)
    points = helicopter.victory_points
    exact = points / 6
    paid = math.ceil(exact / step) * step if step else exact
    steps = [
        *(f"{what.capitalize()}: {cost}" for what, cost in helicopter.costs),
        f"Payload cost: {helicopter.payload_cost}",
        f"({helicopter.hull} × {sum(helicopter.moves)} + {helicopter.payload_cost}) ÷ 5.5 = {about(points, 'VP')}",
        f"÷ 6 = {about(exact, 'AU')}" + (f", rounded up to {shown(paid)}" if paid != exact else ""),
    ]
    return Charge(
        "Hull × speed, and payload", {"armour_units": paid, "victory_points": points}, "\n".join(steps), "H.013"
    )
