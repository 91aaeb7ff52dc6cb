"""An attack on the results table, told in words."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from ..numbers import Exact, counted, shown
from ..odds.attack import times
from ..odds.result import Chance, Roll, Step, percent
from .combat_split import Plan, volley_of
from .combat_table import COLUMNS, Chances, Mark, Volley, column, faces, strength_of

RULE = "Combat"
OVERRUNS = "Overruns"
_D_IS = {"armour": "Disabled", "infantry": "Loses a squad", "helicopter": "Damaged"}


def _words(mark: Mark) -> dict[str, str]:
    destroyed = "Treads hit" if mark.sort == "treads" else "Destroyed"
    return {"X": destroyed, "D": "Stays disabled" if mark.disabled else _D_IS.get(mark.sort, ""), "NE": "No effect"}


def _survives_a_d(mark: Mark) -> bool:
    """Whether a D would leave it hurt but in play."""
    if mark.falls_to_a_d or mark.disabled:
        return False
    if mark.sort == "infantry":
        return mark.squads > 1
    return mark.sort in _D_IS


def bars(chances: Chances, mark: Mark) -> tuple[Chance, ...]:
    """A D has no bar where it can only ever end as one of the others."""
    lasts = chances.disabled or _survives_a_d(mark)
    words = _words(mark)
    middle = [Chance(words["D"], chances.disabled)] if lasts else []
    return (Chance(words["X"], chances.destroyed), *middle, Chance(words["NE"], chances.no_effect))


def _odds(volley: Volley, mark: Mark) -> str:
    return COLUMNS[column(strength_of(volley), mark)]


def _die(volley: Volley, mark: Mark) -> str:
    words, parts = _words(mark), []
    for result, group in groupby(enumerate(faces(volley, mark), 1), key=lambda each: each[1]):
        rolls = [roll for roll, _ in group]
        parts.append(f"{rolls[0]}{f'–{rolls[-1]}' * (len(rolls) > 1)} {words[result].lower()}")
    return ", ".join(parts)


def roll(volley: Volley, mark: Mark) -> Roll | None:
    """One combined attack. A target with no defence needs none."""
    if not mark.total:
        return None
    results = _die(volley, mark)
    if mark.small:
        results = f"Lower of two dice: {results}"
    if (again := [each for each in volley if each[0].repeats]) and "NE" in faces(volley, mark):
        results += f". If no effect, roll again at {_odds(again, mark)}"
    return Roll(_odds(volley, mark), results)


def tread_roll(volley: Volley, mark: Mark, attackers: int) -> Roll:
    odds = _odds(volley, mark)
    return Roll(odds if attackers == 1 else f"{attackers} rolls at {odds}", _die(volley, mark))


def tread_steps(volley: Volley, mark: Mark, attackers: int) -> Iterator[Step]:
    yield Step("Treads are attacked at 1:1, by one attacker at a time.", RULE)
    if sum(guns for _, guns in volley) > attackers:
        yield Step("We rule that an attacker rolls once, however many of its guns fire.")
    if attackers == 1:
        yield Step(f"One roll: {_die(volley, mark)}.", RULE)
    else:
        yield Step(f"{attackers} rolls, each: {_die(volley, mark)}. The chance shown is that at least one hits.", RULE)


def roll_steps(volley: Volley, mark: Mark) -> Iterator[Step]:
    strength = shown(strength_of(volley))
    if not mark.total:
        yield Step("Any attack destroys a target with no defence.", RULE)
        return
    yield Step(f"{strength} against {mark.total} is {_odds(volley, mark)}, rounding for the defender.", RULE)
    if mark.sort == "weapon":
        yield Step("A D does nothing to an Ogre's weapon.", RULE)
    elif mark.falls_to_a_d:
        yield Step(f"In an overrun a D destroys {'the whole stack' if mark.squads > 1 else 'it'}.", OVERRUNS)
    elif mark.sort == "infantry":
        yield Step(f"A D removes one squad{', which is all it has' * (mark.squads == 1)}.", RULE)
    elif mark.disabled and not any(shot.weak or shot.short for shot, _ in volley):
        yield Step("It is already disabled, so a D destroys it.", RULE)
    yield Step(f"{'The lower of two dice' if mark.small else 'The die'}: {_die(volley, mark)}.", RULE)
    if again := [each for each in volley if each[0].repeats]:
        yield Step(f"If that does nothing, the second attack is {_odds(again, mark)}: {_die(again, mark)}.", RULE)


def advice(
    plan: Plan,
    split: Chances,
    combined: Chances,
    volley: Volley,
    names: Sequence[str],
    mark: Mark,
    write: Callable[[Exact], str] = percent,
) -> str:
    """`write` words a chance."""
    attacks = []
    for group, alike in groupby(plan):
        who = " + ".join(times(number, name) for number, name in zip(group, names, strict=True) if number)
        odds, repeats = _odds(volley_of(group, volley), mark), len(list(alike))
        attacks.append(f"{who} at {odds}" if repeats == 1 else f"{counted(repeats, 'attack')} of {who} at {odds}")
    if split.destroyed > combined.destroyed:
        gain = f"destroys the target {write(split.destroyed)} of the time, against {write(combined.destroyed)}"
    else:
        gain = f"harms the target {write(1 - split.no_effect)} of the time, against {write(1 - combined.no_effect)}"
    return f"Splitting the attack beats combining it: {', then '.join(attacks)}. That {gain}."
