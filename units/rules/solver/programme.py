"""An integer programme with exact amounts and aims in order of importance. It knows nothing of lists."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import lcm
from typing import NamedTuple

from .. import limits
from ..numbers import Exact
from .bounds import Column
from .search import Room, Search
from .work import Work

#: More columns than this, or prices with a finer common denominator, are left out and the result is not proven.
_MOST_COLUMNS = 600
_FINEST = 10**40
#: How many of the best values are asked for one by one, before halving the range.
_TRIES, _GLANCES = 3, 2_000


@dataclass(frozen=True)
class Move:
    #: By row: what one of it adds.
    uses: Mapping[int, Exact]
    most: int | None = None
    #: The row, if any, that makes it share its `most` with other moves.
    group: int | None = None


class Pick(NamedTuple):
    """A move's place in a search. Of equally good answers, this decides which is found."""

    move: int
    #: The share of what is left of a row that it would like.
    share: float = 0
    row: int = 0
    least: int = 0
    #: Whether to keep it even if an earlier pick does just the same.
    distinct: bool = False


class Aim(NamedTuple):
    """A row, with no negative amounts, to make as large or as small as can be."""

    row: int
    largest: bool = True
    #: A second row, and an earlier aim's row that the two add up to. It changes no answer but shortens the search.
    rest: tuple[int, int] | None = None


