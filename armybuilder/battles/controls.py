"""The buttons that mark one track. static/js/battle-tracks.js keeps them right between answers."""

import json
from dataclasses import dataclass

from units.rules.play.marks import Mark, Spot
from units.rules.play.playing import DISABLED_TRACK, PlayTrack

from .models.marks import dotted

#: A longer track is a figure with steps, since its boxes would not fit across a phone.
_MOST_BOXES = 6
#: A track this long is hit for several boxes at once.
_LONG_TRACK = 20
_SHORT_STEPS = (-1, 1)
_LONG_STEPS = (-1, 1, 2, 3, 4)
_COUNT_STEPS = (-1, 1, 5)


@dataclass(frozen=True, slots=True)
class Button:
    #: Which box it is, or how far it moves the level.
    number: int
    #: The level that a tap leaves.
    level: int
    is_ticked: bool = False
    #: What a step does to the figure that is shown.
    label: str = ""


@dataclass(frozen=True, slots=True)
class Control:
    #: As a button posts it, before the level.
    spot: str
    #: That of its piece, for Undo and for screen readers.
    owner: str
    track: PlayTrack
    level: int
    mark: Mark | None = None
    least: int = 0
    #: How many of its boxes another track has ticked.
    shared: int = 0

    @property
    def most(self) -> int:
        return max(self.level, self.track.boxes - self.shared)

    @property
    def is_flag(self) -> bool:
        return self.track.boxes == 1

    @property
    def has_boxes(self) -> bool:
        return self.track.boxes <= _MOST_BOXES and not self.track.is_count

    @property
    def figure(self) -> int:
        """A count goes up. Anything else shows what is left."""
        return self.level if self.track.is_count else self.most - self.level

    @property
    def boxes(self) -> list[Button]:
        """Any empty box ticks one more, and any ticked box rubs out one."""
        buttons = []
        for box in range(1, self.track.boxes + 1):
            is_ticked = box <= self.level
            level = self.level - 1 if is_ticked else min(self.level + 1, self.most)
            buttons.append(Button(box, level, is_ticked))
        return buttons

    @property
    def steps(self) -> list[Button]:
        """The first takes a mark back."""
        steps: tuple[int, ...] = _SHORT_STEPS
        if self.track.is_count:
            steps = _COUNT_STEPS
        elif self.track.boxes >= _LONG_TRACK:
            steps = _LONG_STEPS
        return [self._step(by) for by in steps]

    def _step(self, by: int) -> Button:
        level = min(max(self.level + by, self.least), self.most)
        figure_rises = (by > 0) == self.track.is_count
        return Button(by, level, label=f"+{abs(by)}" if figure_rises else f"−{abs(by)}")

    @property
    def disabled_in(self) -> int | None:
        """The turn, since that decides when the piece recovers."""
        if self.track.key == DISABLED_TRACK.key and self.level and self.mark:
            return self.mark.turn
        return None

    @property
    def reading(self) -> str:
        return self.track.reading(self.level)

    @property
    def for_script(self) -> str:
        """What a phone needs to lay its own marks over this one."""
        track, mark = self.track, self.mark
        described = {
            "name": f"{self.owner}: {track.label}" if self.owner else track.label,
            "level": self.level,
            "boxes": track.boxes,
            "least": self.least,
            "isCount": track.is_count,
            "lastsATurn": track.lasts_a_turn,
            "startsAt": track.starts_at,
            "destroysAt": track.destroys_at,
            "sharesWith": track.shares_boxes_with and self.spot.removesuffix(track.key) + track.shares_boxes_with,
            "readings": track.readings,
            "turn": mark and mark.turn,
            "furthestTurn": mark and mark.stamp.furthest_turn,
            "counter": mark and mark.stamp.counter,
        }
        # The script takes what is left out to be false or 0, and a page has hundreds of these.
        return json.dumps({key: value for key, value in described.items() if value}, separators=(",", ":"))


def posted(side: int, spot: Spot) -> str:
    return f"{side}:{dotted(spot.path)}:{spot.copy}:{spot.track}"
