"""A report's numbered lines, as the roster, the cards and the counters all print them."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from units.rules.card import Card, Stat, Track
from units.rules.fields import is_taken
from units.rules.pieces import NumberedLine, numbered
from units.rules.report import Line, Report

from . import belonging

#: A longer track is a blank to write a number in.
LONGEST_TRACK = 120
#: What one list may draw. Entries past it state their tracks in words.
MOST_BOXES = 6_000
_BOXES_TO_A_GROUP = 5


@dataclass(frozen=True, slots=True)
class Ticks:
    """The tracks of one copy."""

    #: Which copy, such as "#7 in #5"; empty if there is no need to say.
    label: str
    tracks: tuple[Track, ...]


@dataclass(frozen=True, eq=False)
class PrintedUnit:
    numbered_line: NumberedLine
    holder: "PrintedUnit | None"
    #: Whether there was room for its tick boxes.
    boxed: bool
    held: list[NumberedLine] = field(default_factory=list)
    #: The index of the one copy that it stands for, on a record sheet. None for the whole entry.
    copy: int | None = None

    @property
    def line(self) -> Line:
        return self.numbered_line.line

    @cached_property
    def card(self) -> Card:
        return self.line.card.printed()

    @property
    def numbers(self) -> range:
        return self.numbered_line.numbers

    @property
    def depth(self) -> int:
        return len(self.line.piece.path) - 1

    @property
    def minor(self) -> bool:
        """Only part of another piece, as a soldier is of a base. It gets a line on the roster, and no card."""
        if not self.holder or self.numbers or self.numbered_line.places:
            return False
        line = self.line
        has_rules = line.card.tracks or line.card.traits or line.card.tables
        has_notes = line.entry.notes or line.piece.item.note
        return not (has_rules or has_notes or line.children)

    @property
    def title(self) -> str:
        """A count that is for each of several holders is in `place`, if it has one."""
        line = self.line
        count = line.entry.count
        if belonging.has_several_holders(self.numbered_line):
            return f"{count} × {line.name}{in_each(line)}" if self.minor else line.name
        if self.copy is None and count > 1:
            return f"{count} × {line.name}"
        return line.name

    @property
    def price(self) -> str:
        line = self.line
        if self.copy is None:
            return priced(line) + ("" if self.minor else in_each(line))
        of_one = {key: Fraction(amount, line.entry.count) for key, amount in line.amounts.items()}
        return line.game.price(of_one) or line.price

    @property
    def span(self) -> str:
        if self.copy is None:
            return belonging.span(self.numbered_line)
        return self.numbered_line.designation(self.copy)

    @property
    def place(self) -> str:
        """What holds it, in words. Tick boxes say which piece is in which holder, so this does if there are none."""
        place = belonging.place(self.numbered_line)
        has_boxes = self.boxed and self.card.tracks
        if self.numbers and belonging.has_several_holders(self.numbered_line) and not has_boxes:
            return f"{place}: {belonging.shares(self.numbered_line)}"
        return place

    @property
    def details(self) -> list[str]:
        """What its title, stats, tables and tracks do not say."""
        line = self.line
        unit_name = "" if line.piece.item.name in line.name else line.piece.item.name
        words = (unit_name, self.card.summary, *options_in_force(line, but=self.card.paper.options_given))
        return [each for each in words if each]

    @property
    def stats(self) -> list[Stat]:
        return [stat for stat in self.card.stats if stat.value != "–"]

    @property
    def stats_on_a_card(self) -> list[Stat]:
        return [*self.stats, *self.card.paper.inherited]

    @property
    def ticks(self) -> list[Ticks]:
        tracks = self.card.tracks
        copies = self.line.piece.copies
        if not tracks or not self.boxed:
            return []
        if copies == 1 or self.copy is not None:
            return [Ticks("", tracks)]
        if not self.span and all(track.boxes == 1 for track in tracks):
            # Nothing tells these copies apart, so they share a track, with a box for each.
            shared = tuple(replace(track, boxes=copies) for track in tracks)
            return [Ticks("", shared)]
        return [Ticks(self._label(index), tracks) for index in range(copies)]

    @property
    def unboxed(self) -> str:
        if self.boxed:
            return ""
        tracks = ", ".join(f"{track.label} {track.boxes:,}" for track in self.card.tracks)
        return f"Too many tick boxes to draw. Each has: {tracks}."

    def sheets(self) -> list["PrintedUnit"]:
        """Itself, or each of its copies if they have record sheets."""
        if not (self.card.paper.record_sheet and self.boxed):
            return [self]
        return [replace(self, copy=index) for index in range(self.line.piece.copies)]

    def _label(self, index: int) -> str:
        # A lone holder is named once, in `place`.
        if self.numbers and belonging.has_several_holders(self.numbered_line):
            return belonging.in_its_holder(self.numbered_line, index)
        return self.numbered_line.designation(index) or f"{index + 1} of {self.line.piece.copies}"


def options_in_force(line: Line, but: Container[str] = ()) -> list[str]:
    """In words, with those at their defaults. One is left out only if it is nothing, and is so by default."""
    catalogue = line.force.catalogue
    own = catalogue.options_of(line.piece.item) if line.piece.known else {}
    values = {**line.entry.options, **line.piece.options}
    words = []
    for key, option in catalogue.options.items():
        value = values.get(key)
        has_by_default = key in own and is_taken(own[key].default)
        if key not in but and (is_taken(value) or has_by_default):
            words.append(option.label if value is True else f"{option.label}: {option.show(value)}")
    return words


def in_each(line: Line) -> str:
    """What to say after a count that is for each of several holders."""
    return " in each" if line.piece.copies > line.entry.count else ""


def priced(line: Line) -> str:
    """A carrier's price has its load's in it, and that is printed again below."""
    if line.children and line.charges:
        return f"{line.price} with its load"
    return line.price


def fives(track: Track) -> list[int]:
    """Its boxes in groups, for counting. A blank takes about the room of one group."""
    if track.boxes > LONGEST_TRACK:
        return [_BOXES_TO_A_GROUP]
    return [min(_BOXES_TO_A_GROUP, left) for left in range(track.boxes, 0, -_BOXES_TO_A_GROUP)]


def units_of(report: Report) -> list[PrintedUnit]:
    """Every line at any depth, in reading order."""
    units: dict[NumberedLine, PrintedUnit] = {}
    boxes_left = MOST_BOXES
    for numbered_line in numbered(report):
        boxes = _boxes_to_draw(numbered_line.line)
        boxed = boxes <= boxes_left
        if boxed:
            boxes_left -= boxes
        holder = units[numbered_line.holder] if numbered_line.holder else None
        if holder:
            holder.held.append(numbered_line)
        units[numbered_line] = PrintedUnit(numbered_line, holder, boxed)
    return list(units.values())


def _boxes_to_draw(line: Line) -> int:
    tracks = line.card.paper.tracks or line.card.tracks
    for_one_copy = sum(sum(fives(track)) for track in tracks)
    return line.piece.copies * for_one_copy
