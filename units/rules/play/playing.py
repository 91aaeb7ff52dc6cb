"""What a game's `playing.py` declares. A game without one gets a sheet from its cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..game import Game, Total
from ..numbers import Exact
from ..report import Line

DESTROYED = "destroyed"


@dataclass(frozen=True, slots=True)
class PlayTrack:
    """Something that is marked on one copy of a piece, from 0 to `boxes`."""

    key: str
    label: str
    boxes: int
    #: Whether a new turn clears it.
    lasts_a_turn: bool = False
    #: What its level alone decides, such as an Ogre's Move, so that a phone with no signal can show it.
    #: Each pair is the level from which it holds and its words, lowest first.
    readings: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Condition:
    """What follows from one copy's marks."""

    destroyed: bool = False
    #: By track key, what is left of it.
    left: Mapping[str, int] = field(default_factory=dict)
    #: For programs, as a report's are.
    figures: Mapping[str, Exact | str] = field(default_factory=dict)
    #: The same for people, in a few words each: "Speed 2/2". What a track's readings say is left out.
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


class Playing:
    """Subclass this in a game's `playing.py`, and name the class `PLAYING`."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @property
    def losses(self) -> Sequence[Total]:
        """What a side's losses are counted in. The first is its enemy's score."""
        return self.game.totals[:1]

    def tracks(self, line: Line) -> Sequence[PlayTrack]:
        """Those of each copy, in the order that a sheet shows them."""
        tracks = [PlayTrack(track.key, track.label, track.boxes) for track in line.card.tracks]
        if line.card.on_table and all(track.key != DESTROYED for track in tracks):
            tracks.append(PlayTrack(DESTROYED, "Destroyed", 1))
        return tracks

    def condition(self, line: Line, marked: Mapping[str, int], inside: Sequence[PieceInPlay]) -> Condition:
        """`marked` has every one of its tracks."""
        left = {track.key: track.boxes - marked[track.key] for track in self.tracks(line)}
        if not marked.get(DESTROYED):
            return Condition(left=left)
        lost = {total.key: own_amount(line, total.key) for total in self.losses}
        return Condition(destroyed=True, left=left, lost=lost)


def own_amount(line: Line, total: str) -> Exact:
    """What one copy adds to a total, without what it holds."""
    return sum(charge.amounts.get(total, 0) for charge in line.charges)


def playing_of(game: Game) -> Playing:
    part = game.part("playing")
    described: type[Playing] = part.PLAYING if part else Playing
    return described(game)
