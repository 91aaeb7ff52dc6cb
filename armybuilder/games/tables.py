"""A catalogue as tables, one to each kind of item, searched and sorted."""

import re
from dataclasses import dataclass
from fractions import Fraction

from armybuilder.lists.builder import offers
from units.rules import names
from units.rules.catalogue import Catalogue, Item, Kind

NAME, PRICE = "Unit", "Price"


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
        text = self.name if column == NAME else self.cells.get(column, "")
        numbers = [] if column == NAME else [Fraction(n) for n in re.findall(r"[0-9]+(?:\.[0-9]+)?", text)]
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
        if kind.fielded:
            rows = [_offer_row(o) for o in offered if o.item.kind == kind.key and names.matches(query, o.words)]
        else:
            items = (item for item in catalogue.of_kind(kind.key) if not item.retired)
            rows = [_item_row(i, kind) for i in items if names.matches(query, names.folded(i.name + kind.title))]
        columns = list(dict.fromkeys(label for row in rows for label in row.cells))
        if (column := sort.removeprefix("-")) in (NAME, *columns):
            rows.sort(key=lambda row: row.rank(column), reverse=sort.startswith("-"))
        if rows:
            found.append(Group(kind, [NAME, *columns], [(r, [r.cells.get(c, "–") for c in columns]) for r in rows]))
    return found


def _offer_row(offer: offers.Offer) -> Row:
    cells = {PRICE: offer.line.price} | {stat.label: stat.value for stat in offer.line.card.stats}
    return Row(offer.name, cells, offer)


def _item_row(item: Item, kind: Kind) -> Row:
    return Row(item.name, {stat.label: stat.show(item.stats[stat.key]) for stat in kind.stats})
