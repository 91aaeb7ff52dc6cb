"""A report's numbered lines, as the roster, the cards and the counters all print them."""

from dataclasses import dataclass, replace

from units.rules.card import Stat, Track
from units.rules.pieces import NumberedLine, numbered
from units.rules.report import Line, Report

from .lettering import shortened

#: A longer track is a blank to write a number in.
LONGEST_TRACK = 120
#: What one list may draw. Entries past it state their tracks in words.
MOST_BOXES = 6_000
_BOXES_TO_A_GROUP = 5
#: In ems.
_LONGEST_HOLDER_NAME = 18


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

    @property
    def line(self) -> Line:
        return self.numbered_line.line

    @property
    def numbers(self) -> range:
        return self.numbered_line.numbers

    @property
    def depth(self) -> int:
        return len(self.line.piece.path) - 1

    @property
    def minor(self) -> bool:
        """Only part of another piece, as a soldier is of a base. It gets a line on the roster, and no card."""
        if not self.holder or self.numbers:
            return False
        line = self.line
        has_rules = line.card.tracks or line.card.traits or line.card.tables
        has_notes = line.entry.notes or line.piece.item.note
        return not (has_rules or has_notes or line.children)

    @property
    def title(self) -> str:
        count = self.line.entry.count
        each = in_each(self.line)
        if count > 1 or each:
            return f"{count} × {self.line.name}{each}"
        return self.line.name

    @property
    def price(self) -> str:
        return priced(self.line)

    @property
    def span(self) -> str:
        if not self.numbers:
            return ""
        if len(self.numbers) == 1:
            return f"#{self.numbers[0]}"
        return f"#{self.numbers[0]}–{self.numbers[-1]}"

    @property
    def place(self) -> str:
        """What holds it, in words."""
        if not self.holder:
            return ""
        each = "each " if self.holder.line.piece.copies > 1 else ""
        name = shortened(self.holder.line.name, _LONGEST_HOLDER_NAME)
        return f"In {each}{name} {self.holder.span}".rstrip()

    @property
    def options(self) -> list[str]:
        return described(self.line)

    @property
    def stats(self) -> list[Stat]:
        return [stat for stat in self.line.card.stats if stat.value != "–"]

    @property
    def ticks(self) -> list[Ticks]:
        tracks = self.line.card.tracks
        copies = self.line.piece.copies
        if not tracks or not self.boxed:
            return []
        if not self.numbers and all(track.boxes == 1 for track in tracks):
            # Nothing tells these copies apart, so they share a track, with a box for each.
            shared = tuple(replace(track, boxes=copies) for track in tracks)
            return [Ticks("", shared)]
        return [Ticks(self._label(index), tracks) for index in range(copies)]

    @property
    def unboxed(self) -> str:
        if self.boxed:
            return ""
        tracks = ", ".join(f"{track.label} {track.boxes:,}" for track in self.line.card.tracks)
        return f"Too many tick boxes to draw. Each has: {tracks}."

    def _label(self, index: int) -> str:
        if not self.numbers:
            copies = self.line.piece.copies
            return f"{index + 1} of {copies}" if copies > 1 else ""
        label = f"#{self.numbers[index]}"
        # A lone holder is named once, in `place`.
        if self.holder and len(self.holder.numbers) > 1:
            return f"{label} in #{self.numbered_line.holder_number(index)}"
        return label


def described(line: Line) -> list[str]:
    """Its options, after what it is if its own name hides that."""
    unit_name = line.piece.item.name
    if unit_name in line.name:
        return line.options
    return [unit_name, *line.options]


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
        units[numbered_line] = PrintedUnit(numbered_line, holder, boxed)
    return list(units.values())


def _boxes_to_draw(line: Line) -> int:
    for_one_copy = sum(sum(fives(track)) for track in line.card.tracks)
    return line.piece.copies * for_one_copy
