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
    """A placing, with its tie-breaks written out."""

    placing: Placing
    score_difference: str
    opponents_mean: str


def written(placings: Sequence[Placing]) -> list[Line]:
    """Each figure has as many decimals as tell it from those of the players who are level up to that tie-break."""
    differences: dict[int, set[Exact]] = defaultdict(set)
    means: dict[tuple[int, Exact], set[Exact]] = defaultdict(set)
    for placing in placings:
        differences[placing.points].add(placing.score_difference)
        means[placing.points, placing.score_difference].add(placing.opponents_mean)
    difference_decimals = {level: _decimals_to_tell_apart(numbers) for level, numbers in differences.items()}
    mean_decimals = {level: _decimals_to_tell_apart(numbers) for level, numbers in means.items()}

    lines = []
    for placing in placings:
        difference = _signed(placing.score_difference, difference_decimals[placing.points])
        mean = rounded(placing.opponents_mean, mean_decimals[placing.points, placing.score_difference])
        lines.append(Line(placing, difference, mean))
    return lines


def _decimals_to_tell_apart(numbers: Iterable[Exact]) -> int:
    """From each other, and from the nearest whole numbers: what is not whole must not read as whole."""
    distinct: set[Exact] = set()
    for number in numbers:
        distinct |= {number, round(number)}
    decimals = _USUAL_DECIMALS
    while len({Fraction(rounded(number, decimals)) for number in distinct}) < len(distinct):
        decimals += 1
    return decimals


def _signed(number: Exact, decimals: int) -> str:
    if number == 0:
        return "0"
    sign = "+" if number > 0 else "\N{MINUS SIGN}"
    if number.denominator == 1:
        return f"{sign}{abs(number)}"
    return f"{sign}{rounded(abs(number), decimals)}"
