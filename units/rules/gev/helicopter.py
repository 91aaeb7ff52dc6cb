"""Helicopter design (H.01) and damage (H.0413)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ..fields import Choice, Count, Field, Joint, Values
from ..numbers import counted

HULLS = {"small": 10, "medium": 20, "large": 30}
MAX_DEFENCE = 2
SQUAD_SPACES = 5
SPEEDS = tuple((first, second) for first in range(1, 6) for second in range(5) if first - 2 <= second <= first)


class Weapon(NamedTuple):
    option: str
    name: str
    attack: int
    range: int
    spaces: int
    cost: int
    one_shot: bool


WEAPONS = (
    Weapon("autocannons", "Autocannon", 1, 1, spaces=2, cost=1, one_shot=False),
    Weapon("hypervelocity_autocannons", "Hypervelocity autocannon", 1, 2, spaces=2, cost=3, one_shot=False),
    Weapon("light_missiles", "Light missile pack", 2, 2, spaces=1, cost=2, one_shot=True),
    Weapon("heavy_missiles", "Heavy missile pack", 3, 4, spaces=2, cost=4, one_shot=True),
)


def _count(key: str, label: str, help: str, default: int = 0) -> Count:
    return Count(key, label, default, help=help, rule="H.01", only="It is for helicopters.")


_SIZE = Choice(
    "size",
    "Hull",
    "small",
    choices={size: f"{size.title()} ({spaces} spaces)" for size, spaces in HULLS.items()},
    rule="H.012",
    only="It is for helicopters.",
)
_SPEED = Joint(
    "speed",
    "Speed",
    choices={f"{first}/{second}": f"{first}/{second}" for first, second in SPEEDS},
    sets={f"{first}/{second}": {"first_move": first, "second_move": second} for first, second in SPEEDS},
    help="Hexes before firing/after firing",
)
_PAYLOAD = (
    *(
        _count(w.option, f"{w.name}s", f"Attack {w.attack}, range {w.range} · {counted(w.spaces, 'space')}")
        for w in WEAPONS
    ),
    _count("defence", "Defence", "Up to 2; each takes a tenth of the hull"),
    _count("fuel", "Fuel", "1 space each, free"),
    _count("squad_spaces", "Squad spaces", "Each carries a squad and takes 5 spaces, free"),
)
OPTIONS: tuple[Field, ...] = (
    _SIZE,
    _count("first_move", "First move", "", 3),
    _count("second_move", "Second move", "", 2),
    *_PAYLOAD,
)
CONTROLS: tuple[Field, ...] = (_SIZE, _SPEED, *_PAYLOAD)


@dataclass(frozen=True, slots=True)
class Helicopter:
    #: Every helicopter option, with defaults filled in.
    options: Values

    @property
    def hull(self) -> int:
        return HULLS[self.options["size"]]

    @property
    def moves(self) -> tuple[int, int]:
        return self.options["first_move"], self.options["second_move"]

    @property
    def speed(self) -> str:
        return "{}/{}".format(*self.moves)

    @property
    def defence(self) -> int:
        return int(self.options["defence"])

    @property
    def weapons(self) -> list[tuple[Weapon, int]]:
        return [(weapon, self.options[weapon.option]) for weapon in WEAPONS if self.options[weapon.option]]

    @property
    def payload(self) -> tuple[tuple[str, int], ...]:
        """The spaces that each kind of thing takes."""
        return (
            *((f"{weapon.name}s", weapon.spaces * self.options[weapon.option]) for weapon in WEAPONS),
            ("Defence", self._defence_size),
            ("Fuel", self.options["fuel"]),
            ("Squad spaces", SQUAD_SPACES * self.options["squad_spaces"]),
        )

    @property
    def spaces(self) -> int:
        return sum(spaces for _, spaces in self.payload)

    @property
    def costs(self) -> list[tuple[str, int]]:
        costs = [(f"{number} × {weapon.name.lower()}", number * weapon.cost) for weapon, number in self.weapons]
        return [*costs, (f"defence {self.defence}", self._defence_size)] if self.defence else costs

    @property
    def payload_cost(self) -> int:
        return sum(number * weapon.cost for weapon, number in self.weapons) + self._defence_size

    @property
    def air_time(self) -> int:
        """H.0123, in movement phases."""
        return int(self.options["fuel"] * 30 // self.hull)

    @property
    def victory_points(self) -> Fraction:
        """H.013: (hull × speed + payload cost) ÷ 5.5."""
        return Fraction(2 * (self.hull * sum(self.moves) + self.payload_cost), 11)

    @property
    def _defence_size(self) -> int:
        """H.0122: a point of defence takes 1, 2 or 3 spaces by hull, and costs the same."""
        return self.defence * self.hull // 10

    def after_damage(self, degree: int) -> tuple[int, int] | None:
        """H.0413: the speed left after damage of degree 2, 3 or 4, or None if it crashes."""
        return self.after_losing(degree - self.defence)

    def after_losing(self, loss: int) -> tuple[int, int] | None:
        """H.0413: the speed left once it has lost this much movement in all, or None if it crashes."""
        if loss <= 0:
            return self.moves
        left = sum(self.moves) - loss
        if 2 * left < sum(self.moves):
            return None
        return left - left // 2, left // 2
