"""One side's record sheet, worked out from its list and its marks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ..numbers import Exact
from ..pieces import numbered
from ..report import Line, Report, every_line
from .marks import Levels, Mark, Spot
from .playing import PieceInPlay, Playing, PlayTrack, playing_of


@dataclass(frozen=True, eq=False)
class Sheet:
    playing: Playing
    #: Each copy of each top-level entry. The rest are inside them.
    pieces: tuple[PieceInPlay, ...]

    @cached_property
    def lost(self) -> dict[str, Exact]:
        """By the key of each of `Playing.losses`, in that order."""
        lost: dict[str, Exact] = {total.key: 0 for total in self.playing.losses}
        for piece in every_piece(self.pieces):
            for key, amount in piece.condition.lost.items():
                lost[key] += amount
        return lost

    @property
    def conceded(self) -> Exact:
        """What its losses add to the enemy's score."""
        return self.lost[self.playing.losses[0].key]


def every_piece(pieces: Iterable[PieceInPlay]) -> Iterator[PieceInPlay]:
    for piece in pieces:
        yield piece
        yield from every_piece(piece.inside)


class BlankSheet:
    """A list's pieces and their tracks. It depends on no mark, so one serves a whole battle."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.playing = playing_of(report.game)
        self._numbered = {each.line.piece.path: each for each in numbered(report)}
        self._tracks = {line.piece.path: tuple(self.playing.tracks(line)) for line in every_line(report.lines)}

    def track_at(self, spot: Spot) -> PlayTrack | None:
        return next((track for track in self._tracks.get(spot.path, ()) if track.key == spot.track), None)

    def levels_in(self, turn: int, standing: Iterable[Mark]) -> dict[Spot, int]:
        """What the standing marks come to in this turn."""
        levels = {}
        for mark in standing:
            track = self.track_at(mark.spot)
            if track and (mark.turn == turn or not track.lasts_a_turn):
                levels[mark.spot] = mark.marked
        return levels

    def filled(self, levels: Levels) -> Sheet:
        return Sheet(self.playing, self._copies(self.report.lines, 1, levels))

    def _copies(self, lines: Iterable[Line], holder_copy: int, levels: Levels) -> tuple[PieceInPlay, ...]:
        """Those that are in one copy of their holder."""
        pieces = []
        for line in lines:
            before = (holder_copy - 1) * line.entry.count
            for copy in range(before + 1, before + line.entry.count + 1):
                pieces.append(self._piece(line, copy, levels))
        return tuple(pieces)

    def _piece(self, line: Line, copy: int, levels: Levels) -> PieceInPlay:
        path = line.piece.path
        tracks = self._tracks[path]
        marked = {track.key: levels.get(Spot(path, copy, track.key), 0) for track in tracks}
        inside = self._copies(line.children, copy, levels)
        condition = self.playing.condition(line, marked, inside)
        designation = self._numbered[path].designation(copy - 1)
        return PieceInPlay(line, copy, designation, tracks, marked, condition, inside)
