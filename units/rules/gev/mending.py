"""What a repair must know of helicopters: they need weapons and fuel, and spare room is filled with fuel."""

from collections.abc import Iterator

from ..catalogue import Catalogue
from ..fields import Values
from ..force import Piece
from ..numbers import Exact
from ..solver.mending import Mending
from .helicopter import HULLS, MAX_DEFENCE, SQUAD_SPACES, WEAPONS, Helicopter

#: Air time beyond this many movement phases is not missed.
_AMPLE_AIR_TIME = 18
#: A design that is cut down to its hull keeps this much, if it had it.
_LEAST_AIR_TIME = 9


class GevMending(Mending):
    useless_codes = ("unused-packs",)

    def strengths(self, piece: Piece, catalogue: Catalogue) -> tuple[Exact, ...]:
        """A helicopter's firepower, its kinds of weapon, its air time and its room for squads."""
        if piece.item.kind != "helicopter":
            return ()
        design = Helicopter(piece.options)
        attack = sum(weapon.attack * number for weapon, number in design.weapons)
        return attack, len(design.weapons), min(design.air_time, _AMPLE_AIR_TIME), piece.options["squad_spaces"]

    def refits(self, piece: Piece) -> Iterator[Values]:
        if piece.item.kind != "helicopter":
            return
        design = Helicopter(piece.options)
        if design.spaces > design.hull:
            yield from ({"size": size} for size, hull in HULLS.items() if hull > design.hull)
            yield {key: value for key, value in _cut_down(design).items() if value != piece.options[key]}

    def settled(self, piece: Piece, values: Values) -> Values:
        """A full hull stays full, and a smaller one takes only the fuel that fits."""
        if piece.item.kind != "helicopter" or "fuel" in values:
            return values
        was, now = Helicopter(piece.options), Helicopter({**piece.options, **values})
        spare = now.hull - now.spaces
        fills_up = spare > 0 and was.spaces >= was.hull
        spills = spare < 0 and now.hull < was.hull
        return {**values, "fuel": max(0, piece.options["fuel"] + spare)} if fills_up or spills else values


def _cut_down(design: Helicopter) -> Values:
    """Take one at a time from whatever fills the most of the hull, but leave it a weapon and the fuel to fly."""
    hull = design.hull
    sizes = {weapon.option: weapon.spaces for weapon in WEAPONS}
    sizes |= {"squad_spaces": SQUAD_SPACES, "defence": hull // 10, "fuel": 1}
    counts = {key: min(design.options[key], hull) for key in sizes}
    counts["defence"] = min(counts["defence"], MAX_DEFENCE)

    def can_spare(key: str) -> bool:
        if key == "fuel":
            return Helicopter({**design.options, key: counts[key] - 1}).air_time >= _LEAST_AIR_TIME
        is_last_weapon = key not in ("squad_spaces", "defence") and sum(counts[each.option] for each in WEAPONS) == 1
        return counts[key] > 0 and not is_last_weapon

    while (spare := hull - sum(sizes[key] * counts[key] for key in sizes)) < 0:
        # The last of a thing goes only when nothing else is left to thin.
        bulkiest = max(filter(can_spare, sizes), key=lambda key: (counts[key] > 1, sizes[key] * counts[key]))
        counts[bulkiest] -= 1
    return {**counts, "fuel": counts["fuel"] + spare}


MENDING = GevMending
