"""Looking for a way to split an attack that beats combining it.

With a few shots, every way is tried. With more that is out of reach, so the plans tried are each split
in two, each shot by itself, and groups packed to just reach each column of the table. The chances of
the plan that wins are exact.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product

from ..numbers import Exact
from .combat_table import Chances, Mark, Shot, Volley, in_turn, strike

#: How many of each of the volley's shots are in one attack.
Group = tuple[int, ...]
Plan = tuple[Group, ...]

_FEW_SHOTS = 4
_MOST_HALVES = 128
_MOST_GROUPS = 12


def volley_of(group: Group, whole: Volley) -> Volley:
    return [(shot, number) for (shot, _), number in zip(whole, group, strict=True) if number]


def better_plan(volley: Volley, mark: Mark) -> tuple[Plan, Chances] | None:
    best, plan = strike(volley, mark), None
    if best.destroyed == 1:
        return None
    # Shorter plans come first, so a tie goes to the one that is quicker to roll.
    for each in sorted(dict.fromkeys(_plans(volley, mark)), key=len):
        chances = in_turn([volley_of(group, volley) for group in each], mark)
        if chances.merit > best.merit:
            best, plan = chances, each
    return (plan, best) if plan else None


def _plans(volley: Volley, mark: Mark) -> Iterable[Plan]:
    whole = tuple(number for _, number in volley)
    if sum(whole) <= _FEW_SHOTS:
        return _every_plan(whole)
    halves = _halves(whole) if math.prod(number + 1 for number in whole) <= _MOST_HALVES else ()
    return (*halves, *_singly(volley), *_packings(volley, mark))


def _halves(whole: Group) -> Iterator[Plan]:
    for first in product(*(range(number + 1) for number in whole)):
        if any(first) and first != whole:
            yield first, tuple(number - taken for number, taken in zip(whole, first, strict=True))


def _every_plan(whole: Group) -> Iterator[Plan]:
    yield (whole,)
    for first, rest in _halves(whole):
        yield from ((first, *plan) for plan in _every_plan(rest))


def _singly(volley: Volley) -> Iterator[Plan]:
    if 1 < sum(number for _, number in volley) <= _MOST_GROUPS:
        places = range(len(volley))
        for sign in (1, -1):
            order = sorted(places, key=lambda index: (not _capped(volley[index][0]), sign * volley[index][0].strength))
            yield tuple(
                tuple(int(place == index) for place in places) for index in order for _ in range(volley[index][1])
            )


def _capped(shot: Shot) -> bool:
    return shot.weak or shot.short


def _packings(volley: Volley, mark: Mark) -> Iterator[Plan]:
    """Shots that can only disable go first, and apart, so that they soften the target for the rest."""
    order = sorted(range(len(volley)), key=lambda index: -volley[index][0].strength)
    sorts = [[index for index in order if _capped(volley[index][0]) == capped] for capped in (True, False)]
    needs = [ratio * mark.total for ratio in (Fraction(1, 2), 1, 2, 3, 4, 5)]
    firsts, seconds = (dict.fromkeys(_packed(volley, indices, need) for need in needs) for indices in sorts)
    for first, second in product(firsts, seconds):
        if len(first + second) > 1:
            yield first + second


def _packed(volley: Volley, indices: Sequence[int], need: Exact) -> Plan:
    """Groups of at least the strength needed. What is left over joins the last."""
    left = [number if index in indices else 0 for index, (_, number) in enumerate(volley)]
    groups: list[Group] = []
    while any(left) and len(groups) < _MOST_GROUPS:
        group, short = [0] * len(volley), need
        # Strong shots that fit, and then the weakest that make up the rest.
        for index, rounding in (*((i, math.floor) for i in indices), *((i, math.ceil) for i in reversed(indices))):
            if short > 0 and left[index] > group[index]:
                strength = volley[index][0].strength
                taken = min(left[index] - group[index], rounding(Fraction(short, strength)))
                group[index] += taken
                short -= taken * strength
        if short > 0:
            break
        groups.append(tuple(group))
        left = [number - taken for number, taken in zip(left, group, strict=True)]
    if any(left):
        last = groups.pop() if groups else (0,) * len(volley)
        groups.append(tuple(number + taken for number, taken in zip(left, last, strict=True)))
    return tuple(groups)
