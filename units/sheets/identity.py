"""Which catalogue item each row is about, and keys for the rows that are new."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable

from ..rules.catalogue import Item
from ..rules.names import folded_words
from . import synonyms
from .reading import Row

_WORDS = re.compile("[a-z0-9]+")

#: The name that scripts know it by.
folded = folded_words


def identity(kind: str, name: str, nation: str | None) -> tuple[str, str, str]:
    """No two items on offer may share this."""
    nation = folded_words(nation) if nation else ""
    return kind, folded_words(name), synonyms.NATIONS.get(nation, nation).lower()


def of_item(item: Item) -> tuple[str, str, str]:
    return identity(item.kind, item.name, item.stats.get("nation"))


def of_row(row: Row) -> tuple[str, str, str]:
    return identity(row.layout.kind, row.name, row.values.get("nation"))


def match(rows: list[Row], items: Iterable[Item]) -> dict[Row, Item]:
    """By Key, else by name and nation, else, if the row gives no nation, by a name that only one item has.

    No item goes to two rows.
    """
    items = list(items)
    names = {row: of_row(row) for row in rows}
    ways: list[tuple[Callable[[Row], Hashable], Callable[[Item], Hashable]]] = [
        # A row that was copied to make a new vehicle has the old Key too. The one with the old name keeps it.
        (lambda row: (row.values.get("key"), names[row]), lambda item: (item.key, of_item(item))),
        (lambda row: (row.layout.kind, row.values.get("key")), lambda item: (item.kind, item.key)),
        (names.get, of_item),
        (lambda row: None if names[row][2] else names[row][:2], lambda item: of_item(item)[:2]),
    ]
    matched: dict[Row, Item] = {}
    taken = set()
    for from_row, from_item in ways:
        index = defaultdict(list)
        for item in items:
            index[from_item(item)].append(item)
        for row in rows:
            if row not in matched and (found := index.get(from_row(row))):
                found = [item for item in found if not item.retired] or found
                if len(found) == 1 and found[0].key not in taken:
                    matched[row] = found[0]
                    taken.add(found[0].key)
    return matched


def new_key(name: str, nation: str, taken: Container[str], wanted: str | None = None) -> str:
    if wanted and re.fullmatch(r"[A-Za-z0-9][\w-]*", wanted, re.ASCII) and wanted not in taken:
        return wanted
    plain = folded_words(name)
    key = stem = "-".join(_WORDS.findall(plain))[:60] or "unit"
    # A name in another script leaves little of itself in the stem, so it is always told apart by a hash.
    while key in taken or (key == stem and not plain.isascii()):
        key = f"{stem}-{hashlib.sha256(f'{key}|{name}|{nation}'.encode()).hexdigest()[:6]}"
    return key
