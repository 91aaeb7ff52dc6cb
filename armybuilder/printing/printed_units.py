"""A report's lines, numbered. The roster, the cards and the counters all take their numbers from here."""

from dataclasses import dataclass

from units.rules.card import Stat, Track
from units.rules.report import Line, Report, every_line

from .lettering import shortened

#: A longer track is a blank to write a number in.
LONGEST_TRACK = 120
#: What one list may draw. Entries past it state their tracks in words.
MOST_BOXES = 6_000


@dataclass(frozen=True, slots=True)
class Ticks:
    """The tracks of one copy."""

    #: Which copy, such as "#7 in #5"; empty if there is no need to say.
    label: str
    tracks: tuple[Track, ...]


@dataclass(frozen=True, eq=False)
class PrintedUnit:
    line: Line
    #: One to each copy, with counts multiplied out; none if it gets no counter.
    numbers: range
    holder: "PrintedUnit | None"
    #: Whether there was room for its tick boxes.
    boxed: bool

    @property
    def depth(self) -> int:
        return len(self.line.piece.path) - 1

    @property
    def minor(self) -> bool:
        """Only part of another piece, as a soldier is of a base. It gets a line on the roster, and no card."""
        line, card = self.line, self.line.card
        to_say = card.tracks or card.traits or card.tables or line.children or line.entry.notes or line.piece.item.note
        return bool(self.holder) and not (self.numbers or to_say)

    @property
    def title(self) -> str:
        line, count, each = self.line, self.line.entry.count, in_each(self.line)
        return f"{count} × {line.name}{each}" if count > 1 or each else line.name

    @property
    def price(self) -> str:
        return priced(self.line)

    @property
    def span(self) -> str:
        if not self.numbers:
            return ""
        return f"#{self.numbers[0]}" + (f"–{self.numbers[-1]}" if len(self.numbers) > 1 else "")

    @property
    def place(self) -> str:
        """What holds it, in words."""
        if not self.holder:
            return ""
        each = "each " if self.holder.line.piece.copies > 1 else ""
        return f"In {each}{shortened(self.holder.line.name, 18)} {self.holder.span}".rstrip()

    @property
    def options(self) -> list[str]:
        return described(self.line)

    @property
    def stats(self) -> list[Stat]:
        return [stat for stat in self.line.card.stats if stat.value != "–"]

    @property
    def ticks(self) -> list[Ticks]:
        tracks, copies = self.line.card.tracks, self.line.piece.copies
        if not tracks or not self.boxed:
            return []
        if not self.numbers and all(track.boxes == 1 for track in tracks):
            return [Ticks("", tuple(Track(track.label, copies) for track in tracks))]
        return [Ticks(self._label(index), tracks) for index in range(copies)]

    @property
    def unboxed(self) -> str:
        if self.boxed:
            return ""
        tracks = ", ".join(f"{track.label} {track.boxes:,}" for track in self.line.card.tracks)
        return f"Too many tick boxes to draw. Each has: {tracks}."

    def _label(self, index: int) -> str:
        if not self.numbers:
            return f"{index + 1} of {self.line.piece.copies}" if self.line.piece.copies > 1 else ""
        if self.holder and len(self.holder.numbers) > 1:
            return f"#{self.numbers[index]} in #{self.holder.numbers[index // self.line.entry.count]}"
        return f"#{self.numbers[index]}"


def described(line: Line) -> list[str]:
    """Its options, after what it is if its own name hides that."""
    kind = line.piece.item.name
    return [kind] * (kind not in line.name) + line.options


def in_each(line: Line) -> str:
    """What to say after a count that is for each of several holders."""
    return " in each" if line.piece.copies > line.entry.count else ""


def priced(line: Line) -> str:
    """A carrier's price has its load's in it, and that is printed again below."""
    return f"{line.price} with its load" if line.children and line.charges else line.price


def fives(track: Track) -> list[int]:
    """Its boxes in groups, for counting. A blank takes about the room of one group."""
    boxes = track.boxes if track.boxes <= LONGEST_TRACK else 5
    return [min(5, left) for left in range(boxes, 0, -5)]


def units_of(report: Report) -> list[PrintedUnit]:
    """Every line at any depth, in reading order."""
    by_path: dict[tuple[int, ...], PrintedUnit] = {}
    number, room = 1, MOST_BOXES
    for line in every_line(report.lines):
        piece = line.piece
        numbers = range(number, number + piece.copies * line.card.on_table)
        boxes = piece.copies * sum(sum(fives(track)) for track in line.card.tracks)
        by_path[piece.path] = unit = PrintedUnit(line, numbers, by_path.get(piece.path[:-1]), boxes <= room)
        number, room = numbers.stop, room - boxes * unit.boxed
    return list(by_path.values())
