"""What has changed in a battle, in a player's words, and what Undo takes back."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from units.rules.numbers import counted
from units.rules.play.marks import Spot
from units.rules.play.playing import PlayTrack

from .controls import posted
from .models.marks import MARK_ORDER, path_from
from .state import OBJECTIVES, WHOLE_BATTLE, BattleState, SideState

#: Undo reads this many of the latest marks. Each undoing is a mark too, so it goes back half as far.
UNDO_WINDOW = 200


@dataclass(frozen=True, slots=True)
class Change:
    """A run of taps on one track."""

    #: The side's number, or `WHOLE_BATTLE` for the turn.
    side: int
    spot: Spot
    turn: int
    before: int
    after: int
    #: "#3 Ogre Mk III: lost 3 treads, 30 left"
    words: str = ""
    #: Its side's name. It is empty for the turn.
    whose: str = ""

    @property
    def undoing(self) -> str:
        """The mark that takes it back, as a button posts it."""
        return f"{posted(self.side, self.spot)}:{self.before}"


@dataclass(frozen=True, slots=True)
class LoggedTurn:
    number: int
    #: Oldest first.
    changes: list[Change]


def by_turn(state: BattleState, latest: int | None = None) -> list[LoggedTurn]:
    """Each turn in which something changed, first turn first.

    It reads every mark, unless told to read only the `latest` so many. An answer to a mark or a poll must tell it.
    """
    turns: dict[int, list[Change]] = {}
    for change in _joined(state, _taps(state, latest)):
        if change.side != WHOLE_BATTLE:
            turns.setdefault(change.turn, []).append(_worded(state, change))
    return [LoggedTurn(number, turns[number]) for number in sorted(turns)]


def last_change(state: BattleState) -> Change | None:
    """What Undo takes back, whoever made it. It may be a change of turn.

    Undo is an ordinary mark, `undoing`. The two then cancel, and so the next Undo finds the change before.
    """
    changes = _joined(state, _without_stragglers(state, _taps(state, UNDO_WINDOW)))
    return _worded(state, changes[-1]) if changes else None


def _taps(state: BattleState, latest: int | None) -> list[Change]:
    """In stamp order."""
    newest_first = state.battle.marks.order_by(*(f"-{name}" for name in MARK_ORDER))
    rows = list(newest_first.values_list("side", "path", "copy", "track", "turn", "before", "marked")[:latest])
    return [
        Change(side, Spot(path_from(path), copy, track), turn, before, marked)
        for side, path, copy, track, turn, before, marked in reversed(rows)
        if before != marked
    ]


def _without_stragglers(state: BattleState, taps: list[Change]) -> list[Change]:
    """Leave out what lasts a turn and was marked for another turn than the battle's. No Undo could reach it."""
    turn = state.turn
    kept = []
    for tap in reversed(taps):
        if tap.side == WHOLE_BATTLE:
            turn = tap.before
        if tap.turn == turn or not _lasts_a_turn(state, tap):
            kept.append(tap)
    return kept[::-1]


def _joined(state: BattleState, taps: Iterable[Change]) -> list[Change]:
    changes: list[Change] = []
    for tap in taps:
        if changes and _continues(state, changes[-1], tap):
            tap = replace(tap, before=changes.pop().before)
        if tap.before != tap.after:
            changes.append(tap)
    return changes


def _continues(state: BattleState, change: Change, tap: Change) -> bool:
    if change.side != tap.side or change.spot != tap.spot:
        return False
    # Turns make no run, so that they are undone one at a time.
    if change.turn == tap.turn and tap.side != WHOLE_BATTLE:
        return True
    return tap.after == change.before and not _lasts_a_turn(state, tap)


def _lasts_a_turn(state: BattleState, change: Change) -> bool:
    track = _track_of(state, change)
    return track is not None and track.lasts_a_turn


def _side_of(state: BattleState, change: Change) -> SideState | None:
    return next((side for side in state.sides if side.side.number == change.side), None)


def _track_of(state: BattleState, change: Change) -> PlayTrack | None:
    side = _side_of(state, change)
    return side.blank.track_at(change.spot) if side else None


def _worded(state: BattleState, change: Change) -> Change:
    side = _side_of(state, change)
    return replace(change, words=_words(state, change), whose=side.side.name if side else "")


def _words(state: BattleState, change: Change) -> str:
    levels = f"{change.before} → {change.after}"
    if change.side == WHOLE_BATTLE:
        return f"Turn {levels}"
    if change.spot == OBJECTIVES:
        points = counted(abs(change.after - change.before), "point")
        verb = "Scored" if change.after > change.before else "Took back"
        return f"{verb} {points} for objectives, now {change.after}"
    side, track = _side_of(state, change), _track_of(state, change)
    if side is None or track is None:
        # An upgrade has dropped the track since it was marked.
        return f"{change.spot.track} {levels}"
    return f"{side.blank.called(change.spot)}: {track.change_in_words(change.before, change.after)}"
