"""What has changed in a battle, in a player's words, and what Undo takes back."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from units.rules.play.marks import Spot
from units.rules.play.playing import PlayTrack

from .models.marks import MARK_ORDER, dotted, path_from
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
    #: "#3 Ogre Mk III: treads 12 → 15"
    words: str = ""
    #: The title of its side's list. It is empty for the turn.
    whose: str = ""

    @property
    def undoing(self) -> str:
        """The mark that takes it back, as a button posts it."""
        return f"{self.side}:{dotted(self.spot.path)}:{self.spot.copy}:{self.spot.track}:{self.before}"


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
    for change in _changes(state, latest):
        if change.side != WHOLE_BATTLE:
            turns.setdefault(change.turn, []).append(_worded(state, change))
    return [LoggedTurn(number, turns[number]) for number in sorted(turns)]


def last_change(state: BattleState) -> Change | None:
    """What Undo takes back, whoever made it. It may be a change of turn.

    Undo is an ordinary mark, `undoing`. The two then cancel, and so the next Undo finds the change before.
    """
    for change in reversed(_changes(state, UNDO_WINDOW)):
        track = _track_of(state, change)
        has_lapsed = track is not None and track.lasts_a_turn and change.turn != state.turn
        if not has_lapsed:
            return _worded(state, change)
    return None


def _changes(state: BattleState, latest: int | None) -> list[Change]:
    newest_first = state.battle.marks.order_by(*(f"-{name}" for name in MARK_ORDER))
    rows = list(newest_first.values_list("side", "path", "copy", "track", "turn", "before", "marked")[:latest])
    taps = (
        Change(side, Spot(path_from(path), copy, track), turn, before, marked)
        for side, path, copy, track, turn, before, marked in reversed(rows)
        if before != marked
    )
    return _joined(taps)


def _joined(taps: Iterable[Change]) -> list[Change]:
    changes: list[Change] = []
    for tap in taps:
        if changes and _continues(changes[-1], tap):
            tap = replace(tap, before=changes.pop().before)
        if tap.before != tap.after:
            changes.append(tap)
    return changes


def _continues(change: Change, tap: Change) -> bool:
    if change.side != tap.side or change.spot != tap.spot:
        return False
    if tap.side == WHOLE_BATTLE:
        # Turns are undone one at a time.
        return tap.after == change.before
    return change.turn == tap.turn


def _side_of(state: BattleState, change: Change) -> SideState | None:
    return next((side for side in state.sides if side.side.number == change.side), None)


def _track_of(state: BattleState, change: Change) -> PlayTrack | None:
    side = _side_of(state, change)
    return side.blank.track_at(change.spot) if side else None


def _worded(state: BattleState, change: Change) -> Change:
    side = _side_of(state, change)
    return replace(change, words=_words(state, change), whose=side.side.frozen.title if side else "")


def _words(state: BattleState, change: Change) -> str:
    levels = f"{change.before} → {change.after}"
    if change.side == WHOLE_BATTLE:
        return f"Turn {levels}"
    if change.spot == OBJECTIVES:
        return f"Objectives {levels}"
    side, track = _side_of(state, change), _track_of(state, change)
    if side is None or track is None:
        # An upgrade has dropped the track since it was marked.
        return f"{change.spot.track} {levels}"
    piece = side.blank.called(change.spot)
    label = _in_a_sentence(track.label)
    if track.boxes > 1:
        return f"{piece}: {label} {levels}"
    return f"{piece}: {label}" if change.after else f"{piece}: {label} unmarked"


def _in_a_sentence(label: str) -> str:
    """An abbreviation keeps its capitals."""
    return label if label[:2].isupper() else label[:1].lower() + label[1:]
