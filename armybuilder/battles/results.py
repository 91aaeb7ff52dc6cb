"""A battle's result in words: who won, and what each side lost."""

from collections import Counter
from dataclasses import dataclass

from armybuilder.lists.scenarios import LinkedScenario
from units.rules.numbers import Exact, figure
from units.rules.play.playing import PieceInPlay
from units.rules.play.sheet import Sheet, every_piece

from .state import BattleState, SideState


@dataclass(frozen=True)
class SideResult:
    name: str
    score: Exact
    objectives: int
    #: "23 victory points", or "nothing". It is empty if the score does not decide and the units below say it all.
    lost: str
    #: "2 × Heavy Tank".
    destroyed: list[str]
    #: Survivors that count towards the losses, each with what it adds and the parts that it has lost.
    damaged: list[str]


@dataclass(frozen=True)
class Result:
    game: str
    turn: int
    has_ended: bool
    sides: list[SideResult]
    fought_under: LinkedScenario | None = None

    @property
    def is_won_on_score(self) -> bool:
        return _is_won_on_score(self.fought_under)

    @property
    def headline(self) -> str:
        if self.fought_under and not self.is_won_on_score:
            return f"{self.fought_under.scenario.name} {'has ended' if self.has_ended else 'so far'}"
        if len(self.sides) == 1:
            return f"{self.sides[0].name} lost {self.sides[0].lost}"
        ahead, behind = sorted(self.sides, key=lambda side: side.score, reverse=True)
        score = f"{figure(ahead.score)} to {figure(behind.score)}"
        if ahead.score == behind.score:
            return f"A draw, {score}" if self.has_ended else f"Level, {score}"
        return f"{ahead.name} {'wins' if self.has_ended else 'leads'}, {score}"

    @property
    def when(self) -> str:
        limit = self.fought_under.scenario.turn_limit if self.fought_under else None
        if limit and self.has_ended and self.turn == limit + 1:
            # The sheet offers to end the battle as the turn after the last begins.
            return f"{self.game}, ended after turn {limit} of {limit}"
        when = f"{self.game}, {'ended in' if self.has_ended else 'so far, in'} turn {self.turn}"
        if limit:
            when += f" of {limit}" if self.turn <= limit else f", past the limit of {limit}"
        return when

    @property
    def text(self) -> str:
        """For a chat."""
        lines = [self.headline, self.when]
        if self.fought_under:
            scenario = self.fought_under.scenario
            won = f"How it is won: {scenario.victory}"
            lines.append(f"{scenario.name}. {won}" if self.is_won_on_score else won)
        for side in self.sides:
            lines += ["", f"{side.name} lost {side.lost}." if side.lost else side.name]
            if side.destroyed:
                lines.append(f"Units lost: {', '.join(side.destroyed)}")
            if side.damaged:
                lines.append(f"Units damaged: {', '.join(side.damaged)}")
            if side.objectives:
                lines.append(f"Scored {figure(side.objectives)} for objectives.")
        return "\n".join(lines)


def result_of(state: BattleState) -> Result:
    sides = [_side_result(state, side) for side in state.sides]
    battle = state.battle
    return Result(battle.game.name, state.turn, battle.ended_at is not None, sides, battle.scenario)


def _is_won_on_score(fought_under: LinkedScenario | None) -> bool:
    return fought_under is None or fought_under.scenario.won_on_score


def _side_result(state: BattleState, side: SideState) -> SideResult:
    sheet = side.sheet
    on_score = _is_won_on_score(state.battle.scenario)
    destroyed: Counter[str] = Counter()
    damaged: Counter[str] = Counter()
    for piece in every_piece(sheet.pieces):
        if piece.condition.destroyed and piece.condition.lost:
            destroyed[piece.line.name] += 1
        elif any(piece.condition.lost.values()):
            damaged[_with_its_loss(piece, sheet, on_score=on_score)] += 1
    if on_score:
        lost = _amounts(sheet, sheet.lost) or ("nothing that scores" if destroyed else "nothing")
    else:
        lost = "" if destroyed or damaged else "nothing"
    return SideResult(
        side.side.name, state.score_of(side), side.objectives, lost, _counted(destroyed), _counted(damaged)
    )


def _with_its_loss(piece: PieceInPlay, sheet: Sheet, *, on_score: bool) -> str:
    loss = _amounts(sheet, dict(piece.condition.lost))
    if parts := ", ".join(piece.parts_lost):
        loss = f"{loss}: lost {parts}" if on_score else f"lost {parts}"
    return f"{piece.line.name} ({loss})"


def _amounts(sheet: Sheet, lost: dict[str, Exact]) -> str:
    return " and ".join(total.of(lost[total.key]) for total in sheet.playing.losses if lost.get(total.key))


def _counted(names: Counter[str]) -> list[str]:
    return [name if count == 1 else f"{count} × {name}" for name, count in names.items()]
