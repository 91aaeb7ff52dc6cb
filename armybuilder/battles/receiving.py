"""Reading a mark as a page sent it, and refusing one that its battle cannot have."""

import re
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.text import Truncator

from units.rules.play.marks import Mark, Spot, Stamp
from units.rules.refusal import Refusal

from .blanks import FrozenSheet, blank_sheet_of
from .models import BattleSide
from .models.marks import EVERY_TURN, path_from
from .state import FIRST_TURN, LAST_TURN, MOST_OBJECTIVES, OBJECTIVES, TURN, WHOLE_BATTLE, BattleState

#: A mark's fields, as text.
Fields = Mapping[str, object]

#: How far a counter may be ahead of this clock. The bound moves on, so there is always room above the highest.
_MOST_AHEAD_MS = 100 * 365 * 24 * 3600 * 1000
_BUTTON_FIELDS = ("side", "path", "copy", "track", "marked")
_SERVER_DEVICE = "server"
_NUMBER = re.compile(r"[0-9]{1,18}")
_PATH = re.compile(r"([0-9]{1,4}(\.[0-9]{1,4})*)?")
_DEVICE = re.compile(r"[A-Za-z0-9_-]{1,32}")


class Received(NamedTuple):
    side: int
    mark: Mark
    #: The turn in which it counts, or `EVERY_TURN`.
    counts_in: int


class _Target(NamedTuple):
    """What a spot takes."""

    name: str
    lowest: int
    highest: int
    lasts_a_turn: bool = False


def read(fields: Fields, sides: Sequence[BattleSide]) -> Received:
    """Raises a `Refusal` that names the mark: in the roster's words if its spot exists, and otherwise as it was sent."""
    place = "Mark " + _shortened(":".join(_text(fields, name) for name in _BUTTON_FIELDS))
    try:
        side = _number(fields, "side", 0, 2)
        spot = _spot(fields)
        target = _target(side, spot, sides)
        place = target.name
        marked = _number(fields, "marked", target.lowest, target.highest, called="level")
        turn = _number(fields, "turn", FIRST_TURN, LAST_TURN)
        mark = Mark(spot, marked, turn, _stamp(fields, turn))
    except Refusal as refusal:
        raise Refusal(refusal.cause, place) from None
    return Received(side, mark, turn if target.lasts_a_turn else EVERY_TURN)


def stamped(buttons: Sequence[str], state: BattleState) -> list[Fields]:
    """The fields of each `side:path:copy:track:marked`, as a phone that had seen everything would send them."""
    first_counter = max(_clock_ms(), state.highest_counter + 1)
    marks: list[Fields] = []
    for counter, button in enumerate(buttons, first_counter):
        fields = dict(zip(_BUTTON_FIELDS, button.split(":", len(_BUTTON_FIELDS) - 1), strict=False))
        stamp = {"furthest_turn": state.furthest_turn, "counter": counter, "device": _SERVER_DEVICE}
        marks.append({**fields, **stamp, "turn": state.turn})
    return marks


def _spot(fields: Fields) -> Spot:
    path = _text(fields, "path")
    if not _PATH.fullmatch(path):
        raise Refusal("Its path must be indexes joined by dots.")
    copy = _text(fields, "copy")
    if not _NUMBER.fullmatch(copy):
        raise Refusal("Its copy must be a whole number.")
    return Spot(path_from(path), int(copy), _text(fields, "track"))


def _target(number: int, spot: Spot, sides: Sequence[BattleSide]) -> _Target:
    if number == WHOLE_BATTLE:
        if spot != TURN:
            raise Refusal("Side 0 has only the turn.")
        return _Target("Turn", FIRST_TURN, LAST_TURN)
    side = next((each for each in sides if each.number == number), None)
    if side is None:
        raise Refusal(f"This battle has no side {number}.")
    if spot == OBJECTIVES:
        return _Target("Objectives", 0, MOST_OBJECTIVES)
    return _track_of_piece(blank_sheet_of(side), spot)


def _track_of_piece(blank: FrozenSheet, spot: Spot) -> _Target:
    if spot.path not in blank.by_path:
        raise Refusal("That side's list has no entry at this path.")
    line = blank.by_path[spot.path].line
    if not 1 <= spot.copy <= line.piece.copies:
        raise Refusal(f"{line.name} has no copy {spot.copy}.")
    track = blank.track_at(spot)
    if track is None:
        raise Refusal(f"{blank.called(spot)} has no track “{_shortened(spot.track)}”.")
    return _Target(f"{blank.called(spot)}, {track.label}", 0, track.boxes, track.lasts_a_turn)


def _stamp(fields: Fields, turn: int) -> Stamp:
    furthest_turn = _number(fields, "furthest_turn", turn, LAST_TURN, called="furthest turn")
    counter = _text(fields, "counter")
    if not _NUMBER.fullmatch(counter):
        raise Refusal("Its counter must be a whole number.")
    if int(counter) > _clock_ms() + _MOST_AHEAD_MS:
        raise Refusal("Its counter is over 100 years ahead. Check the date on this device.")
    device = _text(fields, "device")
    if not _DEVICE.fullmatch(device):
        raise Refusal("Its device must be 1 to 32 letters, digits, hyphens or underscores.")
    return Stamp(furthest_turn, int(counter), device)


def _number(fields: Fields, name: str, lowest: int, highest: int, called: str = "") -> int:
    text = _text(fields, name)
    if _NUMBER.fullmatch(text) and lowest <= int(text) <= highest:
        return int(text)
    found = f"“{_shortened(text)}”" if text else "blank"
    raise Refusal(f"Its {called or name} must be a whole number from {lowest:,} to {highest:,}, not {found}.")


def _text(fields: Fields, name: str) -> str:
    return str(fields.get(name, ""))


def _shortened(text: str) -> str:
    return Truncator(text).chars(60)


def _clock_ms() -> int:
    return time.time_ns() // 1_000_000
