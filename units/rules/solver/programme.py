"""An integer programme with exact amounts and aims in order of importance. It knows nothing of lists."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import floor, lcm
from typing import NamedTuple

from .. import limits
from ..numbers import Exact
from .bounds import Column
from .search import Room, Search
from .work import Work

#: More columns than this, or prices with a finer common denominator, are left out and the result is not proven.
_MOST_COLUMNS = 600
_FINEST = 10**40
#: How many of the best values are searched for one by one, before halving the range.
_TRIES = 3
#: How many of the best values may be ruled out one by one by the bounds alone, which needs no search.
_GLANCES = 2_000
#: The row that most moves are likely to draw on, such as the points. It can show that another row is out of reach.
_PURSE = 0

#: By row: the least and the most that its sum may be.
_Ranges = dict[int, tuple[int, int]]


@dataclass(frozen=True)
class Move:
    #: By row: what one of it adds.
    uses: Mapping[int, Exact]
    most: int | None = None
    #: The row, if any, that makes it share its `most` with other moves.
    group: int | None = None
    #: If it is made at all, it is made at least this many times.
    fewest: int = 1


class Pick(NamedTuple):
    """A move's place in a search. Of equally good answers, this decides which is found."""

    move: int
    #: The share of what is left of a row that it would like.
    share: float = 0
    row: int = 0
    least: int = 0
    #: Whether to keep it even if an earlier pick does just the same.
    distinct: bool = False
    most: int | None = None


class Aim(NamedTuple):
    """A row, with no negative amounts, to make as large or as small as can be."""

    row: int
    largest: bool = True
    #: A second row, and an earlier aim's row that the two add up to. It changes no answer but shortens the search.
    rest: tuple[int, int] | None = None


