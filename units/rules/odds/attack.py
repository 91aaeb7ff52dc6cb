"""Who fires at what, and how things stand."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from ..catalogue import Catalogue
from ..fields import Choice, Flag, Values, Whole
from ..force import Piece

MAX_PIECES = 100
#: As a choice of weapon: whatever the attacker may fire together that does most to this target.
BEST = "best"
#: A battle offers each range up to this, and beyond it only those at which a weapon stops.
_MOST_HEXES_LISTED = 8

RANGE = Whole("range", "Range", 1, help="In hexes")
DISABLED = Flag("target_disabled", "Already disabled")
LANDED = Flag("target_landed", "Landed")
#: Said of an attacker, where `DISABLED` is said of the target.
FIRES_DISABLED = Flag("disabled", "Disabled", help="Fires at half strength")


def terrain(*names: str) -> Choice:
    return Choice("terrain", "Target's terrain", "clear", choices={key: key.title() for key in ("clear", *names)})


@dataclass(frozen=True, slots=True)
class Weapon:
    """Something that an attacker may choose to fire."""

    key: str
    name: str
    number: int = 1


@dataclass(frozen=True, slots=True)
class Attacker:
    piece: Piece
    count: int = 1
    #: How many of each weapon one copy fires, by key. Empty for its main guns, and `{BEST: 1}` for its best.
    fires: Mapping[str, int] = field(default_factory=dict)
    disabled: bool = False

    @property
    def name(self) -> str:
        return times(self.count, self.piece.name)


@dataclass(frozen=True, slots=True)
class Attack:
    #: The attackers' catalogue.
    catalogue: Catalogue
    attackers: tuple[Attacker, ...]
    #: None in a game whose fire does not depend on the target.
    target: Piece | None
    #: Every condition that the game declares.
    conditions: Values
    #: How many of the target stand together.
    target_count: int = 1
    #: The target's catalogue, if it comes from a list that has another.
    target_catalogue: Catalogue | None = None

    @property
    def victim(self) -> Piece:
        """The target, in a game that always has one."""
        assert self.target is not None
        return self.target


def hexes_within(reaches: Collection[int]) -> list[int]:
    """The ranges to offer for weapons that reach this far."""
    longest = min(max(reaches, default=0), _MOST_HEXES_LISTED)
    return sorted({*range(longest + 1), *reaches})


def times(number: int, name: str) -> str:
    return name if number == 1 else f"{number} × {name}"
