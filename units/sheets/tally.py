"""What became of a book's rows, counted, and its problems gathered by kind."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from .grid import Problem
from .reading import Place, Reading
from .rows import Row


class Tally(NamedTuple):
    """For one sheet. The last four add up to `rows`."""

    sheet: str
    rows: int
    read: int
    refused: int
    headings: int
    passed_over: int


def of_each_sheet(reading: Reading, refused: Iterable[Row]) -> list[Tally]:
    """A row that is in two tables, side by side, counts once: as refused if either half is."""
    fates = dict.fromkeys(reading.headings, "headings")
    fates |= dict.fromkeys(reading.passed_over, "passed_over")
    for place, was_read in reading.thresholds.items():
        fates[place] = "read" if was_read else "refused"
    fates |= dict.fromkeys(map(_place_of, reading.rows), "read")
    fates |= dict.fromkeys(map(_place_of, refused), "refused")
    counts = Counter((place.sheet, fate) for place, fate in fates.items())
    tallies = []
    for index, sheet in enumerate(reading.sheets):
        if sheet.rows:
            parts = [counts[index, fate] for fate in ("read", "refused", "headings", "passed_over")]
            tallies.append(Tally(sheet.name, len(sheet.rows), *parts))
    return tallies


def _place_of(row: Row) -> Place:
    return Place(row.layout.index, row.number)


def grouped(problems: Iterable[Problem]) -> list[list[Problem]]:
    """Like with like, and the rarest first, so that many of one kind do not bury the one that matters."""
    groups = defaultdict(list)
    for problem in problems:
        groups[problem.kind].append(problem)
    return sorted(groups.values(), key=len)
