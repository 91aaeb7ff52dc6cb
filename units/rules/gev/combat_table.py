"""The combat results table, and what its results do to a target. GEV-WWII rolls on it too."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from ..numbers import Exact
from ..odds.result import Step
from .manual import RESULTS

#: The printed columns, with one for odds too poor to roll and one for odds too good to need it.
COLUMNS = ("under 1:2", *RESULTS.head[1:], "5:1 or better")
ROLLS = (("NE",) * 6, *list(zip(*RESULTS.rows, strict=True))[1:], ("X",) * 6)
EVENS = COLUMNS.index("1:1")
_MILDER = {"X": "D", "D": "NE", "NE": "NE"}


class Shot(NamedTuple):
    """One gun, with every modifier for its target applied."""

    strength: Exact
    #: X counts as D, and D as NE.
    spill: bool = False
    #: As spillover, and it cannot finish off a disabled target.
    weak: bool = False
    #: It can do no more than disable.
    short: bool = False
    #: It attacks again if the first roll does nothing.
    repeats: bool = False
    modifiers: tuple[Step, ...] = ()

    def times(self, factor: Exact, why: Step) -> "Shot":
        return self._replace(strength=self.strength * factor, modifiers=(*self.modifiers, why))


#: Shots that are combined into one attack, with how many there are of each.
Volley = Sequence[tuple[Shot, int]]


class Mark(NamedTuple):
    """A target, as far as the table cares."""

    sort: Literal["armour", "infantry", "helicopter", "weapon", "treads"]
    #: As printed, for one.
    defence: int
    #: What the terrain multiplies that by.
    cover: int = 1
    squads: int = 1
    disabled: bool = False
    #: Two dice are rolled at it, and the lower counts.
    small: bool = False
    armoured: bool = False
    enclosed: bool = False
    skirts: bool = False
    #: It is attacked at range 0.
    overrun: bool = False

    @property
    def total(self) -> int:
        return self.defence * self.cover * self.squads

    @property
    def falls_to_a_d(self) -> bool:
        """In an overrun a D destroys all but a helicopter or a part of an Ogre."""
        return self.overrun and self.sort in ("armour", "infantry")

    def hurt(self) -> "Mark":
        """What is left after a D that it survives."""
        if self.sort == "infantry":
            return self._replace(squads=self.squads - 1)
        return self._replace(disabled=True) if self.sort == "armour" else self


class Chances(NamedTuple):
    destroyed: Fraction
    disabled: Fraction
    no_effect: Fraction

    @property
    def merit(self) -> tuple[Fraction, Fraction]:
        """Orders attacks: by kills, and then by any harm at all."""
        return self.destroyed, self.disabled


def strength_of(volley: Volley) -> Exact:
    return sum(shot.strength * number for shot, number in volley)


def column(strength: Exact, mark: Mark) -> int:
    """Odds are rounded in the defender's favour."""
    if mark.sort == "treads":
        return EVENS
    defence = mark.total
    if strength >= 5 * defence:
        return len(COLUMNS) - 1
    return EVENS - 1 + int(strength // defence) if 2 * strength >= defence else 0


def faces(volley: Volley, mark: Mark) -> tuple[str, ...]:
    """What each face of the die does to the target: X, D or NE."""
    if not mark.total and mark.sort != "treads":
        return ROLLS[-1]
    strength: Exact = 0
    spill = weak = short = False
    for shot, number in volley:
        strength += shot.strength * number
        spill, weak, short = spill or shot.spill, weak or shot.weak, short or shot.short
    if mark.sort in ("weapon", "treads"):
        d_means = "NE"
    elif mark.falls_to_a_d:
        d_means = "X"
    elif mark.sort == "infantry":
        d_means = "X" if mark.squads == 1 else "D"
    else:
        d_means = "X" if mark.disabled and not (weak or short) else "D"
    return _faces(column(strength, mark), spill + weak, short, d_means)


def strike(volley: Volley, mark: Mark) -> Chances:
    """One combined attack, with its second attack if it has one."""
    again = [each for each in volley if each[0].repeats]
    return _chances(faces(volley, mark), faces(again, mark) if again else None, mark.small)


def in_turn(volleys: Sequence[Volley], mark: Mark) -> Chances:
    """Several attacks one after another, each at what the last one left."""
    untouched, destroyed = Fraction(1), Fraction(0)
    hurt: dict[Mark, Fraction] = {}
    for volley in volleys:
        before, hurt = hurt, {}
        for state, chance, fresh in ((mark, untouched, True), *((*each, False) for each in before.items())):
            result = strike(volley, state)
            destroyed += chance * result.destroyed
            if result.disabled:
                hurt[state.hurt()] = hurt.get(state.hurt(), 0) + chance * result.disabled
            if fresh:
                untouched *= result.no_effect
            else:
                hurt[state] = hurt.get(state, 0) + chance * result.no_effect
    return Chances(destroyed, 1 - destroyed - untouched, untouched)


@cache
def _faces(index: int, steps_down: int, short: bool, d_means: str) -> tuple[str, ...]:
    def read(result: str) -> str:
        for _ in range(steps_down):
            result = _MILDER[result]
        return d_means if result == "D" or (short and result == "X") else result

    return tuple(map(read, ROLLS[index]))


@cache
def _chances(first: tuple[str, ...], second: tuple[str, ...] | None, lower_of_two: bool) -> Chances:
    ways = (11, 9, 7, 5, 3, 1) if lower_of_two else (6,) * 6
    destroyed, disabled, nothing = (
        Fraction(sum(way for way, face in zip(ways, first, strict=True) if face == result), 36)
        for result in ("X", "D", "NE")
    )
    if second is None:
        return Chances(destroyed, disabled, nothing)
    again = _chances(second, None, lower_of_two)
    return Chances(
        destroyed + nothing * again.destroyed, disabled + nothing * again.disabled, nothing * again.no_effect
    )
