"""What a unit's cards say, in blocks of estimated height.

Widths are ems of the card's type, and heights are lines of it. They follow `.deck` in printing.css.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from units.rules.card import Stat, Table, Track, Trait

from . import belonging
from .lettering import width, wrapped
from .printed_units import PrintedUnit, Ticks, fives

# Widths.
_BOX = 1.17
_STAT_GAP = 0.8
_COLUMN_GAP = 0.3
_COPY_GAP = 1.2
_COPY_LABEL_GAP = 0.4
_TRACK_LABEL_GAP = 0.4
_BOX_GROUP_GAP = 0.35
#: On a record sheet every label is this wide, so that the boxes line up.
_RECORD_LABEL = 12.5

# Heights.
_BOX_ROW = 1.2
_STAT_ROW = 2.2
_TABLE_TITLE = 1.2
_TABLE_ROW = 1.1

#: As a multiple of the card's type.
_STAT_VALUE_TYPE = 1.15


@dataclass(frozen=True, slots=True)
class Block:
    """One of: the stats, a table, a row of tick boxes, a rule or a paragraph."""

    lines: float
    stats: bool = False
    table: Table | None = None
    ticks: tuple[Ticks, ...] = ()
    trait: Trait | None = None
    text: str = ""


def blocks(unit: PrintedUnit, across: float, down: float) -> Iterator[Block]:
    """For cards with this much room below their heading."""
    line = unit.line
    card = unit.card
    if unit.stats_on_a_card:
        widths = [_stat_width(stat) for stat in unit.stats_on_a_card]
        yield Block(_rows(widths, across) * _STAT_ROW, stats=True)
    yield from _paragraphs((" · ".join(unit.details), unit.place, _holds(unit)), across)
    for table in card.tables:
        rows_with_head = 1 + len(table.rows)
        lines_to_a_row = math.ceil(table_width(table) / across)
        yield Block(_TABLE_TITLE + rows_with_head * lines_to_a_row * _TABLE_ROW, table=table)
    if card.paper.record_sheet:
        yield from _record_rows(unit.ticks, across)
    else:
        yield from _tick_rows(unit.ticks, across, down)
    for trait in card.traits:
        # Capitals stand in for the bold name's extra width.
        text = f"{trait.name.upper()}. {trait.text} ({trait.rule})"
        yield Block(len(wrapped(text, across)), trait=trait)
    yield from _paragraphs((unit.unboxed, line.piece.item.note), across)
    # An entry's notes may be long, so only the first of its record sheets has them.
    if not unit.copy:
        yield from _paragraphs((line.entry.notes,), across)


def table_width(table: Table) -> float:
    columns = zip(table.head, *table.rows, strict=True)
    return sum(_column_width(column) for column in columns)


def _column_width(cells: Iterable[str]) -> float:
    widest = max(width(cell) for cell in cells)
    return widest + _COLUMN_GAP


def _stat_width(stat: Stat) -> float:
    label = width(stat.label)
    value = width(stat.value, bold=True) * _STAT_VALUE_TYPE
    return max(label, value) + _STAT_GAP


def _holds(unit: PrintedUnit) -> str:
    """What it holds, in words."""
    names = []
    for child in unit.held:
        count = child.line.entry.count
        name = belonging.named(child.line.name, child)
        names.append(f"{count} × {name}" if count > 1 else name)
    held = ", ".join(names)
    if not held:
        return ""
    if unit.line.piece.copies > 1:
        return f"Each holds {held}"
    return f"Holds {held}"


def _paragraphs(texts: Iterable[str], across: float) -> Iterator[Block]:
    for text in texts:
        if text:
            yield Block(len(wrapped(text, across)), text=text)


def _record_rows(copies: list[Ticks], across: float) -> Iterator[Block]:
    for copy in copies:
        for track in copy.tracks:
            rows = math.ceil(_track_width(track, across, _RECORD_LABEL) / across)
            yield Block(rows * _BOX_ROW, ticks=(Ticks("", (track,)),))


def _tick_rows(copies: list[Ticks], across: float, down: float) -> Iterator[Block]:
    """A copy's tracks stay on one card if they can."""
    if not copies:
        return
    track_widths = [_track_width(track, across) for track in copies[0].tracks]
    # The last copy has the highest number, and so the widest label.
    label_width = width(copies[-1].label, bold=True) + _COPY_LABEL_GAP
    lines_to_a_copy = _rows([label_width, *track_widths], across) * _BOX_ROW
    if lines_to_a_copy > down:
        for copy in copies:
            for track, track_width in zip(copy.tracks, track_widths, strict=True):
                lines = _rows([label_width, track_width], across) * _BOX_ROW
                one_track = Ticks(copy.label, (track,))
                yield Block(lines, ticks=(one_track,))
        return
    copy_width = label_width + sum(track_widths) + _COPY_GAP
    # The last copy in a row needs no gap after it.
    abreast = max(1, int((across + _COPY_GAP) // copy_width))
    for start in range(0, len(copies), abreast):
        yield Block(lines_to_a_copy, ticks=tuple(copies[start : start + abreast]))


def _track_width(track: Track, across: float, label_width: float = 0) -> float:
    """Boxes that do not fit beside their label go under it, and the track takes the whole of each row."""
    label = label_width or width(track.label) + _TRACK_LABEL_GAP
    groups = [boxes * _BOX + _BOX_GROUP_GAP for boxes in fives(track)]
    if label + sum(groups) <= across:
        return label + sum(groups)
    return (1 + _rows(groups, across)) * across


def _rows(widths: Iterable[float], across: float) -> int:
    """How many rows things take that wrap like words. One wider than the card has rows to itself."""
    rows = 0
    # So that the first thing starts a row.
    used = math.inf
    for each in widths:
        if used + each > across:
            # Rounding keeps a float's error from adding a row to something that is a whole number of rows wide.
            rows += math.ceil(round(each / across, 6))
            used = 0
        used += each
    return rows
