"""What a unit's cards say, in blocks of estimated height.

Widths are ems of the card's type, and heights are lines of it. They follow `.deck` in printing.css.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from units.rules.card import Table, Track, Trait

from .lettering import width, wrapped
from .printed_units import PrintedUnit, Ticks, fives

_BOX, _BOX_ROW = 1.35, 1.25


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
    line, card = unit.line, unit.line.card
    if unit.stats:
        widths = (max(width(stat.label) * 0.85, width(stat.value, bold=True) * 1.15) + 0.8 for stat in unit.stats)
        yield Block(_rows(widths, across) * 2.1, stats=True)
    held = ", ".join(f"{child.entry.count} × " * (child.entry.count > 1) + child.name for child in line.children)
    holds = held and f"{'Each holds' if line.piece.copies > 1 else 'Holds'} {held}"
    yield from _paragraphs((card.summary, " · ".join(unit.options), unit.place, holds), across)
    for table in card.tables:
        yield Block(1.5 + (1 + len(table.rows)) * math.ceil(table_width(table) / across), table=table)
    yield from _tick_rows(unit.ticks, across, down)
    for trait in card.traits:
        # Capitals stand in for the bold name's extra width.
        yield Block(len(wrapped(f"{trait.name.upper()}. {trait.text} ({trait.rule})", across)), trait=trait)
    yield from _paragraphs((unit.unboxed, line.piece.item.note, line.entry.notes), across)


def table_width(table: Table) -> float:
    return sum(max(map(width, column)) * 0.9 + 0.3 for column in zip(table.head, *table.rows, strict=True))


def _paragraphs(texts: Iterable[str], across: float) -> Iterator[Block]:
    return (Block(len(wrapped(text, across)), text=text) for text in texts if text)


def _tick_rows(copies: list[Ticks], across: float, down: float) -> Iterator[Block]:
    """A copy's tracks stay on one card if they can."""
    if not copies:
        return
    tracks = [_track_width(track, across) for track in copies[0].tracks]
    label = width(copies[-1].label, bold=True) + 0.4
    lines = _rows([label, *tracks], across) * _BOX_ROW
    if lines > down:
        for copy in copies:
            for track, length in zip(copy.tracks, tracks, strict=True):
                yield Block(_rows([label, length], across) * _BOX_ROW, ticks=(Ticks(copy.label, (track,)),))
        return
    abreast = max(1, int((across + 1.2) // (label + sum(tracks) + 1.2)))
    for start in range(0, len(copies), abreast):
        yield Block(lines, ticks=tuple(copies[start : start + abreast]))


def _track_width(track: Track, across: float) -> float:
    parts = [width(track.label) + 0.8, *(boxes * _BOX + 0.45 for boxes in fives(track))]
    return sum(parts) if sum(parts) <= across else _rows(parts, across) * across


def _rows(widths: Iterable[float], across: float) -> int:
    """How many rows things take that wrap like words. One wider than the card has rows to itself."""
    rows, used = 0, math.inf
    for each in widths:
        if used + each > across:
            rows, used = rows + math.ceil(round(each / across, 6)), 0
        used += each
    return rows
