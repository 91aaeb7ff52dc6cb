"""What a game's `playing.py` declares. A game without one gets a sheet from its cards."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ..game import Game, Total
from ..numbers import Exact, counted
from ..report import Line
from .marks import Levels, Spot
from .telling import LOST, Switch, Tally

if TYPE_CHECKING:
    from .sheet import Sheet

DESTROYED = "destroyed"
#: A figure that passes through more values than this goes in `Condition.says`, and not in a track's readings.
MOST_READINGS = 30
_WORTH_NOTHING = "Worth no points. If the scenario gives any, add them under Score"


@dataclass(frozen=True, slots=True)
class PlayTrack:
    """Something that is marked on one copy of a piece, from 0 to `boxes`."""

    key: str
    #: Name what the boxes are, and not what ticks them: a long track reads "Fuel: 12 of 15 left".
    label: str
    boxes: int
    #: Whether a new turn clears it.
    lasts_a_turn: bool = False
    #: What its level alone decides, such as an Ogre's Move, so that a phone with no signal can show it.
    #: Each pair is the level from which it holds and its words, lowest first. Below the first there are none.
    readings: tuple[tuple[int, str], ...] = ()
    #: The level from which this track alone destroys the piece.
    destroys_at: int | None = None
    #: The key of a track that ticks the same boxes in another way, as a missile is fired or destroyed.
    #: Each names the other. Two phones may still leave levels that add up to more than the boxes.
    shares_boxes_with: str = ""
    #: Whether it is a number to step up and down, and not a row of boxes. `boxes` is then only its limit.
    is_count: bool = False
    #: Its level until it is marked: 1 for a unit that starts in orbit.
    starts_at: int = 0
    #: Whether this piece seldom needs it, so that a sheet may keep it out of the way while it is at 0.
    seldom: bool = False
    #: What a log calls a change to it. Without this, the log goes by the label.
    told: Tally | Switch | None = None

    def reading(self, level: int) -> str:
        return next((words for least, words in reversed(self.readings) if level >= least), "")

    def change_in_words(self, before: int, after: int) -> str:
        """What happened to its piece: "lost 8 treads, 30 left"."""
        if isinstance(self.told, Switch):
            return self.told.on if after else self.told.off
        # An abbreviation keeps its capitals.
        label = self.label if self.label[:2].isupper() else self.label[:1].lower() + self.label[1:]
        if self.told:
            change = self.told.change(after - before)
        elif self.boxes == 1:
            return label if after else f"{label} taken back"
        else:
            change = f"{label}, {abs(after - before)} {'marked' if after > before else 'taken back'}"
        if self.is_count:
            return f"{change}, now {after}"
        if self.destroys_at is not None and after >= self.destroys_at:
            return f"{change}, destroyed"
        if self.shares_boxes_with:
            # What is left depends on the other track too.
            return change
        return f"{change}, {max(self.boxes - after, 0) or 'none'} left"


DESTROYED_TRACK = PlayTrack(DESTROYED, "Destroyed", 1, destroys_at=1, told=Switch("destroyed", "back in play"))
DISABLED_TRACK = PlayTrack("disabled", "Disabled", 1, told=Switch("disabled", "recovered"))
USED_TRACK = PlayTrack("used", "Used", 1, told=Switch("used", "back in stock"))
ONE_SHOT = Switch("fired its one shot", "has its one shot back")


@dataclass(frozen=True, slots=True)
class Condition:
    """What follows from one copy's marks."""

    destroyed: bool = False
    #: By track key, what is left of it. A count has no entry.
    left: Mapping[str, int] = field(default_factory=dict)
    #: For programs, as a report's are.
    figures: Mapping[str, Exact | str] = field(default_factory=dict)
    #: The same for people, in a few words each: "Fires 2d10". What a track's readings say is left out.
    says: tuple[str, ...] = ()
    #: What this copy alone adds to its side's losses, by the key of each of `Playing.losses`.
    lost: Mapping[str, Exact] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class PieceInPlay:
    """One copy of one entry, as it now stands."""

    line: Line
    copy: int
    #: What the roster calls it: "#7", "B2" or "".
    designation: str
    tracks: tuple[PlayTrack, ...]
    #: By track key, with every track.
    marked: Mapping[str, int]
    condition: Condition
    #: The copies that are listed in this one.
    inside: tuple["PieceInPlay", ...]

    @property
    def path(self) -> tuple[int, ...]:
        return self.line.piece.path

    def spot(self, track: str) -> Spot:
        return Spot(self.path, self.copy, track)

    @property
    def parts_lost(self) -> list[str]:
        """Such as "15 treads". What it has fired or used is not among them."""
        parts = []
        for track in self.tracks:
            if isinstance(track.told, Tally) and track.told.verb == LOST and track.key in self.condition.left:
                gone = track.boxes - self.condition.left[track.key]
                if lost := gone - self.marked.get(track.shares_boxes_with, 0):
                    parts.append(track.told.of(lost))
        return parts


