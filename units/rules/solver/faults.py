"""Mending errors that lie in one unit: a barred unit, an option it may not take, too many passengers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..fields import Values
from ..force import Piece
from ..problems import Problem
from ..report import Report
from ..tree import ArmyList, Entry
from . import drops, reshape
from .choices import Standing
from .pins import NoWay, Pins
from .reshape import Change, Entries
from .work import Work

#: Rounds of setting things down and checking where they land.
_ROUNDS = 8
_TOO_MANY = "The list has too many errors to mend at once. Mend some in the builder, then try again."


class Fix(NamedTuple):
    words: str
    change: Change
    #: Of fixes that cost the same, the lowest is the gentlest.
    rank: int


def mended(standing: Standing, pins: Pins, work: Work) -> tuple[ArmyList, list[str]]:
    """The list with each fault mended in the cheapest way, and what was done."""
    report = standing.report
    said: list[str] = []
    for _ in range(_ROUNDS):
        if not (faults := standing.faults(report)):
            return report.army, said
        at_fault = {fault.path[0] for fault in faults}
        kept: list[Entry] = []
        outside: list[Entry] = []
        for index, entry in enumerate(report.army.units):
            entries: Entries = (entry,)
            while index in at_fault and (left := standing.faults(before := standing.alone(*entries))):
                words, entries, set_down = _cheapest(standing, before, left[0], pins, work)
                said.append(f"{words}.")
                outside += set_down
            kept += entries
        army = _landed(standing, replace(report.army, units=tuple(kept)), outside, work)
        report = work.evaluate(army, report.catalogue)
    raise NoWay(_TOO_MANY)


def _landed(standing: Standing, army: ArmyList, outside: list[Entry], work: Work) -> ArmyList:
    """Finding a home takes a look through the whole list for each piece, so it is counted before it is done."""
    catalogue, solving = standing.report.catalogue, standing.solving
    # An unknown unit waits at the top, where the next round removes it.
    unknown = [entry for entry in outside if entry.unit not in catalogue.units]
    outside = [entry for entry in outside if entry.unit in catalogue.units]
    homeless = sum(entry.count for entry in outside if catalogue.game.home(catalogue.units[entry.unit]))
    work.left -= 20 * homeless * (homeless + len(standing.report.force.everything)) + len(outside) ** 2
    if work.spent:
        raise NoWay(_TOO_MANY)
    army = reshape.placed(army, catalogue, [entry for entry in outside if not solving.addable(entry, catalogue)])
    addable = [entry for entry in outside if solving.addable(entry, catalogue)]
    army = solving.arrange(army, catalogue, addable) if addable else army
    return replace(army, units=(*army.units, *unknown))


def _cheapest(
    standing: Standing, before: Report, fault: Problem, pins: Pins, work: Work
) -> tuple[str, Entries, Entries]:
    piece = fault.piece
    assert piece is not None
    had = {(each.code, each.piece.entry.id) for each in standing.faults(before) if each.piece}
    tried = []
    for fix in _fixes(standing, piece, pins):
        if work.spent:
            raise NoWay(_TOO_MANY)
        kept, outside = reshape.changed(
            before.army.units, lambda each: each.id == piece.entry.id, piece.copies, fix.change
        )
        after = work.evaluate(replace(before.army, units=(*kept, *outside)), before.catalogue)
        # What was set down is checked once it has landed.
        staying = (each for each in standing.faults(after) if each.path[0] < len(kept))
        now = {(each.code, each.piece.entry.id) for each in staying if each.piece}
        if now <= had - {(fault.code, piece.entry.id)} or fix.change is reshape.removal:
            tried.append(((drops.loss(standing, before, after), fix.rank), (fix.words, kept, outside)))
    if not tried:
        raise NoWay(f"A pinned entry breaks a rule. {fault.message} Or unpin it.")
    return min(tried, key=lambda each: each[0])[1]


def _fixes(standing: Standing, piece: Piece, pins: Pins) -> Iterator[Fix]:
    entry, catalogue, number = piece.entry, standing.report.catalogue, piece.copies
    if piece.known and entry.id not in pins.fixed:
        for rank, values in enumerate(_refits(standing, piece)):
            change = reshape.refit(drops.with_values(piece, catalogue, values))
            yield Fix(drops.refit_words(piece, catalogue, values, number), change, rank)
        yield from _unloadings(piece, pins)
    homeless = piece.known and catalogue.game.home(piece.item) and piece.item.cap != 0
    if piece.known and (piece.parent or homeless) and not (piece.parent and piece.parent.entry.id in pins.fixed):
        where = f"out of {piece.parent.name}" if piece.parent else "to where it belongs"
        if piece.item.cap != 0:
            yield Fix(f"Move {number} × {piece.name} {where}", lambda each: ((), (each,)), 2_000)
    if entry.id not in pins.staying:
        yield Fix(f"Remove {number} × {piece.name}", reshape.removal, 3_000)


def _refits(standing: Standing, piece: Piece) -> Iterator[Values]:
    catalogue = standing.report.catalogue
    if foreign := {key: None for key in piece.entry.options if key not in piece.options}:
        yield foreign
    for key in piece.options:
        yield from ({key: value} for value in drops.lesser(piece, key, catalogue, trim=True))
    defaults = catalogue.options_in_force(piece.item, {})
    yield from ({key: value} for key, value in defaults.items() if value != piece.options[key])
    yield from (catalogue.options_in_force(piece.item, design.options) for design in piece.item.approved)


def _unloadings(piece: Piece, pins: Pins) -> Iterator[Fix]:
    """Keep the first few of what it holds, and set down the rest."""

    def free(child: Entry) -> bool:
        return child.id not in pins.fixed

    def unloading(number: int) -> Change:
        def change(entry: Entry) -> tuple[Entries, Entries]:
            ids = {child.id for child in entry.children if free(child)}
            children, outside = reshape.changed(entry.children, lambda e: e.id in ids, number, lambda e: ((), (e,)))
            outside = tuple(e.copy() if any(e.id == c.id for c in children) else e for e in outside)
            return (replace(entry, children=children),), reshape.times(outside, entry.count)

        return change

    held = sum(child.count for child in piece.entry.children if free(child))
    for number in range(max(1, held - 12), held + 1):
        yield Fix(f"Move {number * piece.copies} out of {piece.name}", unloading(number), 1_000 + min(number, 999))
