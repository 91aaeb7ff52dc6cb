"""One check to a rule."""

from collections.abc import Iterator

from .. import remedies
from ..checks import over_limit
from ..force import Force, Piece
from ..numbers import counted
from ..problems import Problem, Remedy, error, shortfall
from .kinds import HOMES, LEVELS, level_of, members


def _called(piece: Piece) -> str:
    """Base 2 of Squad 1."""
    return (
        f"{piece.called} of {_called(piece.parent)}"
        if piece.parent and level_of(piece.item) == "base"
        else piece.called
    )


def soldiers_are_within_limit(force: Force) -> Iterator[Problem]:
    spent, limit = force.totals["soldiers"], force.settings["max_soldiers"]
    mend = "Remove soldiers or raise the limit."
    return over_limit(
        spent, limit, "soldier", code="soldiers", mend=mend, fixed_mend="Remove soldiers.", rule="Agreed limit"
    )


def firepower_is_within_limit(force: Force) -> Iterator[Problem]:
    spent, limit = force.totals["firepower"], force.settings["max_firepower"]
    mend = "Remove soldiers, carry lighter weapons or raise the limit."
    return over_limit(
        spent,
        limit,
        "firepower",
        units="firepower",
        code="firepower",
        mend=mend,
        fixed_mend="Remove soldiers or carry lighter weapons.",
        rule="Agreed limit",
    )


def everything_is_in_its_place(force: Force) -> Iterator[Problem]:
    for piece in force.pieces:
        level = level_of(piece.item)
        home = HOMES.get(level)
        if home == (level_of(piece.parent.item) if piece.parent else None):
            continue
        where = f"is inside {_called(piece.parent)}" if piece.parent else "stands alone"
        mend = f"belongs in a {home}. Move it into one." if home else "belongs at the top of the list. Move it there."
        message = f"{piece.name} {where}, but a {level} {mend}"
        yield error("misplaced", message, rule="Structure", piece=piece, remedy=_move_home(force, piece, home))


def _move_home(force: Force, piece: Piece, home: str | None) -> Remedy | None:
    """There is no choice for a platoon, or if the force has just one formation that could hold the piece."""
    if home is None:
        return remedies.take_out(force, piece, "Move it to the top")
    holders = [each for each in force.pieces if level_of(each.item) == home]
    if len(holders) != 1 or holders[0].copies > 1:
        return None
    holder = holders[0]
    is_inside_piece = holder.path[: len(piece.path)] == piece.path
    if is_inside_piece:
        return None
    return remedies.take_out(force, piece, f"Move it into the {home}", into=holder.entry.id)


def formations_are_the_right_size(force: Force) -> Iterator[Problem]:
    for piece in force.of_kind("formation"):
        level, number = level_of(piece.item), members(piece)
        holds, least, most = LEVELS[level]
        if level == "platoon" and not number:
            message = f"{piece.name} has no squad. Add one: the catalogue has them ready-made."
            yield shortfall(error("platoon-size", message, rule="Structure", piece=piece))
            continue
        if number < least:
            mend = f"Add {counted(least - number, holds)}."
            excess = least - number
        elif most is not None and number > most:
            mend = f"Remove {number - most}, or move {'it' if number - most == 1 else 'them'} to another {level}."
            excess = number - most
        else:
            continue
        message = f"{_called(piece)} has {counted(number, holds)}; a {level} has {least} to {most}. {mend}"
        problem = error(f"{level}-size", message, rule="Structure", piece=piece, excess=excess)
        yield shortfall(problem) if number < least else problem


CHECKS = (
    soldiers_are_within_limit,
    firepower_is_within_limit,
    everything_is_in_its_place,
    formations_are_the_right_size,
)
