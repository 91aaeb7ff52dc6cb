"""What is marked in a battle, and what follows from it."""

from collections.abc import Iterator, Mapping, Sequence

from ..game import Total
from ..numbers import counted
from ..play.playing import Condition, PieceInPlay, Playing, PlayTrack
from ..report import Line
from .design import Unit


class OneHourPlaying(Playing):
    @property
    def losses(self) -> Sequence[Total]:
        return self.totals("units", "hit_points")

    def tracks(self, line: Line) -> Iterator[PlayTrack]:
        unit = Unit.of(line.piece)
        readings = tuple((lost, counted((unit.size - lost) * unit.toughness, "hit point")) for lost in range(unit.size))
        label = f"{unit.part.capitalize()}s lost"
        yield PlayTrack("losses", label, unit.size, readings=(*readings, (unit.size, "")), destroys_at=unit.size)

    def condition(self, line: Line, marked: Mapping[str, int], inside: Sequence[PieceInPlay]) -> Condition:
        unit = Unit.of(line.piece)
        if not unit.size:
            # It never took the field, and so is no loss.
            return Condition(destroyed=True, figures={"hit_points": 0})
        left = unit.size - marked["losses"]
        return Condition(
            destroyed=not left,
            left={"losses": left},
            figures={"hit_points": left * unit.toughness},
            lost={"units": int(not left), "hit_points": marked["losses"] * unit.toughness},
        )


PLAYING = OneHourPlaying
