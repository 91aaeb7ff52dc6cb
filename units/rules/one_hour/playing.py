"""What is marked in a battle, and what follows from it."""

from collections.abc import Iterator, Mapping, Sequence

from ..game import Total
from ..numbers import counted
from ..play.playing import MOST_READINGS, Condition, PieceInPlay, Playing, PlayTrack
from ..play.telling import LOST, Tally
from ..report import Line
from .design import Unit


class OneHourPlaying(Playing):
    @property
    def losses(self) -> Sequence[Total]:
        return self.totals("units", "hit_points")

    def tracks(self, line: Line) -> Iterator[PlayTrack]:
        unit = Unit.of(line.piece)
        levels = range(unit.size + 1) if unit.size <= MOST_READINGS else ()
        readings = tuple((lost, _hit_points_left(unit, lost)) for lost in levels)
        label = f"{unit.part.capitalize()}s"
        yield PlayTrack(
            "losses", label, unit.size, readings=readings, destroys_at=unit.size, told=Tally(LOST, unit.part)
        )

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
            says=(_hit_points_left(unit, marked["losses"]),) if unit.size > MOST_READINGS else (),
            lost={"units": int(not left), "hit_points": marked["losses"] * unit.toughness},
        )


def _hit_points_left(unit: Unit, lost: int) -> str:
    return counted((unit.size - lost) * unit.toughness, "hit point")


PLAYING = OneHourPlaying
