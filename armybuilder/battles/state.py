"""A battle as it now stands. Every page of one reads this."""

from dataclasses import dataclass

from armybuilder.lists import freezing
from units.rules.numbers import Exact
from units.rules.play.marks import Mark, Spot, standing_marks
from units.rules.play.sheet import BlankSheet, Sheet

from .models import Battle, BattleSide

#: The turn and the objectives are marked as hits are, so they too can wait for a signal.
WHOLE_BATTLE = 0
TURN = Spot((), 1, "turn")
OBJECTIVES = Spot((), 1, "objectives")


@dataclass(frozen=True, eq=False)
class SideState:
    side: BattleSide
    blank: BlankSheet
    sheet: Sheet
    objectives: int


@dataclass(frozen=True, eq=False)
class BattleState:
    battle: Battle
    turn: int
    sides: tuple[SideState, ...]

    def score_of(self, side: SideState) -> Exact:
        """Its enemy's losses, and its own points for objectives."""
        return side.objectives + sum(other.sheet.conceded for other in self.sides if other is not side)


def state_of(battle: Battle) -> BattleState:
    marks: dict[int, list[Mark]] = {}
    for stored in battle.marks.all():
        marks.setdefault(stored.side, []).append(stored.mark)
    turn_mark = standing_marks(marks.get(WHOLE_BATTLE, ())).get(TURN)
    turn = turn_mark.marked if turn_mark else 1
    sides = []
    for side in battle.sides.select_related("frozen__revision"):
        sides.append(_side_state(side, turn, standing_marks(marks.get(side.number, ()))))
    return BattleState(battle, turn, tuple(sides))


def _side_state(side: BattleSide, turn: int, standing: dict[Spot, Mark]) -> SideState:
    blank = BlankSheet(freezing.priced_today(side.frozen))
    sheet = blank.filled(blank.levels_in(turn, standing.values()))
    objectives = standing[OBJECTIVES].marked if OBJECTIVES in standing else 0
    return SideState(side, blank, sheet, objectives)
