"""Unit cards, 63 by 88 mm. What does not fit one card runs on to the next, so nothing is cut off."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from .card_blocks import Block, blocks, table_width
from .lettering import shortened, wrapped
from .printed_units import PrintedUnit

CARDS_TO_A_JOB = 90
#: In ems and lines of the smallest type.
_ACROSS, _DOWN = 23.2, 26
_COUNTER, _GAP = 4.7, 0.25
#: Type sizes in per cent, each a class in printing.css. A unit gets the largest that keeps it to one card.
_ZOOMS = (140, 120)
#: A paragraph of more lines may be divided between cards.
_KEPT_WHOLE = 6


@dataclass
class PrintedCard:
    unit: PrintedUnit
    #: Its place among the unit's cards, from 1.
    number: int
    zoom: int
    blocks: list[Block] = field(default_factory=list)

    @property
    def title(self) -> str:
        """In full on the first card only."""
        return self.unit.title if self.number == 1 else shortened(self.unit.title, 28)

    @property
    def across(self) -> float:
        return _ACROSS * 100 / self.zoom

    @cached_property
    def down(self) -> float:
        """Below its heading."""
        beside = self.across - _COUNTER
        under = f"{self.unit.span} · {self.unit.price}" + " · card 10" * (self.number > 1)
        heading = len(wrapped(self.title, beside / 1.4)) * 1.25 + len(wrapped(under, beside))
        return _DOWN * 100 / self.zoom - max(3.3, heading) - 0.6

    @property
    def room(self) -> float:
        return self.down - sum(block.lines + _GAP for block in self.blocks)

    def next(self) -> "PrintedCard":
        return PrintedCard(self.unit, self.number + 1, self.zoom)


def jobs(units: Iterable[PrintedUnit]) -> list[list[PrintedUnit]]:
    """The units that have cards, in print jobs. A job's size is guessed, so that only one need be dealt."""
    found: list[list[PrintedUnit]] = [[]]
    cards = 0
    for unit in units:
        if unit.minor:
            continue
        line = unit.line
        text = "".join((line.entry.notes, line.piece.item.note, *(child.name for child in line.children)))
        guess = 1 + (text.count("\n") + len(text) // 30) // 20
        if found[-1] and cards + guess > CARDS_TO_A_JOB:
            found.append([])
            cards = 0
        found[-1].append(unit)
        cards += guess
    return found


def cards_of(unit: PrintedUnit) -> list[PrintedCard]:
    for zoom in _ZOOMS:
        face = PrintedCard(unit, 1, zoom)
        face.blocks = list(blocks(unit, face.across, face.down))
        if face.room >= 0 and all(table_width(table) <= face.across for table in unit.line.card.tables):
            return [face]
    dealt = [first := PrintedCard(unit, 1, 100)]
    for block in blocks(unit, first.across, first.next().down):
        if block.text and block.lines > _KEPT_WHOLE:
            _pour(wrapped(block.text, first.across), dealt)
            continue
        if block.lines > dealt[-1].room:
            dealt.append(dealt[-1].next())
        dealt[-1].blocks.append(block)
    return dealt


def _pour(lines: list[str], dealt: list[PrintedCard]) -> None:
    """Fill the last card with a long text, then as many more as it takes."""
    while lines:
        if dealt[-1].room < 2:
            dealt.append(dealt[-1].next())
        fit = max(1, int(dealt[-1].room))
        taken, lines = lines[:fit], lines[fit:]
        dealt[-1].blocks.append(Block(len(taken), text="".join(taken)))
