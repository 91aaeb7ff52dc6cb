"""What a repair costs besides points: units that can no longer do their job, and units that the player cares for."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..catalogue import Catalogue
from ..force import Force, Piece
from ..numbers import Exact
from ..problems import Problem
from ..report import Report
from ..tree import Entry, walk
from .differences import Comparison
from .mending import mending_of

#: How much a player cares for an entry: for a name that came with a ready-made unit, and for their own name or notes.
_READY_MADE_NAME, _OWN_WORDS = 1, 3
#: That is multiplied by what is done to the entry. Moving it, or taking from what it holds, counts once.
_REFITTED, _REMOVED = 2, 4
#: Where a search needs harm as one number: what a unit that is disabled or crippled counts for.
_DISABLED, _CRIPPLED = 400, 100


class Harm(NamedTuple):
    """The gravest first."""

    #: New kinds of warning, and units that have lost all of something that they need.
    disabled: int = 0
    #: Units that have lost half or more of it.
    crippled: int = 0
    #: What was done to entries that the player has named or annotated.
    cared_for: int = 0

    @property
    def to_units(self) -> tuple[int, int]:
        return self.disabled, self.crippled

    @property
    def weight(self) -> int:
        return _DISABLED * self.disabled + _CRIPPLED * self.crippled + self.cared_for


def bearable_beside(weight: int) -> int:
    """The most harm that a further repair may do. If the best one must change a named unit, another may remove it."""
    return weight if weight >= _CRIPPLED else min(weight * _REMOVED // _REFITTED, _CRIPPLED - 1)


def new_warnings(before: Report, after: Report) -> list[Problem]:
    had = {warning.code for warning in before.warnings}
    return [warning for warning in after.warnings if warning.code not in had]


def kinds(force: Force) -> Counter[str]:
    """How many it has of each unit, whatever their options. A formation is only its members."""
    numbers: Counter[str] = Counter()
    for piece in force.pieces:
        if not piece.numbered:
            numbers[piece.entry.unit] += piece.copies
    return numbers


class Judge:
    def __init__(self, catalogue: Catalogue, ready_made: Iterable[Entry] = ()) -> None:
        self.catalogue, self.mending = catalogue, mending_of(catalogue.game)
        self._ready_made_names = {(entry.unit, entry.name) for entry in walk(ready_made) if entry.name}

    def care(self, entry: Entry) -> int:
        """0 for an entry with no name and no notes."""
        for_notes = _OWN_WORDS if entry.notes else 0
        if not entry.name:
            return for_notes
        return for_notes + (_READY_MADE_NAME if (entry.unit, entry.name) in self._ready_made_names else _OWN_WORDS)

    def care_for_holders(self, piece: Piece) -> int:
        return self.care(piece.parent.entry) + self.care_for_holders(piece.parent) if piece.parent else 0

    def harm(self, before: Report, after: Report, comparison: Comparison | None = None) -> Harm:
        disabled = len({warning.code for warning in new_warnings(before, after)})
        crippled = cared_for = 0
        for difference in (comparison or Comparison(before.force, after.force)).differences:
            old, new, number = difference.before, difference.after, difference.number
            if old is None:
                continue
            if new is None:
                cared_for += number * (_REMOVED * self.care(old.entry) + self.care_for_holders(old))
                continue
            cared_for += number * self.care(old.entry) * (_REFITTED if difference.options else 1)
            weakened = [(was, now) for was, now in self._strengths(old, new) if was and 2 * now <= was]
            if any(not now for _, now in weakened):
                disabled += number
            elif weakened:
                crippled += number
        return Harm(disabled, crippled, cared_for)

    def _strengths(self, old: Piece, new: Piece) -> Iterable[tuple[Exact, Exact]]:
        if not old.known:
            return ()
        return zip(
            self.mending.strengths(old, self.catalogue), self.mending.strengths(new, self.catalogue), strict=True
        )
