"""Unit cards, 63 by 88 mm.

What does not fit one gets a card two or three times as wide, to fold. What does not fit that runs on to further
cards, so nothing is cut off.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from .card_blocks import Block, blocks, table_width
from .lettering import shortened, wrapped
from .printed_units import PrintedUnit

CARDS_TO_A_JOB = 90

# Widths, in ems.
#: A card's, in the smallest type.
_ACROSS = 20.6
#: What each further panel of a folded card adds.
_PANEL = 22.2
_COUNTER_WIDTH = 3.2
_LONGEST_REPEATED_TITLE = 28
#: How much wider a title is than the same words in the card's own type.
_TITLE_WIDENING = 1.4

# Heights, in lines.
#: A card's, in the smallest type.
_DOWN = 24.1
_COUNTER_HEIGHT = 2.2
_TITLE_LINE = 1.3
_HEADING_GAP = 0.5
_BLOCK_GAP = 0.13

# For guessing how many cards a unit takes.
_LETTERS_TO_A_LINE = 30
_LINES_TO_A_CARD = 20

#: Type sizes in per cent, as in printing.css, where the smallest is 8 pt. A unit gets the largest that fits.
_SMALLEST_ZOOM = 100
_ZOOMS = (120, 110, _SMALLEST_ZOOM)
#: At 110, twenty boxes fit beside their label, so every Ogre's sheet can have the same type.
_RECORD_SHEET_ZOOMS = (110, _SMALLEST_ZOOM)
#: Widths in cards, as in printing.css. A unit gets the narrowest that holds it.
_PANELS = (1, 2, 3)
_RECORD_SHEET_PANELS = (2, 3)
_PANELS_WHEN_RUNNING_ON = 2
#: A paragraph of more lines may be divided between cards.
_KEPT_WHOLE = 6
#: A divided paragraph does not start on a card that has room for fewer lines.
_FEWEST_POURED = 2


@dataclass
class PrintedCard:
    unit: PrintedUnit
    #: Its place among the unit's cards, from 1.
    number: int
    zoom: int
    #: How many cards wide it is.
    panels: int = 1
    blocks: list[Block] = field(default_factory=list)

    @property
    def title(self) -> str:
        """In full on the first card only."""
        if self.number == 1:
            return self.unit.title
        return shortened(self.unit.title, _LONGEST_REPEATED_TITLE)

    @property
    def across(self) -> float:
        return (_ACROSS + _PANEL * (self.panels - 1)) * _SMALLEST_ZOOM / self.zoom

    @cached_property
    def down(self) -> float:
        """Below its heading."""
        beside_the_counter = self.across - _COUNTER_WIDTH
        subtitle = f"{self.unit.span} · {self.unit.price}"
        if self.number > 1:
            # Every later card allows for two digits, so that they all have the same room.
            subtitle += " · card 10"
        title_lines = len(wrapped(self.title, beside_the_counter / _TITLE_WIDENING))
        subtitle_lines = len(wrapped(subtitle, beside_the_counter))
        heading = max(_COUNTER_HEIGHT, title_lines * _TITLE_LINE + subtitle_lines)
        return _DOWN * _SMALLEST_ZOOM / self.zoom - heading - _HEADING_GAP

    @property
    def room(self) -> float:
        return self.down - sum(block.lines + _BLOCK_GAP for block in self.blocks)

    def next(self) -> "PrintedCard":
        return PrintedCard(self.unit, self.number + 1, self.zoom, self.panels)


def jobs(units: Iterable[PrintedUnit]) -> list[list[PrintedUnit]]:
    """The units that have cards, in print jobs. A job's size is guessed, so that only one need be dealt."""
    found: list[list[PrintedUnit]] = [[]]
    cards = 0
    for unit in units:
        if unit.minor:
            continue
        guess = _guessed_cards(unit)
        if found[-1] and cards + guess > CARDS_TO_A_JOB:
            found.append([])
            cards = 0
        found[-1].append(unit)
        cards += guess
    return found


def _guessed_cards(unit: PrintedUnit) -> int:
    line = unit.line
    held = "".join(child.name for child in line.children)
    text = line.entry.notes + line.piece.item.note + held
    lines = text.count("\n") + len(text) // _LETTERS_TO_A_LINE
    return len(unit.sheets()) + lines // _LINES_TO_A_CARD


def cards_of(unit: PrintedUnit) -> list[PrintedCard]:
    return [card for sheet in unit.sheets() for card in _dealt(sheet)]


def _dealt(unit: PrintedUnit) -> list[PrintedCard]:
    is_record_sheet = unit.card.paper.record_sheet
    for panels in _RECORD_SHEET_PANELS if is_record_sheet else _PANELS:
        for zoom in _RECORD_SHEET_ZOOMS if is_record_sheet else _ZOOMS:
            card = PrintedCard(unit, 1, zoom, panels)
            card.blocks = list(blocks(unit, card.across, card.down))
            tables_fit = all(table_width(table) <= card.across for table in unit.card.tables)
            if card.room >= 0 and tables_fit:
                return [card]
    first = PrintedCard(unit, 1, _SMALLEST_ZOOM, _PANELS_WHEN_RUNNING_ON)
    dealt = [first]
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
        if dealt[-1].room < _FEWEST_POURED:
            dealt.append(dealt[-1].next())
        fit = max(1, int(dealt[-1].room))
        taken = lines[:fit]
        lines = lines[fit:]
        dealt[-1].blocks.append(Block(len(taken), text="".join(taken)))
