"""Where each design goes on the plot of cost against speed, in the units of its SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from units.rules.solver.finder import Finder, Found

_LEFT, _RIGHT, _TOP, _BOTTOM = 24, 356, 24, 196
#: Colours of units.css that stay apart with colour blindness. Marks differ in size as well.
_HUES = (5, 2, 1, 6, 0, 4, 3)


@dataclass(frozen=True)
class Plot:
    finder: Finder
    #: Each design, and its address in the workshop.
    designs: Sequence[tuple[Found, str]]

    @property
    def ticks(self) -> list[tuple[int, int]]:
        """Each round cost, and its height."""
        step = ceil(self._top / 10)
        return [(cost, self._y(cost)) for cost in range(0, self._top + 1, step)]

    @property
    def columns(self) -> list[tuple[str, int]]:
        return [(column, self._x(column)) for column in self._columns]

    @property
    def legend(self) -> list[tuple[str, int]]:
        return list(zip(self.finder.series, _HUES, strict=False))

    @property
    def marks(self) -> list[dict[str, object]]:
        marks = []
        for found, link in self.designs:
            series = self.finder.series.index(found.series)
            place = {"x": self._x(found.column), "y": self._y(float(found.cost))}
            marks.append({"found": found, "link": link, "hue": _HUES[series], "radius": 5 + series, **place})
        return marks

    @property
    def _top(self) -> int:
        return max(1, ceil(max(found.cost for found, _ in self.designs)))

    @cached_property
    def _columns(self) -> list[str]:
        used = {found.column for found, _ in self.designs}
        return [column for column in self.finder.columns if column in used]

    def _x(self, column: str) -> int:
        columns = self._columns
        return round(_LEFT + (_RIGHT - _LEFT) * (columns.index(column) + 0.5) / len(columns))

    def _y(self, cost: float) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * cost / self._top)
