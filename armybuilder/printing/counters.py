"""Counter sheets: what goes on them, and where."""

from dataclasses import dataclass
from functools import cached_property

from units.rules.card import Counter
from units.rules.report import Line, Report

from . import belonging
from .printed_units import units_of

#: In millimetres. With its margins and its caption, a sheet fits A4 and Letter.
GRID_WIDTH = 178
GRID_HEIGHT = 229


@dataclass(frozen=True)
class Size:
    label: str
    millimetres: float

    @property
    def columns(self) -> int:
        return int(GRID_WIDTH // self.millimetres)

    @property
    def to_a_sheet(self) -> int:
        return self.columns * int(GRID_HEIGHT // self.millimetres)


@dataclass(frozen=True)
class Colour:
    label: str
    ground: str
    ink: str


SIZES = {
    "13": Size("½″ (12.7 mm)", 12.7),
    "16": Size("⅝″ (15.9 mm)", 15.875),
    "19": Size("¾″ (19.1 mm)", 19.05),
    "25": Size("1″ (25.4 mm)", 25.4),
}
# Three are pale and three dark, so that two sides can differ on a black and white printer too.
COLOURS = {
    "white": Colour("White", "#ffffff", "#000000"),
    "sand": Colour("Sand", "#f0d890", "#000000"),
    "blue": Colour("Blue", "#b5d5f0", "#000000"),
    "red": Colour("Red", "#9c1f16", "#ffffff"),
    "green": Colour("Green", "#39521f", "#ffffff"),
    "black": Colour("Black", "#000000", "#ffffff"),
}


@dataclass(frozen=True, slots=True)
class Chit:
    number: int
    name: str
    face: Counter
    #: How many pieces it stands for, numbered on from `number`.
    pieces: int = 1
    #: What it is in, such as "in A2".
    holder: str = ""

    @property
    def label(self) -> str:
        return f"#{self.number}" if self.pieces == 1 else f"#{self.number}–{self.number + self.pieces - 1}"


@dataclass(frozen=True, slots=True)
class Marker:
    sign: str
    caption: str


@dataclass(frozen=True)
class Counters:
    report: Report
    size: Size
    colour: Colour

    @cached_property
    def chits(self) -> list[Chit]:
        chits = []
        for unit in units_of(self.report):
            line = unit.line
            for in_one_holder in _parted(unit.numbers, line.entry.count):
                for sharing in _parted(in_one_holder, line.card.to_a_counter):
                    holder = belonging.on_a_counter(unit.numbered_line, unit.numbers.index(sharing[0]))
                    chits.append(Chit(sharing[0], _name_on_a_counter(line), line.card.counter, len(sharing), holder))
        return chits

    @cached_property
    def markers(self) -> list[Marker]:
        """From the game's optional `markers` module, whose `needed(force)` counts each sign and caption."""
        module = self.report.game.part("markers")
        if not module:
            return []
        markers = []
        for (sign, caption), number in module.needed(self.report.force).items():
            markers += [Marker(sign, caption)] * number
        return markers

    @cached_property
    def sheets(self) -> list[list[Chit | Marker]]:
        squares: list[Chit | Marker] = [*self.chits, *self.markers]
        step = self.size.to_a_sheet
        return [squares[start : start + step] for start in range(0, len(squares), step)]


def _name_on_a_counter(line: Line) -> str:
    """Less what the counter's face says already, as it does an Ogre's mark."""
    mark = line.card.counter.left
    return "" if line.name == mark else line.name.removesuffix(f" {mark}")


def _parted(numbers: range, size: int) -> list[range]:
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]
