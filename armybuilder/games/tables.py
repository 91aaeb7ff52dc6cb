"""A catalogue as tables, one to each kind of item, searched and sorted."""

import re
from dataclasses import dataclass
from fractions import Fraction

from armybuilder.lists.builder import offers
from units.rules import names
from units.rules.catalogue import Catalogue, Kind

NAME = "Unit"
PRICE = "Price"


@dataclass(frozen=True)
class Row:
    name: str
    cells: dict[str, str]
    #: None for an item that is not itself fielded.
    offer: offers.Offer | None = None

    def rank(self, column: str) -> tuple[object, ...]:
        """Prices sort by their exact amounts, and other cells by the numbers in them, then as text."""
        if column == PRICE and self.offer:
            line = self.offer.line
            return tuple(line.amounts.get(total.key, 0) for total in line.game.totals)
        if column == NAME:
            return [], names.folded(self.name)
        text = self.cells.get(column, "")
        numbers = [Fraction(number) for number in re.findall(r"[0-9]+(?:\.[0-9]+)?", text)]
        return numbers, names.folded(text)


@dataclass(frozen=True)
class Group:
    kind: Kind
    columns: list[str]
    rows: list[tuple[Row, list[str]]]


def groups(catalogue: Catalogue, query: str = "", sort: str = "") -> list[Group]:
    """A table for each kind. `sort` is a column's label, with a minus in front for descending."""
    offered = offers.on_offer(catalogue, {}, None)
    found = []
    for kind in catalogue.game.kinds:
        rows = _offer_rows(offered, kind, query) if kind.fielded else _item_rows(catalogue, kind, query)
        if rows:
            found.append(_group(kind, rows, sort))
    return found


def _group(kind: Kind, rows: list[Row], sort: str) -> Group:
    columns = []
    for row in rows:
        for label in row.cells:
            if label not in columns:
                columns.append(label)
    sort_column = sort.removeprefix("-")
    if sort_column in (NAME, *columns):
        rows = sorted(rows, key=lambda row: row.rank(sort_column), reverse=sort.startswith("-"))
    table = []
    for row in rows:
        cells = [row.cells.get(column, "–") for column in columns]
        table.append((row, cells))
    return Group(kind, [NAME, *columns], table)


def _offer_rows(offered: list[offers.Offer], kind: Kind, query: str) -> list[Row]:
    rows = []
    for offer in offered:
        if offer.item.kind == kind.key and names.matches(query, offer.words):
            stats = {stat.label: stat.value for stat in offer.line.card.stats}
            rows.append(Row(offer.name, {PRICE: offer.line.price, **stats}, offer))
    return rows


def _item_rows(catalogue: Catalogue, kind: Kind, query: str) -> list[Row]:
    rows = []
    for item in catalogue.of_kind(kind.key):
        if not item.retired and names.matches(query, names.folded(item.name + kind.title)):
            cells = {stat.label: stat.show(item.stats[stat.key]) for stat in kind.stats}
            rows.append(Row(item.name, cells))
    return rows
