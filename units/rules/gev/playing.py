"""What is marked in a battle, and what follows from it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from ..game import Total
from ..play.playing import (
    DESTROYED_TRACK,
    DISABLED_TRACK,
    ONE_SHOT,
    USED_TRACK,
    Condition,
    Offer,
    PieceInPlay,
    Playing,
    PlayTrack,
    card_tracks,
)
from ..play.sheet import Sheet
from ..play.telling import LOST, Tally
from ..report import Line
from . import playing_helicopter, playing_ogre


class GevPlaying(Playing):
    @property
    def losses(self) -> Sequence[Total]:
        return self.totals("victory_points")

    def tracks(self, line: Line) -> Iterable[PlayTrack]:
        match line.piece.item.kind:
            case "ogre" if playing_ogre.has_parts(line):
                return playing_ogre.tracks(line)
            case "helicopter":
                return playing_helicopter.tracks(line)
            case "pack":
                return (USED_TRACK,)
        return _plain_tracks(line)

    def condition(self, line: Line, marked: Mapping[str, int], inside: Sequence[PieceInPlay]) -> Condition:
        plain = super().condition(line, marked, inside)
        match line.piece.item.kind:
            case "ogre" if playing_ogre.has_parts(line):
                return playing_ogre.condition(line, marked, plain.left)
            case "helicopter":
                return playing_helicopter.condition(line, marked, plain)
        return plain

    def offers(self, piece: PieceInPlay, sheet: Sheet) -> Sequence[Offer]:
        return (*super().offers(piece, sheet), *playing_helicopter.offers(piece, sheet))


def _plain_tracks(line: Line) -> Iterator[PlayTrack]:
    for track in card_tracks(line):
        if track.key == "structure":
            yield replace(track, destroys_at=track.boxes, told=Tally(LOST, "structure point"))
        elif line.piece.item.kind == "vehicle":
            yield replace(track, told=Tally("fired", "cruise missile"))
        else:
            yield replace(track, told=ONE_SHOT)
    if line.piece.item.kind == "vehicle":
        yield DISABLED_TRACK
    yield DESTROYED_TRACK


PLAYING = GevPlaying
