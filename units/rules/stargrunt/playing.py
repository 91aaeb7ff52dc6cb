"""What is marked in a battle, and what follows from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from ..force import Piece
from ..numbers import Exact, counted
from ..play.playing import DESTROYED_TRACK, Condition, Offer, PieceInPlay, Playing, PlayTrack, every_piece
from ..play.sheet import Sheet
from ..play.telling import Switch, Tally
from ..report import Line
from .firepower import Fire
from .kinds import level_of, platoon_of
from .options import QUALITY_DICE

#: The game sets no limit.
MOST_SUPPRESSION = 1_000
_CASUALTY = replace(DESTROYED_TRACK, label="Casualty", told=Switch("a casualty", "back in action"))
_ACTIVATED = PlayTrack("activated", "Activated", 1, lasts_a_turn=True, told=Switch("activated", "no longer activated"))


class StargruntPlaying(Playing):
    def tracks(self, line: Line) -> Iterable[PlayTrack]:
        level = level_of(line.piece.item)
        if level == "soldier":
            return (_CASUALTY,)
        if level == "squad":
            return ()
        suppression = PlayTrack(
            "suppression",
            "Suppression",
            MOST_SUPPRESSION,
            readings=_chances_to_ignore(_quality_of(line.piece)),
            is_count=True,
            told=Tally("took", "suppression marker", undone="cleared"),
            # A base has markers of its own only in a close assault.
            seldom=level == "base",
        )
        return suppression, _ACTIVATED

    def condition(self, line: Line, marked: Mapping[str, int], inside: Sequence[PieceInPlay]) -> Condition:
        plain = super().condition(line, marked, inside)
        level = level_of(line.piece.item)
        if level == "soldier":
            return plain
        survivors = [piece.line.piece.item for piece in every_piece(inside) if not piece.condition.destroyed]
        fire = Fire.joined((item, 1) for item in survivors)
        figures: dict[str, Exact | str] = {"soldiers": fire.soldiers, "firepower": fire.firepower}
        if not fire.soldiers:
            return Condition(destroyed=True, left=plain.left, figures=figures)

        figures |= {"dice": str(fire.dice), "impact": f"d{fire.impact}"}
        says = [counted(fire.soldiers, "soldier")]
        if level == "platoon":
            figures["bases"] = bases = sum(level_of(item) == "base" for item in survivors)
            says.append(counted(bases, "base"))
        if level != "base":
            says += [f"Fires {fire.dice}", f"Impact d{fire.impact}"]
        if level != "squad":
            markers = marked["suppression"]
            figures |= _suppression_figures(markers, _quality_of(line.piece))
            if markers:
                says.append(f"Clearing takes {counted(markers, 'base')}, or {2 * markers} after a failed roll")
        return Condition(left=plain.left, figures=figures, says=tuple(says))

    def offers(self, piece: PieceInPlay, sheet: Sheet) -> Sequence[Offer]:
        """A formation carries no passengers."""
        return ()


def _quality_of(piece: Piece) -> int | None:
    """The sides of its platoon's quality die, if it is in one."""
    platoon = platoon_of(piece)
    return QUALITY_DICE[platoon.options["quality"]] if platoon else None


def _chances_to_ignore(quality: int | None) -> tuple[tuple[int, str], ...]:
    """The quality die must beat the number of markers."""
    if quality is None:
        return ()
    possible = [
        (markers, f"Ignore on {markers + 1}+ with a d{quality} ({quality - markers} in {quality})")
        for markers in range(1, quality)
    ]
    return (*possible, (quality, "Too many to ignore"))


def _suppression_figures(markers: int, quality: int | None) -> dict[str, Exact]:
    figures: dict[str, Exact] = {"bases_to_clear": markers, "bases_to_clear_after_failing": 2 * markers}
    if quality:
        figures["chance_to_ignore"] = Fraction(max(quality - markers, 0), quality)
    return figures


PLAYING = StargruntPlaying
