"""Points against another figure, laid out in percentages so that the drawing fits any width."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

from units.rules.numbers import Exact, shown

#: A plot of more dots than this is a blot, and a heavy page.
MOST_DOTS = 600


@dataclass(frozen=True)
class Axis:
    low: int
    high: int
    step: int
    #: Where its ends are drawn.
    start: int
    end: int

    @classmethod
    def over(cls, values: list[Exact], start: int, end: int, *, from_zero: bool = True) -> "Axis":
        low, high = 0 if from_zero else min(values), max(values)
        step = next(n * 10**power for power in range(20) for n in (1, 2, 5) if high - low <= 7 * n * 10**power)
        first = math.floor(low / step) * step
        return cls(first, max(math.ceil(high / step) * step, first + step), step, start, end)

    def at(self, value: Exact) -> str:
        return f"{self.start + (self.end - self.start) * float(value - self.low) / (self.high - self.low):.1f}%"

    @property
    def ticks(self) -> list[tuple[int, str]]:
        return [(value, self.at(value)) for value in range(self.low, self.high + 1, self.step)]


@dataclass(frozen=True)
class Dot:
    x: str
    y: str
    radius: int
    title: str
    #: The query that compares the vehicles under it.
    query: str


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis
    dots: list[Dot]
    left_out: int


def plot(vehicles: Iterable[tuple[str, str, Exact | None, Exact]], label: str, *, from_zero: bool) -> Plot | None:
    """Each vehicle is its key, name, figure and points. Those at one spot share a larger dot."""
    spots = defaultdict(list)
    for key, name, figure, points in vehicles:
        if figure is not None:
            spots[figure, points].append((key, name))
    if not spots:
        return None
    x = Axis.over([figure for figure, _ in spots], 11, 95, from_zero=from_zero)
    y = Axis.over([points for _, points in spots], 90, 4)
    dots = [
        Dot(
            x.at(figure),
            y.at(points),
            min(10, 4 + len(here)),
            f"{', '.join(name for _, name in here[:6])}: {label} {shown(figure)}, {shown(points)} points",
            urlencode([("v", key) for key, _ in here[:12]]),
        )
        for (figure, points), here in list(spots.items())[:MOST_DOTS]
    ]
    return Plot(x, y, dots, len(spots) - len(dots))
