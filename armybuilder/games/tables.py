"""A catalogue as tables, one to each kind of item: searched, sorted, and paged if it is large."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from armybuilder.lists.builder import offers
from armybuilder.lists.builder.found import Found
from armybuilder.web.paging import NamedPage, named_page
from units.rules import names
from units.rules.catalogue import Catalogue, Item, Kind
from units.rules.evaluation import sample
from units.rules.finding import search
from units.rules.finding.search import Rank
from units.rules.finding.units import labels_of
from units.rules.index import index_of
from units.rules.numbers import Exact
from units.rules.report import Line
from units.rules.tree import Entry

NAME = "Unit"
PRICE = "Price"
#: More rows than this are a long scroll.
_FEW_ROWS = 30
#: Each row carries its unit's whole card, so a longer group is paged to keep the page light.
_MOST_UNPAGED = 80


class _Figures(NamedTuple):
    """What a row is sorted by. It is kept with its item, so that a large catalogue is priced only once."""

    name: str
    cells: dict[str, str]
    amounts: tuple[Exact, ...] = ()

    @classmethod
    def of(cls, name: str, line: Line) -> "_Figures":
        stats = {stat.label: stat.value for stat in line.card.stats}
        amounts = tuple(line.amounts.get(total.key, 0) for total in line.game.totals)
        return cls(name, {PRICE: line.price, **stats}, amounts)


@dataclass(frozen=True)
class Row:
    name: str
    cells: dict[str, str]
    #: None for an item that is not itself fielded.
    offer: offers.Offer | None = None
    #: The other name that a search found it by.
    also_called: str = ""


@dataclass(frozen=True)
class Group:
    kind: Kind
    columns: list[str]
    rows: list[tuple[Row, list[str]]]
    page: NamedPage
    is_open: bool = False
    #: The kind after it, if that is a long scroll away.
    skips_to: Kind | None = None

    @property
    def first_page(self) -> str:
        """The value of `page` that opens this group at its start."""
        return f"{self.kind.key}:1"


def groups(catalogue: Catalogue, query: str = "", sort: str = "", page: str = "") -> list[Group]:
    """A table for each kind. `sort` is a column's label, with a minus in front for descending."""
    found = _tables(catalogue, query, sort, page)
    opened = _kinds_to_open(found, query, page)
    folded = []
    for group, following in zip_longest(found, found[1:]):
        is_far = following is not None and len(group.rows) > _FEW_ROWS
        folded.append(replace(group, is_open=group.kind.key in opened, skips_to=following.kind if is_far else None))
    return folded


def _tables(catalogue: Catalogue, query: str, sort: str, page: str) -> list[Group]:
    """Those that have any rows. In a search, the one with the best match comes first."""
    units = Found(query, catalogue, {}, None)
    offered = units.offers.grouped(attrgetter("kind"))
    ranked: list[tuple[Rank, Group]] = []
    for kind in catalogue.game.kinds:
        if kind.key in offered:
            of_kind = offered[kind.key]
            ranked.append((units.rank(of_kind[0]), _of_units(of_kind, kind, sort, page, units)))
        elif not kind.fielded:
            items = catalogue.offered_of_kind(kind.key)
            if ranks := search.ranked(query, labels_of(items, catalogue)):
                ranked.append((min(ranks.values()), _of_items([items[place] for place in ranks], kind, sort)))
    if query:
        ranked.sort(key=lambda each: each[0])
    return [group for _, group in ranked]


def _kinds_to_open(found: list[Group], query: str, page: str) -> list[str]:
    """All that a search found, or the one that is being sorted or paged, or else the first and the vehicles."""
    kinds = [group.kind.key for group in found]
    if query or sum(len(group.rows) for group in found) <= _FEW_ROWS:
        return kinds
    asked = page.rpartition(":")[0]
    if asked in kinds:
        return [asked]
    return [kinds[0], "vehicle"]


def _of_units(offered: offers.Offers, kind: Kind, sort: str, asked_page: str, found: Found) -> Group:
    places: Sequence[int] = range(len(offered))
    if sort:
        places = _sorted_places(_figures_of(offered), sort)
    is_paged = len(offered) > _MOST_UNPAGED or offers.is_large(offered.catalogue)
    size = offered.page_size if is_paged else len(offered)
    page = named_page(kind.key, places, size, asked_page)
    shown = [offered[place] for place in page.rows]
    rows = [
        Row(offer.name, _Figures.of(offer.name, offer.line).cells, offer, found.also_called(offer)) for offer in shown
    ]
    return _group(kind, rows, page)


def _figures_of(offered: offers.Offers) -> list[_Figures]:
    catalogue = offered.catalogue

    def priced(item: Item) -> _Figures:
        return _Figures.of(item.name, sample(Entry(item.key), catalogue))

    items = [member for member in offered.members if isinstance(member, Item)]
    of_items = iter(index_of(catalogue).of_each(items, "figures", priced))
    return [
        next(of_items) if isinstance(member, Item) else _Figures.of(member.name, member.line)
        for member in offered.members
    ]


def _of_items(items: list[Item], kind: Kind, sort: str) -> Group:
    figures = []
    for item in items:
        cells = {stat.label: stat.show(item.stats[stat.key]) for stat in kind.stats}
        figures.append(_Figures(item.name, cells))
    rows = [Row(figures[place].name, figures[place].cells) for place in _sorted_places(figures, sort)]
    return _group(kind, rows, named_page(kind.key, rows, max(1, len(rows)), ""))


def _sorted_places(figures: list[_Figures], sort: str) -> list[int]:
    """Prices sort by their exact amounts, and other cells by the numbers in them, then as text."""
    column = sort.removeprefix("-")
    places = list(range(len(figures)))
    if column != NAME and not any(column in each.cells for each in figures):
        return places
    rank_of_text = cache(_rank_of_text)

    def rank(place: int) -> tuple[object, ...]:
        row = figures[place]
        if column == NAME:
            return (names.folded(row.name),)
        if column == PRICE and row.amounts:
            return row.amounts
        return rank_of_text(row.cells.get(column, ""))

    return sorted(places, key=rank, reverse=sort.startswith("-"))


def _rank_of_text(text: str) -> tuple[object, ...]:
    numbers = [Fraction(number) for number in re.findall(r"[0-9]+(?:\.[0-9]+)?", text)]
    return numbers, names.folded(text)


def _group(kind: Kind, rows: list[Row], page: NamedPage) -> Group:
    columns = []
    for row in rows:
        for label in row.cells:
            if label not in columns:
                columns.append(label)
    table = []
    for row in rows:
        cells = [row.cells.get(column, "–") for column in columns]
        table.append((row, cells))
    return Group(kind, [NAME, *columns], table, page)
