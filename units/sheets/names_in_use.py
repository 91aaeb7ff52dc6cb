"""What is wrong, or doubtful, about the name that a row gives its unit."""

from dataclasses import replace
from functools import cached_property

from ..rules import limits
from ..rules.catalogue import Item
from ..rules.finding.register import Register
from ..rules.wording import listed
from ..rules.wwii import GAME
from . import identity
from .grid import Problem
from .reading import Row

#: A warning names no more units than this, and counts the rest.
_MOST_NAMED = 5


class NamesInUse:
    """No two units on offer may have one name and nation."""

    def __init__(self, units: list[Item], not_in_sheet: list[Item]) -> None:
        self._units = units
        self._others = {identity.of_item(item) for item in not_in_sheet}
        self._rows: dict[tuple[str, str, str], Row] = {}
        #: The rows that give an existing unit's Key and leave its name and nation as they are.
        self._settled: set[Row] = set()

    def add(self, row: Row, item: Item) -> None:
        self._rows[identity.of_row(row)] = row
        self._rows[identity.of_item(item)] = row

    def set_apart(self, item: Item) -> Item:
        """With a number after its name, if a unit of its nation has that name already."""
        number = 1
        renamed = item
        while identity.of_item(renamed) in self._others:
            number += 1
            renamed = replace(item, name=f"{item.name[: limits.NAME - 8]} ({number})")
        return renamed

    def clash(self, row: Row, old: Item | None, item: Item) -> list[Problem]:
        name = identity.of_item(item)
        first = self._rows.get(identity.of_row(row)) or self._rows.get(name)
        if old is not None and row.values.get("key") == old.key and identity.of_item(old) == name:
            self._settled.add(row)
            # An upgrade can bring a built-in namesake of someone's own unit. Their export must still come back.
            if first is None or first in self._settled:
                return []
        if first:
            message = f"{row.name} has the same name and nation as {first.cell()}. Rename or delete one."
        elif name in self._others and item != old:
            advice = "Rename this, or clear its Key." if row.values.get("key") else "Rename this."
            message = f"The catalogue has another {row.name} of this nation. {advice}"
        else:
            return []
        return [Problem("error", row.cell(), message)]

    def likeness(self, row: Row) -> list[Problem]:
        """For a row that matches no unit. It stays a new one, since only its author knows what they meant."""
        if not self._units:
            return []
        alike = self._register.named(row.name).items
        if not alike or _is_for_another_nation(row, alike[0]):
            return []
        if len(alike) == 1:
            advice = "To change that one, spell it so."
        else:
            advice = "To change one of those, give its name and nation."
        message = f"{row.name} is taken as new, but looks like {_in_words(alike)}. {advice}"
        return [Problem("warning", row.cell(), message, topic="likeness")]

    @cached_property
    def _register(self) -> Register:
        return Register(GAME, (item for item in self._units if not item.retired))


def _is_for_another_nation(row: Row, item: Item) -> bool:
    """A captured or lent vehicle is given on purpose under the very same name."""
    _, name, nation = identity.of_row(row)
    return bool(nation) and name == identity.of_item(item)[1]


def _in_words(items: tuple[Item, ...]) -> str:
    named = items[:_MOST_NAMED]
    words = [item.name for item in named]
    if len(set(words)) < len(words):
        words = [f"{item.name} ({item.stats.get('nation') or 'no nation'})" for item in named]
    if len(items) > len(named):
        words.append(f"{len(items) - len(named):,} more")
    return listed(words, "or")
