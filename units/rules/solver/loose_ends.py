"""The last touches to a mended list: the warnings that the repair has brought, and the rows that it has doubled."""

from collections.abc import Hashable
from dataclasses import replace

from .. import edits, limits
from ..force import Force, Piece
from ..report import Report
from ..tree import ArmyList, Entry
from .differences import options_of
from .harm import Judge, new_warnings
from .pins import Pins
from .work import Work

#: No more warnings than this are seen to.
_MOST_WARNINGS = 12


def without_new_warnings(draft: Report, report: Report, pins: Pins, judge: Judge, work: Work) -> Report:
    """A gun that has lost its tractor takes a spare one, and missiles that nothing is left to fire go too."""
    left_alone: set[str] = set(pins.staying)
    for _ in range(_MOST_WARNINGS):
        pending = (each for each in new_warnings(draft, report) if each.piece and each.piece.entry.id not in left_alone)
        warning = next(pending, None)
        if warning is None or warning.piece is None:
            break
        piece = warning.piece
        if warning.code in judge.mending.useless_codes and not judge.care(piece.entry):
            army = edits.remove(report.army, piece.entry.id)
        elif holder := _holder_for(piece, report.force, pins):
            army = edits.move_one(report.army, report.catalogue, piece.entry.id, holder.entry.id)
        else:
            left_alone.add(piece.entry.id)
            continue
        after = work.evaluate(army, report.catalogue)
        if {error.kind for error in after.errors} <= {error.kind for error in report.errors}:
            report = after
        else:
            left_alone.add(piece.entry.id)
    return report


def _holder_for(piece: Piece, force: Force, pins: Pins) -> Piece | None:
    if piece.parent or not piece.known:
        return None
    game = force.catalogue.game
    free = (each for each in force.top if each.known and each is not piece and each.entry.id not in pins.staying)
    return next((each for each in free if game.room_for(each, piece.item, force.catalogue)), None)


def joined(draft: Force, mended: Force, pins: Pins) -> ArmyList:
    """Each row that the repair has set down or changed joins one like it. The player's own rows stay apart."""
    game = draft.catalogue.game
    as_drafted = {_state(piece) for piece in draft.everything}

    def may_join(piece: Piece) -> bool:
        entry = piece.entry
        has_words = entry.name or entry.notes
        return piece.known and game.stacks(piece.item) and not has_words and entry.id not in pins.staying

    def rows(siblings: list[Piece]) -> tuple[Entry, ...]:
        entries = {piece: replace(piece.entry, children=rows(piece.children)) for piece in siblings}
        first_of: dict[Hashable, Piece] = {}
        for piece in sorted(filter(may_join, siblings), key=lambda piece: _state(piece) not in as_drafted):
            first = first_of.setdefault(_likeness(piece), piece)
            count = entries[first].count + piece.entry.count
            if first is not piece and _state(piece) not in as_drafted and count <= limits.COUNT:
                entries[first] = replace(entries[first], count=count)
                del entries[piece]
        return tuple(entries.values())

    return replace(mended.army, units=rows(mended.top))


def _state(piece: Piece) -> Hashable:
    return piece.entry.id, piece.parent and piece.parent.entry.id, _likeness(piece)


def _likeness(piece: Piece) -> Hashable:
    entry = piece.entry
    held = tuple((child.entry.count, _likeness(child)) for child in piece.children)
    return entry.unit, entry.name, entry.notes, frozenset(options_of(piece).items()), held
