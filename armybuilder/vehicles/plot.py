"""Points against another figure, laid out in percentages so that the drawing fits any width."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

from units.rules.numbers import Exact, shown

#: A plot of more dots than this is a blot, and a heavy page.
MOST_DOTS = 600
#: The room for all the dots' titles and links, in characters.
_MOST_TEXT = 50_000
_MOST_STEPS = 7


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
        least = 0 if from_zero else min(values)
        most = max(values)
        step = _round_step(most - least)
        low = math.floor(least / step) * step
        high = math.ceil(most / step) * step
        return cls(low, max(high, low + step), step, start, end)

    def at(self, value: Exact) -> str:
        offset = (self.end - self.start) * float(value - self.low) / (self.high - self.low)
        return f"{self.start + offset:.1f}%"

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
    x_axis = Axis.over([figure for figure, _ in spots], 11, 95, from_zero=from_zero)
    y_axis = Axis.over([points for _, points in spots], 90, 4)
    dots = []
    room = _MOST_TEXT
    for (figure, points), here in list(spots.items())[:MOST_DOTS]:
        names = ", ".join(name for _, name in here[:6])
        dot = Dot(
            x=x_axis.at(figure),
            y=y_axis.at(points),
            radius=min(10, 4 + len(here)),
            title=f"{names}: {label} {shown(figure)}, {shown(points)} points",
            query=urlencode([("v", key) for key, _ in here[:12]]),
        )
        room -= len(dot.title) + len(dot.query)
        if room < 0:
            break
        dots.append(dot)
    return Plot(x_axis, y_axis, dots, len(spots) - len(dots))


def _round_step(span: Exact) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that covers the span in few enough steps."""
    power_of_ten = 1
    while True:
        for digit in (1, 2, 5):
            step = digit * power_of_ten
            if span <= _MOST_STEPS * step:
                return step
        power_of_ten *= 10
