"""Dynamic programming from the top down: whole counts of columns that fit the room on every side."""

from collections.abc import Iterator, Sequence

from . import bounds
from .bounds import Column, Cut
from .work import Work

Room = tuple[int, ...]

#: One question may take no more than this, so that a hard one leaves steps for easier ones.
_STEPS_TO_A_QUESTION = 250_000
#: Only this many sides are played off against each other. The rest are caps.
_PAIRED = 16


class Search:
    """A state is a depth and the room left. One that failed is never entered again, whatever the question."""

    def __init__(self, columns: Sequence[Column], widest: Room, exact: Sequence[int], work: Work) -> None:
        """Each side in `exact` is followed by its own negative, which sets the least that it must come to."""
        self.columns, self.work = columns, work
        sides = range(len(widest))
        series: list[Sequence[Cut | None]] = [bounds.plain_cuts(columns, side) for side in sides]
        paired = sides[:_PAIRED]
        needs = [side for side in paired if any(column.uses[side] < 0 for column in columns)]
        for need in needs:
            for purse in paired:
                if purse != need and not (purse in exact and need == purse + 1):
                    series += bounds.ratio_cuts(columns, need, purse)
        self.opening = [cuts[0] for cuts in series if cuts[0]]
        self.cuts = [list(_bearing(column, depth, series)) for depth, column in enumerate(columns)]
        self.ceilings = list(zip(*(bounds.ceilings(columns, side) for side in sides), strict=True))
        self.sums = [(side, bounds.Sums(columns, side, widest[side])) for side in exact]
        self.failed: set[tuple[int, Room]] = set()
        self.effort = 6 + len(widest) // 2 + sum(1 + sums.size // 4096 for _, sums in self.sums)
        work.left -= len(columns) * (2 * len(series) + 4 * self.effort)

    def admits(self, room: Room) -> bool:
        """False only if there is certainly no answer."""
        self.work.left -= self.effort
        fits = all(a * room[side] + b * room[other] >= floor for side, a, other, b, floor in self.opening)
        return fits and self._reachable(0, room)

    def find(self, room: Room) -> list[int] | None:
        """A count for each column. None if there is none, or if the work ran out, which `work` then records."""
        if not self.admits(room):
            return None
        work, stop = self.work, max(0, self.work.left - _STEPS_TO_A_QUESTION)
        counts = [0] * len(self.columns)
        stack = [(room, self._counts(0, room))] if counts else []
        while stack:
            if work.left <= stop:
                work.proven = False
                return None
            work.left -= self.effort
            depth, (room, untried) = len(stack), stack[-1]
            if (count := next(untried, None)) is None:
                self.failed.add((depth - 1, stack.pop()[0]))
                continue
            counts[depth - 1] = count
            if count:
                room = tuple(left - count * use for left, use in zip(room, self.columns[depth - 1].uses, strict=True))
            if depth == len(counts):
                return counts
            room = tuple(map(min, room, self.ceilings[depth])) if room else room
            if (depth, room) not in self.failed and self._reachable(depth, room):
                stack.append((room, self._counts(depth, room)))
        return None if counts else []

    def _reachable(self, depth: int, room: Room) -> bool:
        return all(sums.any_between(depth, -room[side + 1], room[side]) for side, sums in self.sums)

    def _counts(self, depth: int, room: Room) -> Iterator[int]:
        """The counts that pass every cut, outward from the one that is liked best."""
        column = self.columns[depth]
        low, high = column.least, column.most
        self.work.left -= len(self.cuts[depth])
        for (side, a, other, b, floor), use in self.cuts[depth]:
            slack = a * room[side] + b * room[other] - floor
            if use > 0:
                high = min(high, slack // use)
            elif use < 0:
                low = max(low, -(slack // -use))
            elif slack < 0:
                return
        if low > high:
            return
        liked = round(room[column.side] * column.share / column.uses[column.side]) if column.share else 0
        for count in _outward(max(low, min(high, liked)), low, high):
            if not 0 < count < column.fewest:
                yield count


def _outward(start: int, low: int, high: int) -> Iterator[int]:
    yield start
    for step in range(1, max(start - low, high - start) + 1):
        if start - step >= low:
            yield start - step
        if start + step <= high:
            yield start + step


def _bearing(column: Column, depth: int, series: Sequence[Sequence[Cut | None]]) -> Iterator[tuple[Cut, int]]:
    """The cuts that a count of this column could break, each with what one copy takes from it."""
    for cuts in series:
        if cut := cuts[depth + 1]:
            use = cut.weight * column.uses[cut.side] + cut.other_weight * column.uses[cut.other]
            if use or cut is not cuts[depth]:
                yield cut, use
