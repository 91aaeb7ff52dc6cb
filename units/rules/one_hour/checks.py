"""One check to a rule."""

from collections.abc import Iterator

from .. import remedies
from ..checks import over_limit
from ..force import Force
from ..numbers import counted
from ..problems import Problem, error
from .design import MAX_HIT_POINTS, Unit

# Each total, the word for one, and the advice with and without raising its limit.
_LIMITS = (
    ("units", "unit", "Remove a unit or raise the limit.", "Remove a unit."),
    ("hit_points", "hit point", "Make a unit smaller, or raise the limit.", "Make a unit smaller."),
    ("veterans", "veteran unit", "Make a unit regular, or raise the limit.", "Make a unit regular."),
)


def the_army_is_within_its_limits(force: Force) -> Iterator[Problem]:
    for key, word, mend, fixed_mend in _LIMITS:
        spent, limit = force.totals[key], force.settings[f"max_{key}"]
        code = key.replace("_", "-")
        yield from over_limit(spent, limit, word, code=code, mend=mend, fixed_mend=fixed_mend, rule="Army size")


def units_have_one_to_twenty_hit_points(force: Force) -> Iterator[Problem]:
    for piece in force.pieces:
        unit = Unit.of(piece)
        if not unit.size:
            message = f"{piece.name} has no {unit.part}s, so it is already eliminated. Give it at least one."
            yield error("no-hit-points", message, rule="Armour", piece=piece)
        elif (over := unit.hit_points - MAX_HIT_POINTS) > 0:
            most = MAX_HIT_POINTS // unit.toughness
            mend = f"Remove {counted(unit.size - most, unit.part)}"
            remedy = None
            if unit.troops and unit.size <= MAX_HIT_POINTS:
                mend += ", or wear lighter armour"
            else:
                remedy = remedies.set_options(mend, force, piece, {"models" if unit.troops else "armour_points": most})
            fault = f"{piece.name} is {counted(over, 'hit point')} over: {unit.hit_points} of {MAX_HIT_POINTS}."
            yield error("unit-hit-points", f"{fault} {mend}.", rule="Armour", piece=piece, excess=over, remedy=remedy)


def nothing_is_carried(force: Force) -> Iterator[Problem]:
    for piece in force.pieces:
        if piece.parent:
            message = f"These rules have no transport. Take {piece.name} out of {piece.parent.name}."
            yield error("passenger", message, rule="Movement", piece=piece, remedy=remedies.take_out(force, piece))


CHECKS = (the_army_is_within_its_limits, units_have_one_to_twenty_hit_points, nothing_is_carried)