class Programme:
    def __init__(self, rooms: Sequence[Exact | None], moves: Sequence[Move]) -> None:
        """Each row's sum may not pass its room. A row with no room is there to be aimed at."""
        scales = [1] * len(rooms)
        self.whole = True
        #: By move, then row, in whole numbers.
        self.uses: dict[int, dict[int, int]] = {}
        kept = []
        for index, move in enumerate(moves):
            finer = {row: lcm(scales[row], use.denominator) for row, use in move.uses.items()}
            if max(finer.values(), default=1) > _FINEST:
                self.whole = False
                continue
            kept.append(index)
            for row, scale in finer.items():
                scales[row] = scale
        for index in kept:
            self.uses[index] = {row: int(use * scales[row]) for row, use in moves[index].uses.items() if use}
        self.scales, self.groups = scales, [move.group for move in moves]
        self.rooms = {row: room * scales[row] // 1 for row, room in enumerate(rooms) if room is not None}
        self.most = {index: limits.PIECES if (most := moves[index].most) is None else most for index in kept}
        self.capped = {index for index in kept if moves[index].most is not None}
        self._narrow()

    def _narrow(self) -> None:
        """Bound each move by the room, and find the rows that can still be broken."""
        rows: dict[int, dict[int, int]] = {row: {} for row in self.rooms}
        for index, uses in self.uses.items():
            for row in uses.keys() & rows.keys():
                rows[row][index] = uses[row]
        for row, uses in (*rows.items(), *rows.items()):
            room = self.rooms[row] - sum(use * self.most[index] for index, use in uses.items() if use < 0)
            for index, use in uses.items():
                if use > 0 and room // use < self.most[index]:
                    self.most[index] = max(0, room // use)
                    if len(uses) == 1:
                        self.capped.add(index)
        self.binding = [row for row in rows if self._reach(row, rows) > self.rooms[row]]

    def _reach(self, row: int, rows: Mapping[int, Mapping[int, int]]) -> int:
        """No less than the most that a row can come to."""
        takers = {index: use for index, use in rows[row].items() if use > 0 and self.most[index]}
        reach = sum(use * self.most[index] for index, use in takers.items())
        purse = rows.get(0, {})
        if row and takers and takers.keys() <= purse.keys() and min(purse.values()) > 0:
            return min(reach, max(0, *(use * self.rooms[0] // purse[index] for index, use in takers.items())))
        return reach

    def solve(self, picks: Sequence[Pick], aims: Sequence[Aim], work: Work) -> Counter[int] | None:
        """How many of each move best meets the first aim, then the second, and so on. None if none was found."""
        aimed = list(dict.fromkeys([*(aim.row for aim in aims), *(aim.rest[0] for aim in aims if aim.rest)]))
        others = [row for row in self.binding if row not in aimed]
        moves, columns = self._columns(picks, aimed, others, work)
        ranges = {}
        for place, row in enumerate(aimed):
            reach = sum(column.uses[2 * place] * column.most for column in columns)
            ranges[row] = (0, min(reach, self.rooms.get(row, reach)))
        climb = _Climb(columns, ranges, tuple(self.rooms[row] for row in others), work)
        if not aims:
            climb.found = climb.search.find(climb.room({}))
        for aim in aims:
            climb.settle(aim, self.scales)
            if climb.found is None:
                break
        return None if climb.found is None else +Counter(dict(zip(moves, climb.found, strict=True)))

    def _columns(
        self, picks: Sequence[Pick], aimed: Sequence[int], others: Sequence[int], work: Work
    ) -> tuple[list[int], list[Column]]:
        """Of moves that do the same, one is kept: the first that would like a share, or else the last."""
        sides = [*((row, sign) for row in aimed for sign in (1, -1)), *((row, 1) for row in others)]
        seen, kept = set(), []
        for place, pick in sorted(enumerate(picks), key=lambda each: (0, each[0]) if each[1].share else (1, -each[0])):
            if not self.most.get(pick.move):
                continue
            given = self.uses[pick.move]
            uses = tuple(sign * given.get(row, 0) for row, sign in sides)
            capped = pick.move in self.capped
            if pick.distinct or uses not in seen:
                liked = (pick.share, 2 * aimed.index(pick.row)) if pick.share else (0, 0)
                column = Column(uses, self.most[pick.move], capped, self.groups[pick.move], pick.least, *liked)
                kept.append((place, pick.move, column))
            if not capped:
                seen.add(uses)
        work.left -= len(picks) * (4 + len(sides) // 2)
        if len(kept) > _MOST_COLUMNS or not self.whole:
            work.proven = False
        kept = sorted(kept[:_MOST_COLUMNS])
        return [move for _, move, _ in kept], [column for _, _, column in kept]


class _Climb:
    """Settles one aim after another, by asking the search whether a range of values can be reached."""

    def __init__(self, columns: Sequence[Column], ranges: dict[int, tuple[int, int]], others: Room, work: Work) -> None:
        self.columns, self.ranges, self.others, self.work = columns, ranges, others, work
        self.search = Search(columns, self.room({}), range(0, 2 * len(ranges), 2), work)
        self.found: list[int] | None = None

    def room(self, narrowed: Mapping[int, tuple[int, int]]) -> Room:
        ranges = {**self.ranges, **narrowed}
        return (*(side for low, high in ranges.values() for side in (high, -low)), *self.others)

    def settle(self, aim: Aim, scales: Sequence[int]) -> None:
        """Values are signed here, so that larger is always better."""
        sign, side = 1 if aim.largest else -1, 2 * list(self.ranges).index(aim.row)
        if self.ranges[aim.row][1] < 0:
            return
        worst, best = sorted(sign * end for end in self.ranges[aim.row])

        def between(low: int, high: int) -> dict[int, tuple[int, int]]:
            low, high = sorted((sign * low, sign * high))
            if not aim.rest:
                return {aim.row: (low, high)}
            rest, both = aim.rest
            whole, part = self.ranges[both][0] * scales[aim.row], scales[both]
            over, under = scales[rest], scales[aim.row] * part
            least, most = -((high * part - whole) * over // under), (whole - low * part) * over // under
            return {aim.row: (low, high), rest: (max(0, least), most)}

        def value() -> int:
            pairs = zip(self.found or (), self.columns, strict=False)
            return worst - 1 if self.found is None else sign * sum(n * column.uses[side] for n, column in pairs)

        have = low = value()
        hope = best
        while low < hope:
            middle = (low + hope + 1) // 2
            low, hope = (middle, hope) if self.search.admits(self.room(between(middle, best))) else (low, middle - 1)
        tries, glances = _TRIES, _GLANCES
        while have < hope and not self.work.spent:
            if tries > 0 and glances and not self.search.admits(self.room(between(hope, hope))):
                hope, glances = hope - 1, glances - 1
                continue
            least = hope if tries > 0 else (have + hope + 1) // 2
            if self.found is None and tries < _TRIES:
                least = worst
            tries -= 1
            if (counts := self.search.find(self.room(between(least, hope)))) is None:
                hope = least - 1
            else:
                self.found = counts
                have = value()
        if self.found is not None:
            self.ranges |= between(have, have)
