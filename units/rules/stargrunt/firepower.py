"""From the weapons that soldiers carry to the dice that they roll."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ..catalogue import Item
from ..force import Piece
from ..numbers import shown
from .kinds import DICE, level_of


class Dice(NamedTuple):
    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"


def dice_for(firepower: int) -> Dice:
    """The fewest dice that hold a firepower of 1 or more, each rounded up to a real die."""
    number = -(-firepower // 12)
    return Dice(number, next(die for die in DICE if die * number >= firepower))


def impact_of(weapon: Item) -> int:
    return int(weapon.stats["impact"][1:])


@dataclass(frozen=True)
class Fire:
    """Some soldiers, firing together. Dice and impact need at least one."""

    #: Each weapon, and how many carry it.
    weapons: tuple[tuple[Item, int], ...]

    @classmethod
    def of(cls, piece: Piece) -> "Fire":
        """One copy of a piece, with all that it holds."""
        return cls.joined((each.item, number) for each, number in ((piece, 1), *piece.inside()))

    @classmethod
    def joined(cls, carried: Iterable[tuple[Item, int]]) -> "Fire":
        items: dict[str, Item] = {}
        numbers: Counter[str] = Counter()
        for item, number in carried:
            if level_of(item) == "soldier":
                items[item.key] = item
                numbers[item.key] += number
        return cls(tuple((items[key], number) for key, number in numbers.items()))

    @property
    def soldiers(self) -> int:
        return sum(number for _, number in self.weapons)

    @property
    def firepower(self) -> int:
        return sum(weapon.stats["firepower"] * number for weapon, number in self.weapons)

    @property
    def dice(self) -> Dice:
        return dice_for(self.firepower)

    @property
    def impact(self) -> int:
        return min(impact_of(weapon) for weapon, _ in self.weapons)

    @property
    def next_impact(self) -> int | None:
        """What the impact would be without the weakest weapons, if there are others."""
        lowest = self.impact
        return min((impact_of(weapon) for weapon, _ in self.weapons if impact_of(weapon) > lowest), default=None)

    @property
    def weakest(self) -> list[tuple[Item, int]]:
        lowest = self.impact
        return [(weapon, number) for weapon, number in self.weapons if impact_of(weapon) == lowest]

    @property
    def working(self) -> str:
        terms = " + ".join(f"{number} × {weapon.stats['firepower']}" for weapon, number in self.weapons)
        firepower, dice = self.firepower, self.dice
        share = f"; ÷ {dice.number} = {shown(Fraction(firepower, dice.number))}" if dice.number > 1 else ""
        rounding = "so" if dice.number * dice.sides == firepower else "rounded up to"
        return f"{terms} = {firepower} firepower{share}, {rounding} {dice}"
