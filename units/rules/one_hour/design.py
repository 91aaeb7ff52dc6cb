"""What a unit is designed from, and what that makes of it."""

from dataclasses import dataclass
from typing import NamedTuple

from ..force import Piece

MAX_HIT_POINTS = 20
ARMOUR = {"light": 1, "medium": 2, "heavy": 3}
ARMOUR_POINT = 3
#: A unit moves this many inches, and the roll of an average die (2, 3, 3, 4, 4, 5).
MOVES = {"foot": 3, "vehicle": 6, "fast": 9, "skimmer": 15, "flyer": 20}


class Weapon(NamedTuple):
    name: str
    at_troops: int
    at_others: int
    #: In inches; None is unlimited.
    range: int | None
    hits_flyers: bool

    @property
    def reach(self) -> str:
        return f"{self.range}″" if self.range else "Unlimited"


WEAPONS = {
    "assault": Weapon("Assault", 2, -2, 6, hits_flyers=False),
    "heavy-assault": Weapon("Heavy assault", 2, 0, 6, hits_flyers=False),
    "small-arms": Weapon("Small arms", 0, -2, 18, hits_flyers=True),
    "tactical": Weapon("Tactical", 0, 0, 18, hits_flyers=True),
    "heavy-weapons": Weapon("Heavy weapons", -2, 2, 18, hits_flyers=True),
    "support-weapons": Weapon("Support weapons", 2, 0, 18, hits_flyers=True),
    "ordnance": Weapon("Ordnance", 2, -2, None, hits_flyers=False),
}


def roll(modifier: int) -> str:
    return f"D6{modifier:+}".replace("-", "−") if modifier else "D6"


def move(movement: str) -> str:
    return f"{MOVES[movement] + 2}–{MOVES[movement] + 5}″"


@dataclass(frozen=True, slots=True)
class Unit:
    troops: bool
    #: Models, or a vehicle's armour points.
    size: int
    #: The hit points of each of those.
    toughness: int
    weapon: Weapon
    movement: str
    veteran: bool

    @classmethod
    def of(cls, piece: Piece) -> "Unit":
        options, troops = piece.options, piece.item.kind == "troops"
        return cls(
            troops,
            options["models"] if troops else options["armour_points"],
            ARMOUR[options["armour"]] if troops else ARMOUR_POINT,
            WEAPONS[options["weapon"]],
            options["movement"],
            options["experience"] == "veteran",
        )

    @property
    def part(self) -> str:
        """What it loses to hits."""
        return "model" if self.troops else "armour point"

    @property
    def hit_points(self) -> int:
        return self.size * self.toughness
