"""A battle as it now stands. Every page of one reads this, at a cost that the length of its log does not change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import QuerySet

from units.rules.numbers import Exact
from units.rules.play.marks import Mark, Spot, Stamp
from units.rules.play.sheet import Sheet

from .blanks import FrozenSheet, blank_sheet_of
from .models import Battle, BattleSide, StoredMark
from .models.marks import EVERY_TURN, path_from

#: The turn and the objectives are marked as hits are, so they too can wait for a signal.
WHOLE_BATTLE = 0
TURN = Spot((), 1, "turn")
OBJECTIVES = Spot((), 1, "objectives")
FIRST_TURN = 1
LAST_TURN = 999
MOST_OBJECTIVES = 9_999
_NO_STAMP = Stamp(FIRST_TURN, 0, "")


@dataclass(frozen=True, eq=False)
class SideState:
    side: BattleSide
    blank: FrozenSheet
    #: The mark that counts in this turn, with its stamp, for each spot that has one. `OBJECTIVES` is among them.
    standing: Mapping[Spot, Mark]

    @cached_property
    def sheet(self) -> Sheet:
        return self.blank.filled({spot: mark.marked for spot, mark in self.standing.items()})

    @property
    def objectives(self) -> int:
        return self.standing[OBJECTIVES].marked if OBJECTIVES in self.standing else 0


@dataclass(frozen=True, eq=False)
class BattleState:
    battle: Battle
    #: The mark that set the turn, if any has.
    turn_mark: Mark | None
    sides: tuple[SideState, ...]
    #: The side and spot of marks that the caller has just stored, by the version that each gave the battle.
    just_marked: Mapping[int, tuple[int, Spot]] = field(default_factory=dict)

    @property
    def turn(self) -> int:
        return self.turn_mark.marked if self.turn_mark else FIRST_TURN

    @property
    def furthest_turn(self) -> int:
        """A mark stamped with this, and with a counter above `highest_counter`, beats all that the battle has."""
        return max(self.turn, self._highest_stamp.furthest_turn)

    @property
    def highest_counter(self) -> int:
        return self._highest_stamp.counter

    @cached_property
    def _highest_stamp(self) -> Stamp:
        if not any(side.blank.has_tracks_that_last_a_turn for side in self.sides):
            # The highest always stands, and here nothing stands in another turn.
            marks = [self.turn_mark, *(mark for side in self.sides for mark in side.standing.values())]
            return max((mark.stamp for mark in marks if mark), default=_NO_STAMP)
        stamps = self.battle.marks.values_list("furthest_turn", "counter", "device")
        highest = stamps.order_by("-furthest_turn", "-counter", "-device").first()
        return Stamp(*highest) if highest else _NO_STAMP

    def score_of(self, side: SideState) -> Exact:
        """Its enemy's losses, and its own points for objectives."""
        return side.objectives + sum(other.sheet.conceded for other in self.sides if other is not side)

    def changed_since(self, version: int) -> set[tuple[int, Spot]]:
        """The side's number and the spot of each mark that has arrived since, whether or not it won.

        If `(WHOLE_BATTLE, TURN)` is among them, any track that lasts a turn may have changed too.
        """
        missed = range(version + 1, self.battle.version + 1)
        if all(each in self.just_marked for each in missed):
            return {self.just_marked[each] for each in missed}
        spots = self.battle.marks.filter(version__gt=version).values_list("side", "path", "copy", "track")
        return {(side, Spot(path_from(path), copy, track)) for side, path, copy, track in spots}


def state_of(battle: Battle, sides: Sequence[BattleSide] = ()) -> BattleState:
    """A caller that has the `sides` already, as a `Seat` does, saves a query."""
    standing = _by_side(battle.marks.filter(stands_in=EVERY_TURN))
    turn_mark = standing.get(WHOLE_BATTLE, {}).get(TURN)
    turn = turn_mark.marked if turn_mark else FIRST_TURN
    blanks = {side: blank_sheet_of(side) for side in sides or sides_of(battle)}
    this_turn = {}
    if any(blank.has_tracks_that_last_a_turn for blank in blanks.values()):
        this_turn = _by_side(battle.marks.filter(stands_in=turn))
    side_states = []
    for side, blank in blanks.items():
        marks = standing.get(side.number, {}) | this_turn.get(side.number, {})
        side_states.append(SideState(side, blank, marks))
    return BattleState(battle, turn_mark, tuple(side_states))


def sides_of(battle: Battle) -> list[BattleSide]:
    return list(battle.sides.all())


def _by_side(marks: QuerySet[StoredMark]) -> dict[int, dict[Spot, Mark]]:
    by_side: dict[int, dict[Spot, Mark]] = {}
    rows = marks.values_list("side", "path", "copy", "track", "marked", "turn", "furthest_turn", "counter", "device")
    for side, path, copy, track, marked, turn, furthest_turn, counter, device in rows:
        spot = Spot(path_from(path), copy, track)
        by_side.setdefault(side, {})[spot] = Mark(spot, marked, turn, Stamp(furthest_turn, counter, device))
    return by_side
