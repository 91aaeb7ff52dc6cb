"""One side's record sheet, worked out from its list and its marks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from ..numbers import Exact, counted
from ..pieces import numbered
from ..refusal import Refusal, unknown
from ..report import Line, Report
from .marks import Levels, Mark, Spot
from .playing import Condition, PieceInPlay, Playing, PlayTrack, every_piece, playing_of

__all__ = ["BlankSheet", "Sheet", "every_piece"]

Found = TypeVar("Found")
#: By the path and copy of a piece, the levels that have been marked on it.
_LevelsByPiece = dict[tuple[tuple[int, ...], int], dict[str, int]]


@dataclass(frozen=True, eq=False)
class Sheet:
    playing: Playing
    #: Each copy of each top-level entry. The rest are inside them.
    pieces: tuple[PieceInPlay, ...]
    _found: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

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

    def once(self, find: Callable[["Sheet"], Found]) -> Found:
        """`find(self)`, remembered, so that each piece's offers need not search the whole sheet again."""
        if find not in self._found:
            self._found[find] = find(self)
        found: Found = self._found[find]
        return found


class BlankSheet:
    """A list's pieces and their tracks. It depends on no mark, so one serves a whole battle."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.playing = playing_of(report.game)
        self._numbered = {each.line.piece.path: each for each in numbered(report)}
        self._tracks = {path: self.playing.tracks_of(each.line) for path, each in self._numbered.items()}
        self._starting_levels = {
            path: {track.key: track.starts_at for track in tracks} for path, tracks in self._tracks.items()
        }
        #: By path, that of any copy with no mark on it or inside it.
        self._unmarked_conditions: dict[tuple[int, ...], Condition] = {}
        #: By path and copy. Every sheet shares these, so filling one costs little more than its marked pieces do.
        self._unmarked_pieces: dict[tuple[tuple[int, ...], int], PieceInPlay] = {}

    def track_at(self, spot: Spot) -> PlayTrack | None:
        return next((track for track in self._tracks.get(spot.path, ()) if track.key == spot.track), None)

    def name_at(self, spot: Spot) -> str:
        """What a player calls the piece, which must exist: "Heavy Tank #3"."""
        entry = self._numbered[spot.path]
        return f"{entry.line.name} {entry.designation(spot.copy - 1)}".strip()

    def check(self, spot: Spot, level: int) -> PlayTrack:
        """The track that a mark is on. Raises `Refusal` if the sheet has no such spot, or the track no such level."""
        if spot.path not in self._numbered:
            raise Refusal(self._why_no_entry(spot.path))
        line = self._numbered[spot.path].line
        if not 1 <= spot.copy <= line.piece.copies:
            copies = counted(line.piece.copies, "copy", "copies")
            raise Refusal(f"{line.name} has no copy {spot.copy}. It has {copies}, numbered from 1.")
        track = self.track_at(spot)
        if track is None:
            keys = (each.key for each in self._tracks[spot.path])
            raise Refusal(f"{self.name_at(spot)}: {unknown('track', spot.track, keys)}")
        if not 0 <= level <= track.boxes:
            raise Refusal(f'{self.name_at(spot)}: "{track.key}" is marked from 0 to {track.boxes:,}, not {level:,}.')
        return track

    def levels_in(self, turn: int, standing: Iterable[Mark]) -> dict[Spot, int]:
        """What the standing marks come to in this turn."""
        levels = {}
        for mark in standing:
            track = self.track_at(mark.spot)
            if track and (mark.turn == turn or not track.lasts_a_turn):
                levels[mark.spot] = mark.marked
        return levels

    def filled(self, levels: Levels) -> Sheet:
        """A level for a spot that it lacks is passed over, and one past the end of its track fills the track."""
        return Sheet(self.playing, self._copies(self.report.lines, 1, self._by_piece(levels)))

    def _why_no_entry(self, path: tuple[int, ...]) -> str:
        if not path:
            return "The path is empty. The list's first entry is [0]."
        nearest = path[: max(map(len, self._numbered), default=0) + 1]
        while nearest and nearest not in self._numbered:
            nearest = nearest[:-1]
        holder = self._numbered[nearest].line if nearest else None
        entries = counted(len(holder.children if holder else self.report.lines), "entry", "entries")
        has = f"{holder.name} holds" if holder else "The list has"
        return f"There is no entry at path {list(path[: len(nearest) + 1])}. {has} {entries}, counted from 0."

    def _by_piece(self, levels: Levels) -> _LevelsByPiece:
        """Whatever holds a marked piece is in it too, since its condition may follow from theirs."""
        by_piece: _LevelsByPiece = {}
        for spot, level in levels.items():
            track = self.track_at(spot)
            if track is None:
                continue
            by_piece.setdefault((spot.path, spot.copy), {})[track.key] = min(level, track.boxes)
            path, copy = spot.path, spot.copy
            while len(path) > 1:
                copy = (copy - 1) // self._numbered[path].line.entry.count + 1
                path = path[:-1]
                by_piece.setdefault((path, copy), {})
        return by_piece

    def _copies(self, lines: Iterable[Line], holder_copy: int, levels: _LevelsByPiece) -> tuple[PieceInPlay, ...]:
        """Those that are in one copy of their holder."""
        pieces: list[PieceInPlay] = []
        for line in lines:
            first = (holder_copy - 1) * line.entry.count + 1
            copies = [self._piece(line, copy, levels) for copy in range(first, first + line.entry.count)]
            to_a_counter = line.card.to_a_counter
            pieces += self._sharing_counters(copies, to_a_counter) if to_a_counter > 1 else copies
        return tuple(pieces)

    def _sharing_counters(self, copies: Sequence[PieceInPlay], to_a_counter: int) -> Iterator[PieceInPlay]:
        for start in range(0, len(copies), to_a_counter):
            sharing = copies[start : start + to_a_counter]
            for piece, condition in zip(sharing, self.playing.on_one_counter(sharing), strict=True):
                yield piece if condition is piece.condition else replace(piece, condition=condition)

    def _piece(self, line: Line, copy: int, levels: _LevelsByPiece) -> PieceInPlay:
        place = line.piece.path, copy
        if place in levels:
            return self._worked_out(line, copy, levels)
        if place not in self._unmarked_pieces:
            self._unmarked_pieces[place] = self._worked_out(line, copy, levels)
        return self._unmarked_pieces[place]

    def _worked_out(self, line: Line, copy: int, levels: _LevelsByPiece) -> PieceInPlay:
        path = line.piece.path
        inside = self._copies(line.children, copy, levels) if line.children else ()
        marked: Mapping[str, int] = self._starting_levels[path]
        if (path, copy) in levels:
            marked = {**marked, **levels[path, copy]}
            condition = self.playing.condition_of(line, marked, inside)
        else:
            if path not in self._unmarked_conditions:
                self._unmarked_conditions[path] = self.playing.condition_of(line, marked, inside)
            condition = self._unmarked_conditions[path]
        designation = self._numbered[path].designation(copy - 1)
        return PieceInPlay(line, copy, designation, self._tracks[path], marked, condition, inside)
