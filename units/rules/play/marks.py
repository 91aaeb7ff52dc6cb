"""Marks. Each is a level and not a step, so the same marks give the same sheet in any order and however often sent."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Spot:
    """One track of one piece."""

    #: Indexes into the list's units.
    path: tuple[int, ...]
    #: From 1, with counts multiplied out.
    copy: int
    track: str


#: How much of each spot is ticked. One that is left out is where its track starts, which is nearly always 0.
Levels = Mapping[Spot, int]


@dataclass(frozen=True, slots=True, order=True)
class Stamp:
    """Orders the marks of phones that share no clock. The highest wins."""

    #: The furthest turn that its phone had seen, so that a mark made after going back a turn still counts.
    furthest_turn: int
    #: Above any that its phone had seen.
    counter: int
    device: str


@dataclass(frozen=True, slots=True)
class Mark:
    spot: Spot
    marked: int
    #: The turn that it was made in.
    turn: int
    stamp: Stamp
