"""Narrowing the units on offer. static/js/builder-filters.js does the same to a catalogue that is all on the page."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import TypeVar
from urllib.parse import urlencode

from django.http import QueryDict

from units.rules.catalogue import Item
from units.rules.picking import Picking

T = TypeVar("T", str, int)

#: An imported sheet may have any number of nations and years. A filter offers the commonest.
_MOST_CHOICES = 60


@dataclass(frozen=True)
class Filters:
    """What the picker's form holds. Each is empty when it lets everything through."""

    q: str = ""
    type: str = ""
    nation: str = ""
    #: In service by this year.
    year: str = ""
    fits: str = ""
    owned: str = ""

    @classmethod
    def of(cls, form: QueryDict) -> "Filters":
        year = form.get("year", "")
        is_a_year = year.isdecimal() and len(year) == 4
        return cls(
            q=form.get("q", ""),
            type=form.get("type", ""),
            nation=form.get("nation", ""),
            year=year if is_a_year else "",
            fits=form.get("fits", ""),
            owned=form.get("owned", ""),
        )

    @property
    def in_use(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if value}

    @property
    def encoded(self) -> str:
        return urlencode(self.in_use)

    def let_through(self, item: Item, picking: Picking) -> bool:
        return self.allow(picking.type_of(item), picking.nations(item), picking.year(item))

    def allow(self, type: str, nations: list[str], year: int | None) -> bool:
        """A unit of no nation or year passes those, as it does in the rules."""
        if self.type and type != self.type:
            return False
        if self.nation and nations and self.nation.lower() not in map(str.lower, nations):
            return False
        return not self.year or (year or 0) <= int(self.year)


def nations_for_script(nations: list[str]) -> str:
    return "|".join(nations).lower()


@dataclass(frozen=True)
class Choices:
    """What each filter offers. One with nothing to choose between is empty, and is not shown."""

    types: dict[str, str]
    nations: list[str]
    years: list[str]

    @classmethod
    def among(cls, items: list[Item], picking: Picking, titles: Mapping[str, str]) -> "Choices":
        types = _commonest(map(picking.type_of, items))
        return cls(
            types={key: title for key, title in titles.items() if key in types},
            nations=_commonest(map(picking.nation, items)),
            years=[str(year) for year in _commonest(map(picking.year, items))],
        )


def _commonest(values: Iterable[T | None]) -> list[T]:
    counts = Counter(value for value in values if value)
    if len(counts) < 2:
        return []
    return sorted(value for value, _ in counts.most_common(_MOST_CHOICES))