def every_piece(pieces: Iterable[PieceInPlay]) -> Iterator[PieceInPlay]:
    for piece in pieces:
        yield piece
        if piece.inside:
            yield from every_piece(piece.inside)


@dataclass(frozen=True, slots=True)
class Offer:
    """Marks that are likely to follow, which one tap makes together. All are on the piece's own side."""

    label: str
    levels: Levels


class Playing:
    """Subclass this in a game's `playing.py`, and name the class `PLAYING`.

    `tracks` and `condition` are asked only about units that the catalogue knows.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self._tracks: dict[Line, tuple[PlayTrack, ...]] = {}

    @property
    def losses(self) -> Sequence[Total]:
        """What a side's losses are counted in. The first is its enemy's score."""
        return self.game.totals[:1]

    def tracks(self, line: Line) -> Iterable[PlayTrack]:
        """Those of each copy, in the order that a sheet shows them. Any with no boxes is dropped."""
        yield from card_tracks(line)
        if line.card.on_table or any(track.key == DESTROYED for track in line.card.tracks):
            yield DESTROYED_TRACK

    def condition(self, line: Line, marked: Mapping[str, int], inside: Sequence[PieceInPlay]) -> Condition:
        """`marked` has every one of its tracks. The answer may not depend on which copy it is."""
        tracks = self.tracks_of(line)
        left = {track.key: track.boxes - marked[track.key] for track in tracks if not track.is_count}
        if any(track.destroys_at is not None and marked[track.key] >= track.destroys_at for track in tracks):
            return Condition(destroyed=True, left=left, lost=self.worth(line))
        return Condition(left=left)

    def worth(self, line: Line) -> Mapping[str, Exact]:
        """What one destroyed copy adds to the losses, without what it holds."""
        return {total.key: own_amount(line, total.key) for total in self.losses}

    def on_one_counter(self, pieces: Sequence[PieceInPlay]) -> Sequence[Condition]:
        """The conditions of copies that share a counter (`Card.to_a_counter`), with what follows from sharing it."""
        return [piece.condition for piece in pieces]

    def offers(self, piece: PieceInPlay, sheet: "Sheet") -> Sequence[Offer]:
        """A mark is about its piece alone, so what a destroyed carrier does to its passengers is only offered."""
        if not piece.condition.destroyed:
            return ()
        levels: dict[Spot, int] = {}
        for passenger in every_piece(piece.inside):
            if not passenger.condition.destroyed:
                levels.update(_destroying(passenger))
        if not levels:
            return ()
        if all(each.line.card.towed for each in piece.inside):
            return (Offer(f"Lose {counted(len(levels), 'towed gun')} too", levels),)
        return (Offer(f"Lose {counted(len(levels), 'passenger')} too", levels),)

    def tracks_of(self, line: Line) -> tuple[PlayTrack, ...]:
        """`tracks`, worked out once. A unit that the catalogue lacks can only be destroyed."""
        if line not in self._tracks:
            tracks = self.tracks(line) if line.piece.known else (DESTROYED_TRACK,)
            self._tracks[line] = tuple(track for track in tracks if track.boxes > 0)
        return self._tracks[line]

    def condition_of(self, line: Line, marked: Mapping[str, int], inside: Sequence[PieceInPlay]) -> Condition:
        """`condition`, for any line. A unit that the catalogue lacks has no price, and so is no loss."""
        if not line.piece.known:
            return Condition(destroyed=bool(marked[DESTROYED]), left={DESTROYED: 1 - marked[DESTROYED]})
        condition = self.condition(line, marked, inside)
        if condition.destroyed and condition.lost.get(self.losses[0].key) == 0:
            return replace(condition, says=(*condition.says, _WORTH_NOTHING))
        return condition

    def totals(self, *keys: str) -> tuple[Total, ...]:
        """The game's totals of these keys, in this order."""
        by_key = {total.key: total for total in self.game.totals}
        return tuple(by_key[key] for key in keys)


def card_tracks(line: Line) -> list[PlayTrack]:
    """The rows of boxes on its card, apart from any box for the piece itself."""
    return [PlayTrack(track.key, track.label, track.boxes) for track in line.card.tracks if track.key != DESTROYED]


def own_amount(line: Line, total: str) -> Exact:
    """What one copy adds to a total, without what it holds."""
    return sum(charge.amounts.get(total, 0) for charge in line.charges)


def _destroying(piece: PieceInPlay) -> Levels:
    """The one mark that would destroy it, if there is one. A plain "Destroyed" claims least about how."""
    fatal = {track.key: track.destroys_at for track in piece.tracks if track.destroys_at is not None}
    if not fatal:
        return {}
    key = DESTROYED if DESTROYED in fatal else next(iter(fatal))
    return {piece.spot(key): fatal[key]}


def playing_of(game: Game) -> Playing:
    part = game.part("playing")
    described: type[Playing] = part.PLAYING if part else Playing
    return described(game)
