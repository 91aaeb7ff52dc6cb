"""The sorts of item in the catalogue, and how they nest."""

from typing import NamedTuple

from ..catalogue import Item, Kind
from ..fields import Choice, Count, Text
from ..force import Piece

DICE = (4, 6, 8, 10, 12)


class Level(NamedTuple):
    """What a formation is made of."""

    holds: str
    least: int
    most: int | None


LEVELS = {"platoon": Level("squad", 1, None), "squad": Level("base", 2, 5), "base": Level("soldier", 1, 5)}
#: The level that each one belongs in. The catalogue's own formations have their level as their key.
HOMES = {level.holds: key for key, level in LEVELS.items()}

_WEAPON = (
    Count("firepower", "Firepower", 1, least=1),
    Choice("impact", "Impact", "d8", choices={f"d{die}": f"d{die}" for die in DICE}),
    Text("short_name", "Short name", most=20),
)
_FORMATION = (Choice("level", "Level", "squad", choices={key: key.title() for key in LEVELS}),)
KINDS = (
    Kind("formation", "Formations", _FORMATION, has_model=False),
    Kind("rifle", "Riflemen", _WEAPON),
    Kind("support", "Support gunners", _WEAPON),
)


def level_of(item: Item) -> str:
    """platoon, squad, base or soldier; "" for what the catalogue lacks."""
    return "soldier" if "firepower" in item.stats else str(item.stats.get("level", ""))


def members(piece: Piece) -> int:
    """How many of the right sort a formation holds."""
    holds = LEVELS[level_of(piece.item)].holds
    return sum(child.entry.count for child in piece.children if level_of(child.item) == holds)


def platoon_of(piece: Piece) -> Piece | None:
    if level_of(piece.item) == "platoon":
        return piece
    return platoon_of(piece.parent) if piece.parent else None
