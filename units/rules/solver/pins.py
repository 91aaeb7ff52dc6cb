"""Entries that must stay."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..force import Force, Piece


@dataclass(frozen=True)
class Pins:
    #: The ids of pinned entries and of all that they hold. These do not change.
    fixed: frozenset[str]
    #: Those, and the entries that hold them. These are not removed.
    staying: frozenset[str]
    #: The ids of the entries that the player pinned.
    chosen: frozenset[str] = frozenset()

    @classmethod
    def of(cls, force: Force, ids: Iterable[str]) -> "Pins":
        chosen = frozenset(ids)
        fixed = set(chosen)
        for piece in force.everything:
            if piece.parent and piece.parent.entry.id in fixed:
                fixed.add(piece.entry.id)
        return cls(frozenset(fixed), _with_holders(force, fixed), chosen)

    def loosened(self, force: Force, illegal: Iterable[Piece]) -> "Pins":
        """A pinned entry that is illegal, or holds something that is, may change. It is still not removed."""
        in_need = _with_holders(force, (piece.entry.id for piece in illegal))
        fixed = Pins.of(force, self.chosen - in_need).fixed
        return Pins(fixed, _with_holders(force, fixed | self.chosen), self.chosen)


def _with_holders(force: Force, ids: Iterable[str]) -> frozenset[str]:
    found = set(ids)
    for piece in reversed(force.everything):
        if piece.parent and piece.entry.id in found:
            found.add(piece.parent.entry.id)
    return frozenset(found)


class NoWay(Exception):
    """The list cannot be made legal. The message says why."""
