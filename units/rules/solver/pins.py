"""Entries that must stay."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..force import Force


@dataclass(frozen=True)
class Pins:
    #: The ids of pinned entries and of all that they hold. These do not change.
    fixed: frozenset[str]
    #: Those, and the entries that hold them. These are not removed.
    staying: frozenset[str]

    @classmethod
    def of(cls, force: Force, ids: Iterable[str]) -> "Pins":
        fixed = set(ids)
        for piece in force.everything:
            if piece.parent and piece.parent.entry.id in fixed:
                fixed.add(piece.entry.id)
        staying = set(fixed)
        for piece in reversed(force.everything):
            if piece.parent and piece.entry.id in staying:
                staying.add(piece.parent.entry.id)
        return cls(frozenset(fixed), frozenset(staying))


class NoWay(Exception):
    """The list cannot be made legal. The message says why."""
