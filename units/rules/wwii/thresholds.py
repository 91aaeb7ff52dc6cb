"""The tables that turn millimetres and miles an hour into ratings."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass

from ..card import Table
from ..catalogue import Item
from ..numbers import Exact, shown
from ..refusal import Refusal
from .measures import Series

NORMAL, SHORT, ARTILLERY = "table-normal-guns", "table-short-guns", "table-artillery"
ARMOUR, SPEED, CALIBRES = "table-armour", "table-speed", "table-calibres"
#: The catalogue items that every vehicle's rating depends on.
KEYS = (NORMAL, SHORT, ARTILLERY, ARMOUR, SPEED, CALIBRES)


@dataclass(frozen=True)
class Bands:
    starts: tuple[Exact, ...]
    ratings: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, item: Item, *rows: str) -> "Bands":
        values = (map(int, Series.values(item.stats[row])) for row in rows)
        return cls(Series.values(item.stats["from"]), tuple(zip(*values, strict=True)))

    def at(self, value: Exact) -> tuple[int, ...]:
        """The last column at or below the value."""
        return self.ratings[bisect_right(self.starts, value) - 1]

    def band(self, value: Exact) -> str:
        index = bisect_right(self.starts, value)
        if index == len(self.starts):
            return f"{shown(self.starts[-1])} and over"
        return f"{shown(self.starts[index - 1])} to under {shown(self.starts[index])}"

    def table(self, title: str, head: str, *rows: str) -> Table:
        by_row = zip(rows, zip(*self.ratings, strict=True), strict=True)
        return Table(title, (head, *map(shown, self.starts)), tuple((row, *map(str, cells)) for row, cells in by_row))


class Thresholds:
    def __init__(self, items: Mapping[str, Item]) -> None:
        self.normal, self.short, self.artillery = (
            Bands.of(items[key], "offense", "range") for key in (NORMAL, SHORT, ARTILLERY)
        )
        self.armour = Bands.of(items[ARMOUR], "defense")
        self.speed = Bands.of(items[SPEED], "moves", "second_move")
        self.mg_under: Exact = items[CALIBRES].stats["mg_under"]
        self.light_under: Exact = items[CALIBRES].stats["light_under"]

    def for_gun(self, gun_class: str) -> Bands:
        return {"short": self.short, "artillery": self.artillery, "rocket": self.artillery}.get(gun_class, self.normal)

    def tables(self) -> tuple[Table, ...]:
        return (
            self.normal.table("Normal guns (a long gun adds 1 Offense)", "Gun mm from", "Offense", "Range"),
            self.short.table("Short guns", "Gun mm from", "Offense", "Range"),
            self.artillery.table("Artillery and rockets", "Gun mm from", "Offense", "Range"),
            self.armour.table("Armour", "Hull front mm from", "Defense"),
            self.speed.table("Speed", "mph from", "Moves", "Second move"),
        )


def check(item: Item) -> None:
    if "from" in item.stats and len({len(Series.values(row)) for row in item.stats.values()}) > 1:
        raise Refusal("Every row of a table must have as many numbers as its thresholds.")
