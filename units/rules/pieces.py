"""The pieces of a list: the number that each goes by at the table, and the tracks that are ticked off on it."""

from dataclasses import dataclass

from .card import Track
from .report import Line, Report, every_line


@dataclass(frozen=True, eq=False)
class NumberedLine:
    line: Line
    #: One to each copy, with counts multiplied out. It is empty for what gets no counter, such as ammunition.
    numbers: range
    #: The line that this one is listed in.
    holder: "NumberedLine | None"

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
    for line in every_line(report.lines):
        first_number = next_number
        if line.card.on_table:
            next_number += line.piece.copies
        path = line.piece.path
        holder = by_path.get(path[:-1])
        by_path[path] = NumberedLine(line, range(first_number, next_number), holder)
    return list(by_path.values())


def tracks_by_key(line: Line) -> dict[str, Track]:
    """The tracks that each copy of this line has, in the order of its card."""
    return {track.key: track for track in line.card.tracks}
