"""Everything that might mend an error in one unit. `faults` tries each, and chooses."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..fields import Values
from ..force import Piece
from ..problems import Problem
from ..report import Report
from ..tree import Entry, trail, walk
from . import drops, reshape
from .mending import Mending
from .pins import Pins
from .reshape import Change, Entries

#: The ranks at which each sort of fix starts. Refits start at 0.
_UNLOAD, _MOVE, _REMOVE = 1_000, 2_000, 3_000
#: An overloaded holder is tried with up to this many left aboard.
_MOST_ABOARD = 12


class Fix(NamedTuple):
    #: What sort of fix it is, such as "unload". Two with the same words differ only in degree.
    words: str
    change: Change
    #: Of fixes that cost the same, the lowest is the gentlest.
    rank: int
    #: The entries that it takes out of the list.
    removed: Entries = ()
    #: The keys of the options that it sets out to change.
    options: frozenset[str] = frozenset()

    @property
    def removes(self) -> bool:
        return bool(self.removed)

    def is_like(self, other: "Fix") -> bool:
        return self.words == other.words or not self.options.isdisjoint(other.options)


def fixes(report: Report, fault: Problem, pins: Pins, mending: Mending) -> Iterator[Fix]:
    piece, catalogue = fault.piece, report.catalogue
    assert piece is not None
    entry = piece.entry
    if piece.known:
        for rank, values in enumerate(_refits(report, fault, piece, mending)):
            options = drops.with_values(piece, catalogue, mending.settled(piece, values))
            yield Fix(f"change {', '.join(sorted(values))}", reshape.refit(options), rank, options=frozenset(values))
        yield from _unloadings(piece, pins)
        if piece.item.cap != 0 and (piece.parent or catalogue.game.home(piece.item)):
            yield Fix("move it", lambda each: ((), (each,)), _MOVE)
    if entry.id not in pins.staying:
        yield Fix("remove it", reshape.removal, _REMOVE, (entry,))
        if entry.children:
            yield Fix("remove it with its load", lambda each: ((), ()), _REMOVE + 1, tuple(walk([entry])))


def _refits(report: Report, fault: Problem, piece: Piece, mending: Mending) -> Iterator[Values]:
    catalogue = report.catalogue
    if foreign := {key: None for key in piece.entry.options if key not in piece.options}:
        yield foreign
    if fault.code == "option":
        return
    if remedied := _options_after_remedy(report, fault, piece):
        yield remedied
    for key in piece.options:
        yield from ({key: value} for value in drops.lesser(piece, key, catalogue, trim=True))
    defaults = catalogue.options_in_force(piece.item, {})
    yield from ({key: value} for key, value in defaults.items() if value != piece.options[key])
    yield from mending.refits(piece)
    yield from (catalogue.options_in_force(piece.item, design.options) for design in piece.item.approved)


def _options_after_remedy(report: Report, fault: Problem, piece: Piece) -> Values:
    """Those that the builder's own button for this error would change."""
    if fault.remedy is None or not piece.options or piece.children:
        return {}
    found = trail(fault.remedy.edit(report.army).units, piece.entry.id)
    options = report.catalogue.options_in_force(piece.item, found[-1].options) if found else piece.options
    return {key: value for key, value in options.items() if value != piece.options[key]}


def _unloadings(piece: Piece, pins: Pins) -> Iterator[Fix]:
    """Keep the first few of what it holds and set down the rest, or part with one sort of thing."""
    free = [child.entry for child in piece.children if child.entry.id not in pins.fixed | pins.chosen]
    held = sum(child.count for child in free)
    for number in range(max(1, held - _MOST_ABOARD), held + 1):
        yield Fix("unload", _unloading(free, number), _UNLOAD + min(number, 998))
    if piece.numbered:
        return
    for child in free[:_MOST_ABOARD]:
        if len(free) > 1:
            yield Fix("unload", _unloading([child], child.count), _UNLOAD + min(child.count, 998) + 1)
        if child.id not in pins.staying and not child.children:
            yield Fix("remove its load", _without(child), _REMOVE, (child,))


def _unloading(free: list[Entry], number: int) -> Change:
    ids = {child.id for child in free}

    def change(entry: Entry) -> tuple[Entries, Entries]:
        children, outside = reshape.changed(entry.children, lambda e: e.id in ids, number, lambda e: ((), (e,)))
        still_aboard = {child.id for child in children}
        outside = tuple(each.copy() if each.id in still_aboard else each for each in outside)
        return (replace(entry, children=children),), reshape.times(outside, entry.count)

    return change


def _without(child: Entry) -> Change:
    return lambda entry: ((replace(entry, children=tuple(each for each in entry.children if each.id != child.id)),), ())
