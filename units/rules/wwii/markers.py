"""The markers of the lost GEV_WWII.GIF (rule 3), in the numbers that a force can use."""

from collections import Counter

from ..force import Force
from .cards import SQUADS_TO_A_STAND
from .vehicle import fielded

TWO_LEFT, ONE_LEFT, SINGLE_SHOT = ("2", "squads left"), ("1", "squad left"), ("Single", "Shot")


def needed(force: Force) -> Counter[tuple[str, str]]:
    """How many of each sign and caption. Squads of one entry, in one carrier, share stands."""
    markers = Counter({TWO_LEFT: 0, ONE_LEFT: 0, SINGLE_SHOT: 0})
    for piece in force.pieces:
        if piece.item.kind == "infantry":
            whole, odd = divmod(piece.entry.count, SQUADS_TO_A_STAND)
            groups = piece.copies // piece.entry.count
            markers[TWO_LEFT] += groups * (whole + (odd == 2))
            markers[ONE_LEFT] += groups * (whole + (odd > 0))
            once = piece.item.stats["one_shot"]
        else:
            rated = fielded(piece, force.catalogue)
            once = (rated.gun_class == "rocket") + rated.headquarters
        markers[SINGLE_SHOT] += piece.copies * once
    return +markers
