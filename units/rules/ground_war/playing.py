"""What is marked in a battle, and what follows from it."""

from collections.abc import Iterator, Mapping, Sequence

from ..game import Total
from ..numbers import Exact, counted
from ..play.playing import USED_TRACK, Offer, PieceInPlay, Playing, PlayTrack, every_piece
from ..play.sheet import Sheet
from ..play.telling import Switch, Tally
from ..report import Line
from . import transport
from .kinds import is_unit

_IN_ORBIT = "in_orbit"


class GroundWarPlaying(Playing):
    @property
    def losses(self) -> Sequence[Total]:
        return self.totals("units", "creds")

    def tracks(self, line: Line) -> Iterator[PlayTrack]:
        piece = line.piece
        if not is_unit(piece.item):
            yield USED_TRACK
            return
        hits = piece.item.stats["hits"]
        yield PlayTrack("hits", "Hits", hits, destroys_at=hits, told=Tally("took", "hit"))
        yield PlayTrack("nukes", "Nukes", piece.options["nukes"], told=Tally("fired", "nuke"))
        yield PlayTrack("dampers", "Dampers", piece.options["dampers"], told=Tally("used", "damper"))
        # Any unit may board a lander, so each has the track.
        starts_there = transport.in_orbit(piece)
        likely = starts_there or transport.reaches_orbit(piece) or transport.lander_of(piece) is not None
        moving = Switch("went into orbit", "landed")
        yield PlayTrack(_IN_ORBIT, "In orbit", 1, starts_at=int(starts_there), seldom=not likely, told=moving)
        yield PlayTrack("tagged", "Tagged", 1, lasts_a_turn=True, told=Switch("tagged", "no longer tagged"))

    def worth(self, line: Line) -> Mapping[str, Exact]:
        """Its table cost, without what was bought for it."""
        return {"units": 1, "creds": line.piece.item.stats["cost"]}

    def offers(self, piece: PieceInPlay, sheet: Sheet) -> Sequence[Offer]:
        if piece.condition.destroyed or piece.marked.get(_IN_ORBIT):
            return super().offers(piece, sheet)
        still_up = [
            passenger.spot(_IN_ORBIT)
            for passenger in every_piece(piece.inside)
            if passenger.marked.get(_IN_ORBIT) and not passenger.condition.destroyed
        ]
        if not still_up or not transport.reaches_orbit(piece.line.piece):
            return ()
        return (Offer(f"Land {counted(len(still_up), 'passenger')} too", dict.fromkeys(still_up, 0)),)


PLAYING = GroundWarPlaying