class Programme:
    """Moves are known by their index in `moves`, and rows by theirs in `rooms`."""

    def __init__(self, rooms: Sequence[Exact | None], moves: Sequence[Move]) -> None:
        """Each row's sum may not pass its room. A row with no room is there to be aimed at."""
        #: By row: what its amounts are multiplied by, to make whole numbers of them.
        self.scales = [1] * len(rooms)
        kept = self._fit_scales(moves)
        #: Whether no move had to be left out.
        self.whole = len(kept) == len(moves)
        self.groups = [move.group for move in moves]
        self.fewest = [move.fewest for move in moves]

        #: By row, in whole numbers.
        self.rooms: dict[int, int] = {}
        for row, room in enumerate(rooms):
            if room is not None:
                self.rooms[row] = floor(room * self.scales[row])

        #: By move, then row, in whole numbers.
        self.uses: dict[int, dict[int, int]] = {}
        #: By move: how many times it can be made.
        self.most: dict[int, int] = {}
        #: The moves whose `most` is a cap of their own, and not just what a shared room allows.
        self.capped: set[int] = set()
        #: By move: the row that holds it to its `most`, if one does.
        self._held_by: dict[int, int] = {}
        for index in kept:
            self._add_move(index, moves[index])

        uses_by_row = self._uses_by_row()
        # Twice, because a move that one row holds down may then give less room back to an earlier row.
        for _ in range(2):
            for row, uses in uses_by_row.items():
                self._narrow(row, uses)
        #: The rows whose room can still be passed. The search ignores the others.
        self.binding = [row for row, room in self.rooms.items() if self._reach(row, uses_by_row) > room]
        # A row that the search ignores lives on only in the `most` that it set.
        searched = set(self.binding)
        self.capped.update(index for index, row in self._held_by.items() if row not in searched)

    def _fit_scales(self, moves: Sequence[Move]) -> list[int]:
        """Raise the scales to suit each move in turn, and return the moves that were not too fine for that."""
        kept = []
        for index, move in enumerate(moves):
            needed = {row: lcm(self.scales[row], use.denominator) for row, use in move.uses.items()}
            if max(needed.values(), default=1) > _FINEST:
                continue
            kept.append(index)
            for row, scale in needed.items():
                self.scales[row] = scale
        return kept

    def _add_move(self, index: int, move: Move) -> None:
        self.uses[index] = {row: int(use * self.scales[row]) for row, use in move.uses.items() if use}
        if move.most is None:
            self.most[index] = limits.PIECES
        else:
            self.most[index] = move.most
            self.capped.add(index)

    def _uses_by_row(self) -> dict[int, dict[int, int]]:
        """By row, then move, for the rows that have a room."""
        by_row: dict[int, dict[int, int]] = {row: {} for row in self.rooms}
        for index, uses in self.uses.items():
            for row, use in uses.items():
                if row in by_row:
                    by_row[row][index] = use
        return by_row

    def _narrow(self, row: int, uses: Mapping[int, int]) -> None:
        """Hold each move to what fits in this row, even if the others give back all the room that they can."""
        given_back = sum(-use * self.most[index] for index, use in uses.items() if use < 0)
        room = self.rooms[row] + given_back
        for index, use in uses.items():
            if use <= 0:
                continue
            copies_that_fit = room // use
            if copies_that_fit < self.most[index]:
                self.most[index] = max(0, copies_that_fit)
                self._held_by[index] = row
                # A row that only one move uses is that move's cap.
                if len(uses) == 1:
                    self.capped.add(index)

    def _reach(self, row: int, uses_by_row: Mapping[int, Mapping[int, int]]) -> int:
        """No less than the most that a row can come to."""
        takers = {index: use for index, use in uses_by_row[row].items() if use > 0 and self.most[index]}
        reach = sum(use * self.most[index] for index, use in takers.items())
        if row == _PURSE or not takers:
            return reach

        prices = uses_by_row.get(_PURSE, {})
        every_taker_has_a_price = takers.keys() <= prices.keys()
        if not every_taker_has_a_price or min(prices.values()) <= 0:
            return reach
        # Nothing refills the purse, so the row gets no further than if one taker spent it all.
        affordable = max(use * self.rooms[_PURSE] // prices[index] for index, use in takers.items())
        return min(reach, max(0, affordable))

    def solve(self, picks: Sequence[Pick], aims: Sequence[Aim], work: Work) -> Counter[int] | None:
        """How many of each move best meets the first aim, then the second, and so on. None if none was found."""
        aimed = _aimed_rows(aims)
        others = [row for row in self.binding if row not in aimed]
        moves, columns = self._columns(picks, aimed, others, work)
        other_rooms = tuple(self.rooms[row] for row in others)
        climb = _Climb(columns, self._widest_ranges(aimed, columns), other_rooms, self.scales, work)

        if not aims:
            climb.find_any()
        for aim in aims:
            climb.settle(aim)
            if climb.found is None:
                break
        if climb.found is None:
            return None
        counts = dict(zip(moves, climb.found, strict=True))
        return Counter({move: count for move, count in counts.items() if count > 0})

    def _widest_ranges(self, aimed: Sequence[int], columns: Sequence[Column]) -> _Ranges:
        ranges = {}
        for row in aimed:
            side = _side_of(row, aimed)
            highest = sum(column.uses[side] * column.most for column in columns)
            if row in self.rooms:
                highest = min(highest, self.rooms[row])
            ranges[row] = (0, highest)
        return ranges

    def _columns(
        self, picks: Sequence[Pick], aimed: Sequence[int], others: Sequence[int], work: Work
    ) -> tuple[list[int], list[Column]]:
        """The moves to search among and a column for each, in the order of the picks.

        Of moves that do the same, one is kept: the first that would like a share, or else the last.
        """
        sides = _sides(aimed, others)
        # An uncapped move can stand in for any other that does the same.
        uncapped_effects = set()
        by_place: dict[int, Column] = {}
        for place in _places_by_preference(picks):
            pick = picks[place]
            if not self.most.get(pick.move):
                continue
            by_row = self.uses[pick.move]
            uses = tuple(sign * by_row.get(row, 0) for row, sign in sides)
            effect = (uses, self.fewest[pick.move])
            if pick.distinct or effect not in uncapped_effects:
                by_place[place] = self._column(pick, uses, aimed)
            if pick.move not in self.capped and pick.most is None:
                uncapped_effects.add(effect)

        steps_to_a_pick = 4 + len(sides) // 2
        work.left -= len(picks) * steps_to_a_pick
        if len(by_place) > _MOST_COLUMNS or not self.whole:
            work.proven = False
        most_preferred = list(by_place)[:_MOST_COLUMNS]
        places = sorted(most_preferred)
        moves = [picks[place].move for place in places]
        columns = [by_place[place] for place in places]
        return moves, columns

    def _column(self, pick: Pick, uses: tuple[int, ...], aimed: Sequence[int]) -> Column:
        most = self.most[pick.move]
        return Column(
            uses,
            most=most if pick.most is None else min(most, pick.most),
            capped=pick.move in self.capped or pick.most is not None,
            group=self.groups[pick.move],
            least=pick.least,
            share=pick.share,
            side=_side_of(pick.row, aimed) if pick.share else 0,
            fewest=self.fewest[pick.move],
        )


def _aimed_rows(aims: Sequence[Aim]) -> list[int]:
    """Each row whose sum the search must hold within a range, once."""
    rows = [aim.row for aim in aims]
    for aim in aims:
        if aim.rest:
            rest_row, _total_row = aim.rest
            rows.append(rest_row)
    return list(dict.fromkeys(rows))


def _sides(aimed: Sequence[int], others: Sequence[int]) -> list[tuple[int, int]]:
    """The row and the sign of each side of the search.

    A side sets only a most. So an aimed row has two: itself, and then its negative, which sets its least.
    """
    sides = []
    for row in aimed:
        sides += [(row, 1), (row, -1)]
    for row in others:
        sides.append((row, 1))
    return sides


def _side_of(row: int, aimed: Sequence[int]) -> int:
    """The first of an aimed row's two sides."""
    return 2 * aimed.index(row)


def _places_by_preference(picks: Sequence[Pick]) -> list[int]:
    """Those that would like a share, from first to last; then the rest, from last to first."""
    with_share = [place for place, pick in enumerate(picks) if pick.share]
    without_share = [place for place, pick in enumerate(picks) if not pick.share]
    return [*with_share, *reversed(without_share)]


class _Climb:
    """Settles one aim after another, by asking the search whether a range of scores can be reached.

    A score is the sum of an aim's row, made negative if the aim is a small sum, so that higher is always better.
    """

    def __init__(
        self, columns: Sequence[Column], ranges: _Ranges, other_rooms: Room, scales: Sequence[int], work: Work
    ) -> None:
        self.columns = columns
        #: For the aimed rows. Each closes to one value when its aim is settled.
        self.ranges = ranges
        self.aimed = list(ranges)
        self.other_rooms = other_rooms
        self.scales = scales
        self.work = work
        aimed_sides = [_side_of(row, self.aimed) for row in self.aimed]
        self.search = Search(columns, self._room(ranges), aimed_sides, work)
        #: The best answer so far: a count for each column.
        self.found: list[int] | None = None

    def find_any(self) -> None:
        self.found = self.search.find(self._room(self.ranges))

    def settle(self, aim: Aim) -> None:
        """Find the best score that the earlier aims leave possible, and hold the later aims to it."""
        lowest, highest = self.ranges[aim.row]
        if highest < 0:
            return
        worst, best = sorted((_signed(aim, lowest), _signed(aim, highest)))
        # With no answer yet, even the worst score would be a gain.
        score = worst - 1 if self.found is None else self._score(aim, self.found)
        hope = self._highest_admitted(aim, score, best)

        # The best answer is usually at the top of what the bounds admit, so the top is tried before any halving.
        tries_left = _TRIES
        glances_left = _GLANCES
        while score < hope and not self.work.spent:
            if tries_left > 0 and glances_left > 0 and not self._admits(aim, hope, hope):
                hope -= 1
                glances_left -= 1
                continue
            if self.found is None and tries_left < _TRIES:
                # The top has failed. Get any answer now, in case the work runs out.
                wanted = worst
            elif tries_left > 0:
                wanted = hope
            else:
                wanted = (score + hope + 1) // 2
            tries_left -= 1
            counts = self.search.find(self._room(self._narrowed(aim, wanted, hope)))
            if counts is None:
                hope = wanted - 1
            else:
                self.found = counts
                score = self._score(aim, counts)

        if self.found is not None:
            self.ranges = self._narrowed(aim, score, score)

    def _score(self, aim: Aim, counts: Sequence[int]) -> int:
        side = _side_of(aim.row, self.aimed)
        total = sum(count * column.uses[side] for count, column in zip(counts, self.columns, strict=True))
        return _signed(aim, total)

    def _highest_admitted(self, aim: Aim, score: int, best: int) -> int:
        """The highest score, from the one in hand up to `best`, that the bounds do not rule out."""
        low, high = score, best
        while low < high:
            middle = (low + high + 1) // 2
            if self._admits(aim, middle, best):
                low = middle
            else:
                high = middle - 1
        return high

    def _admits(self, aim: Aim, low_score: int, high_score: int) -> bool:
        return self.search.admits(self._room(self._narrowed(aim, low_score, high_score)))

    def _narrowed(self, aim: Aim, low_score: int, high_score: int) -> _Ranges:
        """Every range, with this aim's held between two scores."""
        low, high = sorted((_signed(aim, low_score), _signed(aim, high_score)))
        ranges = dict(self.ranges)
        ranges[aim.row] = (low, high)
        if aim.rest:
            rest_row, total_row = aim.rest
            total, _ = self.ranges[total_row]
            # The rest is the total less the aim's sum. Each of the three rows has its own scale.
            aim_scale = self.scales[aim.row]
            rest_scale = self.scales[rest_row]
            total_scale = self.scales[total_row]
            common_scale = aim_scale * total_scale
            least_left = total * aim_scale - high * total_scale
            most_left = total * aim_scale - low * total_scale
            least = _divide_rounding_up(least_left * rest_scale, common_scale)
            most = most_left * rest_scale // common_scale
            ranges[rest_row] = (max(0, least), most)
        return ranges

    def _room(self, ranges: _Ranges) -> Room:
        """The room on each side, in the order of `_sides`."""
        room = []
        for low, high in ranges.values():
            room += [high, -low]
        return (*room, *self.other_rooms)


def _signed(aim: Aim, amount: int) -> int:
    """Turns the sum of the aim's row into its score, or a score back into the sum."""
    return amount if aim.largest else -amount


def _divide_rounding_up(numerator: int, denominator: int) -> int:
    """Exactly, at any size: `ceil(a / b)` would go through a float."""
    return -(-numerator // denominator)
