"""What the columns from each one onward can still do. The search uses this to refuse a state without entering it."""

from collections.abc import Iterator, Sequence
from math import gcd
from typing import NamedTuple

#: Sums are tabled exactly up to here. Beyond it, only their common divisor is known.
WINDOW = 1 << 16


class Column(NamedTuple):
    """Something to take from `least` to `most` copies of."""

    #: What one copy takes of each side's room. A negative amount gives room.
    uses: tuple[int, ...]
    most: int
    #: Whether `most` is its own cap, and not just what the room allows.
    capped: bool = False
    #: Columns of one group draw on the same `most` copies. A side of its own holds them to that.
    group: int | None = None
    least: int = 0
    #: The count to try first takes this share of what is left of that side's room.
    share: float = 0
    side: int = 0
    #: A count above 0 and below this is not allowed.
    fewest: int = 1


class Cut(NamedTuple):
    """No state can be finished unless `weight × room[side] + other_weight × room[other]` is at least `floor`."""

    side: int
    weight: int
    other: int
    other_weight: int
    floor: int


class _Floor:
    """The lowest that a weighted sum of two sides can be driven by the columns that it has been shown."""

    def __init__(self, side: int, weight: int, other: int, other_weight: int) -> None:
        self.cut = Cut(side, weight, other, other_weight, 0)
        self.groups: dict[int, int] = {}

    def show(self, column: Column) -> None:
        side, weight, other, other_weight, floor = self.cut
        given = (weight * column.uses[side] + other_weight * column.uses[other]) * column.most
        if given < 0 and column.group is not None:
            best = self.groups.get(column.group, 0)
            self.groups[column.group] = min(best, given)
            given -= best
        if given < 0:
            self.cut = Cut(side, weight, other, other_weight, floor + given)


def plain_cuts(columns: Sequence[Column], side: int) -> list[Cut]:
    """For each depth: a side can be overdrawn only by what later columns give back."""
    floor = _Floor(side, 1, side, 0)
    cuts = [floor.cut]
    for column in reversed(columns):
        if column.uses[side] < 0:
            floor.show(column)
        cuts.append(floor.cut)
    return cuts[::-1]


def ratio_cuts(columns: Sequence[Column], need: int, purse: int) -> Iterator[list[Cut | None]]:
    """For each depth: a need is met no faster than the best column meets it for what it takes from the purse.

    A capped column may soon run out, so there is a second series that takes its rate from the uncapped ones.
    """
    traders = [column for column in columns if column.uses[need] < 0 < column.uses[purse]]
    for skip_capped in range(len({column.capped for column in traders})):
        gain, price, floor = 0, 1, None
        cuts: list[Cut | None] = [None]
        for depth in reversed(range(len(columns))):
            column = columns[depth]
            given, taken = column.uses[need], column.uses[purse]
            if taken > 0 and -given * price > gain * taken and not (skip_capped and column.capped):
                gain, price = -given, taken
                floor = _Floor(need, price, purse, gain)
                for later in columns[depth + 1 :]:
                    floor.show(later)
            elif floor and given * price + taken * gain < 0:
                floor.show(column)
            cuts.append(floor.cut if floor else None)
        yield cuts[::-1]


def ceilings(columns: Sequence[Column], side: int) -> list[int]:
    """For each depth, the most room that could still be used. States with more than that are all alike."""
    most = [0]
    for column in reversed(columns):
        most.append(most[-1] + max(0, column.uses[side]) * column.most)
    return most[::-1]


class Sums:
    """For each depth, every amount of one side that the later columns can make: a knapsack table, as bits."""

    def __init__(self, columns: Sequence[Column], side: int, most: int) -> None:
        self.size = max(0, min(most, WINDOW)) + 1
        mask = (1 << self.size) - 1
        tables, divisors = [1], [0]
        for column in reversed(columns):
            bits, each = tables[-1], column.uses[side]
            most = min(column.most, self.size // each) if each else 0
            if most >= column.fewest:
                with_some = (bits << column.fewest * each) & mask
                left, batch = most - column.fewest, 1
                while left:
                    batch = min(batch, left)
                    with_some |= (with_some << batch * each) & mask
                    left, batch = left - batch, batch * 2
                bits |= with_some
            tables.append(bits)
            divisors.append(gcd(divisors[-1], each))
        self.tables, self.divisors = tables[::-1], divisors[::-1]

    def any_between(self, depth: int, low: int, high: int) -> bool:
        if low <= 0 or high < low:
            return high >= max(low, 0)
        if high < self.size:
            return bool(self.tables[depth] >> low & (2 << high - low) - 1)
        divisor = self.divisors[depth]
        return bool(divisor) and high - high % divisor >= low
