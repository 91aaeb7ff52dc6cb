"""The pieces of a list: the number that each goes by at the table, and the tracks that are ticked off on it."""

from collections import Counter
from dataclasses import dataclass
from string import ascii_uppercase

from .card import Track
from .report import Line, Report, every_line


@dataclass(frozen=True, eq=False)
class NumberedLine:
    line: Line
    #: One to each copy, with counts multiplied out. It is empty for what gets no counter, such as ammunition.
    numbers: range
    #: The line that this one is listed in.
    holder: "NumberedLine | None"
    #: For a formation, which holds pieces and is none itself: its copies' places among those beside it, from 1.
    places: range = range(0)

    def designation(self, index: int) -> str:
        """What copy `index`, counted from 0, goes by: "#7" for a piece, "B" for a formation, "B2" for one inside that.

        It is empty for what is neither, such as ammunition.
        """
        if self.numbers:
            return f"#{self.numbers[index]}"
        if not self.places:
            return ""
        place = self.places[index % len(self.places)]
        above = self.holder_designation(index)
        if not above:
            return _letters(place)
        return f"{above}{place}" if above.isalpha() else f"{above}.{place}"

    def holder_designation(self, index: int) -> str:
        """That of the holder's copy that this line's copy `index` is in."""
        return self.holder.designation(index // self.line.entry.count) if self.holder else ""

    def holder_number(self, index: int) -> int | None:
        """The number of the holder's copy that this line's copy `index`, counted from 0, is in.

        None if there is no holder, or if the holder has no numbers.
        """
        if self.holder is None or not self.holder.numbers:
            return None
        copies_in_each_holder = self.line.entry.count
        return self.holder.numbers[index // copies_in_each_holder]


def numbered(report: Report) -> list[NumberedLine]:
    """Every line at any depth, in reading order, with its pieces numbered from 1."""
    by_path: dict[tuple[int, ...], NumberedLine] = {}
    next_number = 1
    formations_in: Counter[tuple[int, ...]] = Counter()
    for line in every_line(report.lines):
        first_number = next_number
        if line.card.on_table:
            next_number += line.piece.copies
        path = line.piece.path
        holder = by_path.get(path[:-1])
        first_place = formations_in[path[:-1]] + 1
        if not line.card.on_table and (line.children or line.hold):
            formations_in[path[:-1]] += line.entry.count
        places = range(first_place, formations_in[path[:-1]] + 1)
        by_path[path] = NumberedLine(line, range(first_number, next_number), holder, places)
    return list(by_path.values())


def _letters(place: int) -> str:
    """A for 1, Z for 26, and then AA."""
    letters = ""
    while place:
        place, last = divmod(place - 1, len(ascii_uppercase))
        letters = ascii_uppercase[last] + letters
    return letters


def tracks_by_key(line: Line) -> dict[str, Track]:
    """The tracks that each copy of this line has, in the order of its card."""
    return {track.key: track for track in line.card.tracks}
