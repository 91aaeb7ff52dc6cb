"""What is marked in a battle, and what follows from it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..numbers import counted
from ..play.playing import (
    DESTROYED_TRACK,
    DISABLED_TRACK,
    ONE_SHOT,
    Condition,
    PieceInPlay,
    Playing,
    PlayTrack,
    card_tracks,
)
from ..play.telling import Switch
from ..report import Line

_SQUADS_ONE_SHOT = PlayTrack("shot", "Shot fired", 1, readings=((1, "Now a rifle squad"),), told=ONE_SHOT)


class WwiiPlaying(Playing):
    def tracks(self, line: Line) -> Iterator[PlayTrack]:
        item = line.piece.item
        if item.kind == "vehicle":
            for track in card_tracks(line):
                yield replace(track, told=Switch(f"{track.label} used", f"{track.label} restored"))
            yield DISABLED_TRACK
        elif item.stats["one_shot"]:
            yield _SQUADS_ONE_SHOT
        yield DESTROYED_TRACK

    def condition(self, line: Line, marked: Mapping[str, int], inside: Sequence[PieceInPlay]) -> Condition:
        plain = super().condition(line, marked, inside)
        stats = line.piece.item.stats
        if not stats.get("one_shot"):
            return plain
        # Rule 2.
        at_armour = stats["offense"] if marked["shot"] else stats["offense_vs_armour"]
        return replace(plain, figures={"offense_vs_armour": at_armour})

    def on_one_counter(self, pieces: Sequence[PieceInPlay]) -> Sequence[Condition]:
        """Rule 3. Every squad of a stand has the figure, and after a casualty its last survivor says it."""
        survivors = [piece for piece in pieces if not piece.condition.destroyed]
        speaker = survivors[-1] if 0 < len(survivors) < len(pieces) else None
        conditions = []
        for piece in pieces:
            own = piece.condition
            says = (_stand_in_words(pieces, len(survivors)),) if piece is speaker else ()
            figures = {**own.figures, "squads_left": len(survivors)}
            conditions.append(Condition(own.destroyed, own.left, figures, own.says + says, own.lost))
        return conditions


def _stand_in_words(squads: Sequence[PieceInPlay], left: int) -> str:
    numbers = f"{squads[0].designation}–{squads[-1].designation.removeprefix('#')}"
    return f"Stand {numbers}: {counted(left, 'squad')} left"


PLAYING = WwiiPlaying
