"""What one platoon's massed fire comes to: suppressions, then wound rolls, then casualties."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

from .firepower import Dice


@cache
def beats(sides: int, other: int) -> Fraction:
    """The chance that one die rolls higher than another."""
    return Fraction(sum(max(sides - roll, 0) for roll in range(1, other + 1)), sides * other)


@dataclass(frozen=True)
class MassedFire:
    """Each die is given by its sides."""

    quality: int
    dice: Dice
    impact: int
    defence_die: int
    range_die: int

    @cached_property
    def ways(self) -> list[int]:
        """The ways of each number of suppressions. All the dice meet the same defence roll."""
        ways = [0] * (self.dice.number + 2)
        for roll in range(1, self.defence_die + 1):
            quality_fails = min(roll, self.quality)
            for number, each in enumerate(_ways_to_beat(self.dice, roll)):
                ways[number] += each * quality_fails
                ways[number + 1] += each * (self.quality - quality_fails)
        return ways

    @cached_property
    def wound_roll_ways(self) -> list[int]:
        """The ways of each number of wound rolls: suppressions ÷ the range die, rounded down."""
        starts = range(0, len(self.ways), self.range_die)
        return [sum(self.ways[start : start + self.range_die]) for start in starts]

    @property
    def mean_suppressions(self) -> Fraction:
        return beats(self.quality, self.defence_die) + self.dice.number * beats(self.dice.sides, self.defence_die)

    @property
    def mean_wound_rolls(self) -> Fraction:
        rolls = sum(number * ways for number, ways in enumerate(self.wound_roll_ways))
        return Fraction(rolls, sum(self.wound_roll_ways))

    def mean_casualties(self, armour: int) -> Fraction:
        return self.mean_wound_rolls * beats(self.impact, armour)

    def chance_of_a_casualty(self, armour: int) -> Fraction:
        """Of one or more."""
        fails = 1 - beats(self.impact, armour)
        all_fail = sum(ways * fails**number for number, ways in enumerate(self.wound_roll_ways))
        return 1 - Fraction(all_fail, sum(self.wound_roll_ways))


def _ways_to_beat(dice: Dice, roll: int) -> Iterator[int]:
    """The ways in which none of the dice beat a roll, then one of them, and so on."""
    failing_faces = min(roll, dice.sides)
    beating_faces = dice.sides - failing_faces
    ways = failing_faces**dice.number
    for number in range(dice.number + 1):
        yield ways
        ways = ways * (dice.number - number) * beating_faces // ((number + 1) * failing_faces)
