"""Reading a mark as a page sent it, and refusing one that its battle cannot have."""

import re
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from units.rules.play.marks import Mark, Spot, Stamp
from units.rules.play.playing import PlayTrack
from units.rules.refusal import Refusal

from .blanks import blank_sheet_of
from .models import BattleSide
from .models.marks import EVERY_TURN, path_from
from .state import FIRST_TURN, LAST_TURN, MOST_OBJECTIVES, OBJECTIVES, TURN, WHOLE_BATTLE, BattleState

#: A mark's fields, as text.
Fields = Mapping[str, object]

#: How far a counter may be ahead of this clock. The bound moves on, so there is always room above the highest.
_MOST_AHEAD_MS = 100 * 365 * 24 * 3600 * 1000
_BUTTON_FIELDS = ("side", "path", "copy", "track", "marked")
_SERVER_DEVICE = "server"
_LONGEST_QUOTED = 64
_TURN_TRACK = PlayTrack(TURN.track, "Turn", LAST_TURN, starts_at=FIRST_TURN)
_OBJECTIVES_TRACK = PlayTrack(OBJECTIVES.track, "Objectives", MOST_OBJECTIVES)
_NUMBER = re.compile(r"[0-9]{1,18}")
_PATH = re.compile(r"([0-9]{1,4}(\.[0-9]{1,4}){0,9})?")
_DEVICE = re.compile(r"[A-Za-z0-9_-]{1,32}")


class Received(NamedTuple):
    side: int
    mark: Mark
    #: The turn in which it counts, or `EVERY_TURN`.
    counts_in: int
    #: Its track's level before any mark.
    starts_at: int


def read(fields: Fields, sides: Sequence[BattleSide]) -> Received:
    """Raises a `Refusal` that names the mark as a button would write it."""
    try:
        side = _number(fields, "side")
        spot = Spot(_path(fields), _number(fields, "copy"), _shortened(_text(fields, "track")))
        marked = _number(fields, "marked", called="level")
        track = _checked_track(side, spot, marked, sides)
        turn = _within(_number(fields, "turn"), FIRST_TURN, LAST_TURN, "turn")
        mark = Mark(spot, marked, turn, _stamp(fields, turn))
    except Refusal as refusal:
        name = ":".join(_text(fields, field) for field in _BUTTON_FIELDS)
        raise Refusal(refusal.cause, f"Mark {_shortened(name)}") from None
    return Received(side, mark, turn if track.lasts_a_turn else EVERY_TURN, track.starts_at)


def stamped(buttons: Sequence[str], state: BattleState) -> list[Fields]:
    """The fields of each `side:path:copy:track:marked`, as a phone that had seen everything would send them."""
    first_counter = max(_clock_ms(), state.highest_counter + 1)
    marks: list[Fields] = []
    for counter, button in enumerate(buttons, first_counter):
        fields = dict(zip(_BUTTON_FIELDS, button.split(":", len(_BUTTON_FIELDS) - 1), strict=False))
        stamp = {"furthest_turn": state.furthest_turn, "counter": counter, "device": _SERVER_DEVICE}
        marks.append({**fields, **stamp, "turn": state.turn})
    return marks


def _path(fields: Fields) -> tuple[int, ...]:
    path = _text(fields, "path")
    if not _PATH.fullmatch(path):
        raise Refusal("Its path must be indexes joined by dots.")
    return path_from(path)


def _checked_track(number: int, spot: Spot, level: int, sides: Sequence[BattleSide]) -> PlayTrack:
    if number == WHOLE_BATTLE:
        if spot != TURN:
            raise Refusal("Side 0 has only the turn.")
        _within(level, FIRST_TURN, LAST_TURN, "new turn")
        return _TURN_TRACK
    side = next((each for each in sides if each.number == number), None)
    if side is None:
        raise Refusal(f"This battle has no side {number}.")
    if spot == OBJECTIVES:
        _within(level, 0, MOST_OBJECTIVES, "points for objectives")
        return _OBJECTIVES_TRACK
    return blank_sheet_of(side).check(spot, level)


def _stamp(fields: Fields, turn: int) -> Stamp:
    furthest_turn = _within(_number(fields, "furthest_turn", called="furthest turn"), turn, LAST_TURN, "furthest turn")
    counter = _number(fields, "counter")
    if counter > _clock_ms() + _MOST_AHEAD_MS:
        raise Refusal("Its counter is over 100 years ahead. Check the date on this device.")
    device = _text(fields, "device")
    if not _DEVICE.fullmatch(device):
        raise Refusal("Its device must be 1 to 32 letters, digits, hyphens or underscores.")
    return Stamp(furthest_turn, counter, device)


def _number(fields: Fields, name: str, called: str = "") -> int:
    text = _text(fields, name)
    if not _NUMBER.fullmatch(text):
        found = f'"{_shortened(text)}"' if text else "blank"
        raise Refusal(f"Its {called or name} must be a whole number of up to 18 digits, not {found}.")
    return int(text)


def _within(number: int, lowest: int, highest: int, called: str) -> int:
    if not lowest <= number <= highest:
        raise Refusal(f"Its {called} must be from {lowest:,} to {highest:,}, not {number:,}.")
    return number


def _text(fields: Fields, name: str) -> str:
    return str(fields.get(name, ""))


def _shortened(text: str) -> str:
    """No real track's key is cut."""
    return text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "…"


def _clock_ms() -> int:
    return time.time_ns() // 1_000_000
