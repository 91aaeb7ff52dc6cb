"""A list as a frozen tree. It holds the player's choices, and no prices or totals."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from . import limits
from .fields import Values
from .refusal import Refusal

# A generator of our own, so that seeding the shared one cannot repeat an id.
_IDS = random.Random()


def new_id() -> str:
    """Unique within a list. It is no secret."""
    return f"{_IDS.getrandbits(40):010x}"


@dataclass(frozen=True, slots=True)
class Entry:
    unit: str
    count: int = 1
    options: Values = field(default_factory=dict)
    children: tuple["Entry", ...] = ()
    name: str = ""
    notes: str = ""
    #: Edits name an entry by this, so they land on it wherever it has moved. Files leave it out.
    id: str = field(default_factory=new_id, compare=False)
    #: The key of the saved design that the options were copied from, if any. Files leave it out.
    design: str = field(default="", compare=False)

    def copy(self) -> "Entry":
        """The same entry with new ids throughout."""
        return replace(self, id=new_id(), children=tuple(child.copy() for child in self.children))


@dataclass(frozen=True, slots=True)
class ArmyList:
    ruleset: str
    units: tuple[Entry, ...] = ()
    #: Only the settings that were chosen; the rest are at their defaults.
    settings: Values = field(default_factory=dict)
    name: str = ""
    notes: str = ""


def walk(entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        yield entry
        yield from walk(entry.children)


def trail(entries: Iterable[Entry], entry_id: str) -> tuple[Entry, ...]:
    """The entries from the top of the list down to this one; empty if it is not there."""
    for entry in entries:
        if entry.id == entry_id:
            return (entry,)
        if entry.children and (below := trail(entry.children, entry_id)):
            return (entry, *below)
    return ()


def check_size(army: ArmyList) -> None:
    """Refuse a list that is past a limit."""
    entries = pieces = 0
    level = [(entry, 1) for entry in army.units]
    for _ in range(limits.DEPTH):
        entries += len(level)
        pieces += sum(entry.count * above for entry, above in level)
        if any(entry.count > limits.COUNT for entry, _above in level):
            raise Refusal(f"A count cannot pass the limit of {limits.COUNT:,}.")
        level = [(child, entry.count * above) for entry, above in level for child in entry.children]
    if level:
        raise Refusal(f"The list is nested past the limit of {limits.DEPTH} levels.")
    if entries > limits.ENTRIES:
        raise Refusal(f"The list has {entries:,} entries; the limit is {limits.ENTRIES:,}.")
    if pieces > limits.PIECES:
        raise Refusal(f"The list has {pieces:,} pieces with counts multiplied out; the limit is {limits.PIECES:,}.")
