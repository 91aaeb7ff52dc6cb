"""The standings' tie-breaks as they are written. Two figures that decide a place never look equal."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from units.rules.numbers import Exact, rounded

from .standings import Placing

_USUAL_DECIMALS = 2


@dataclass(frozen=True)
class Line:
    """A placing, and the decimals that each of its tie-breaks needs."""

    placing: Placing
    difference_decimals: int
    mean_decimals: int

    @property
    def score_difference(self) -> str:
        difference = self.placing.score_difference
        if difference == 0:
            return "0"
        decimals = 0 if difference.denominator == 1 else self.difference_decimals
        if difference > 0:
            return f"+{rounded(difference, decimals)}"
        return f"\N{MINUS SIGN}{rounded(-difference, decimals)}"

    @property
    def opponents_mean(self) -> str:
        return rounded(self.placing.opponents_mean, self.mean_decimals)


def written(placings: Sequence[Placing]) -> list[Line]:
    """Each figure has as many decimals as tell it from those of the players who are level up to that tie-break."""
    differences: dict[int, set[Exact]] = defaultdict(set)
    means: dict[tuple[int, Exact], set[Exact]] = defaultdict(set)
    for placing in placings:
        differences[placing.points].add(placing.score_difference)
        means[placing.points, placing.score_difference].add(placing.opponents_mean)
    difference_decimals = {level: _decimals_to_tell_apart(numbers) for level, numbers in differences.items()}
    mean_decimals = {level: _decimals_to_tell_apart(numbers) for level, numbers in means.items()}
    return [
        Line(placing, difference_decimals[placing.points], mean_decimals[placing.points, placing.score_difference])
        for placing in placings
    ]


def most_decimals(placings: Sequence[Placing]) -> int:
    """Enough for every figure."""
    needed = (max(line.difference_decimals, line.mean_decimals) for line in written(placings))
    return max(needed, default=_USUAL_DECIMALS)


def _decimals_to_tell_apart(numbers: Iterable[Exact]) -> int:
    """From each other, and from the nearest whole numbers: what is not whole must not read as whole."""
    distinct: set[Exact] = set()
    for number in numbers:
        distinct |= {number, round(number)}
    decimals = _USUAL_DECIMALS
    while len({Fraction(rounded(number, decimals)) for number in distinct}) < len(distinct):
        decimals += 1
    return decimals
