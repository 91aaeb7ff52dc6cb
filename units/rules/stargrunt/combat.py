"""Odds: the suppressions, wound rolls and casualties of massed fire."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from ..catalogue import Catalogue, Item
from ..fields import Choice, Values
from ..force import Piece
from ..numbers import Exact, counted, figure
from ..odds.attack import Attack, Attacker, times
from ..odds.combat import Aspect, Combat
from ..odds.result import Cannot, Mean, Odds, Roll, Step, percent_figure, spread
from ..refusal import Refusal, quoted
from .firepower import Fire
from .kinds import DICE, level_of, platoon_of
from .massed_fire import MassedFire, beats
from .options import ARMOUR_DICE, QUALITY_DICE, in_words

_RULE = "Massed fire"
#: Four hundred dice take a moment to multiply out. A hundred of any printed weapon roll half that.
MAX_DICE = 400


@dataclass(frozen=True)
class Die(Choice):
    """A number of sides in JSON, and a choice on a form."""

    def _read(self, raw: object) -> int:
        if isinstance(raw, bool) or not isinstance(raw, int) or raw not in DICE:
            raise Refusal(f"must be one of the numbers {', '.join(self.choices)}, not {quoted(raw)}.")
        return raw

    def _typed(self, text: str) -> int:
        return self._read(int(text) if text in self.choices else text)


_DICE = {str(die): f"d{die}" for die in DICE}
DEFENCE = Die("defence_die", "Defence die", 8, choices=_DICE, help="For range and cover")
ARMOUR = Die(
    "armour_die",
    "Target's armour",
    choices={str(die): f"{in_words(key)} (d{die})" for key, die in ARMOUR_DICE.items()},
    blank="Not given",
    help="Give it to see casualties",
)
RANGE_DIE = Die("range_die", "Range die", choices=_DICE, blank="As the defence die", help="For range alone")
QUALITY = Choice(
    "quality", "Firers' quality", choices={key: key.title() for key in QUALITY_DICE}, blank="Their platoon's"
)
_COMPARED = Choice("compared", "Fire", "massed", choices={"massed": "Massed", "roll": "One roll"})


class _Volley(NamedTuple):
    """Soldiers who fire as one, and how many such there are."""

    name: str
    copies: int
    platoon: Piece | None
    fire: Fire

    def grade(self, conditions: Values) -> str:
        own = self.platoon.options["quality"] if self.platoon else "regular"
        return str(conditions.get("quality") or own)

    def massed(self, conditions: Values) -> MassedFire:
        defence = conditions.get("defence_die", DEFENCE.default)
        range_die = conditions.get("range_die") or defence
        return MassedFire(QUALITY_DICE[self.grade(conditions)], self.fire.dice, self.fire.impact, defence, range_die)


def _multiplied(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """The ways of each total, from the ways of each of two counts."""
    ways = [0] * (len(first) + len(second) - 1)
    for one, some in enumerate(first):
        for other, more in enumerate(second):
            ways[one + other] += some * more
    return ways


def _volleys(attackers: Sequence[Attacker]) -> Iterator[_Volley]:
    """Each platoon fires by itself. Parts of one platoon, or of none, fire as one."""
    parts: dict[Piece | None, list[Attacker]] = {}
    for attacker in attackers:
        piece = attacker.piece
        if level_of(piece.item) == "platoon":
            yield _Volley(piece.name, attacker.count, piece, Fire.of(piece))
        else:
            parts.setdefault(platoon_of(piece), []).append(attacker)
    for platoon, joined in parts.items():
        carried: list[tuple[Item, int]] = [
            (weapon, number * each.count) for each in joined for weapon, number in Fire.of(each.piece).weapons
        ]
        yield _Volley(" + ".join(each.name for each in joined), 1, platoon, Fire.joined(carried))


def _check(volleys: Sequence[_Volley]) -> None:
    for volley in volleys:
        if not volley.fire.weapons:
            raise Cannot(f"{volley.name} has no soldiers to fire.", _RULE)
    if sum(volley.copies * (volley.fire.dice.number + 1) for volley in volleys) > MAX_DICE:
        raise Refusal(f"This attack has more dice than the limit of {MAX_DICE}.")


def _average(number: Fraction) -> str:
    """Rounded for a sentence. The outcomes have it exactly."""
    return "under 0.01" if 0 < number < Fraction(1, 100) else figure(number)


def _suppression_steps(volley: _Volley, fire: MassedFire, grade: str) -> Iterator[Step]:
    dice, defence = fire.dice, fire.defence_die
    sums = f"{beats(fire.quality, defence)} + {dice.number} × {beats(dice.sides, defence)} = {fire.mean_suppressions}"
    yield Step(f"{times(volley.copies, volley.name)}: {volley.fire.working}.", "Firepower")
    yield Step(f"Its {grade} d{fire.quality} and {dice} each suppress by beating one d{defence}: {sums}.", _RULE)


def _wound_steps(fire: MassedFire, armour: int) -> Iterator[Step]:
    rate = f"With a d{fire.range_die} for range, every {fire.range_die} suppressions give a wound roll"
    rule = (
        f"A wound roll is a casualty when impact d{fire.impact} beats armour d{armour}: "
        f"{beats(fire.impact, armour)} of the time."
    )
    if not fire.mean_wound_rolls:
        yield Step(f"{rate}. It rolls only {counted(fire.dice.number + 1, 'die', 'dice')}, so it gets none.", _RULE)
        yield Step(rule, _RULE)
        return
    any_roll = percent_figure(1 - Fraction(fire.wound_roll_ways[0], sum(fire.wound_roll_ways)))
    mean_rolls = _average(fire.mean_wound_rolls)
    yield Step(f"{rate}. The chance of one or more is {any_roll}, and the average is {mean_rolls}.", _RULE)
    any_casualty = percent_figure(fire.chance_of_a_casualty(armour))
    mean_casualties = _average(fire.mean_casualties(armour))
    yield Step(f"{rule} The chance of one or more is {any_casualty}, and the average is {mean_casualties}.", _RULE)


def _roll(volleys: Sequence[_Volley], conditions: Values) -> Roll:
    handfuls = []
    for volley in volleys:
        fire = volley.massed(conditions)
        dice = f"d{fire.quality} + {fire.dice}"
        handfuls.append(dice if volley.copies == 1 else f"{volley.copies} rolls of {dice}")
    defence = conditions.get("defence_die", DEFENCE.default)
    return Roll(", ".join(handfuls), f"Each die that beats the target's d{defence} is a suppression")


class StargruntCombat(Combat):
    conditions = (DEFENCE, ARMOUR, RANGE_DIE, QUALITY)
    required = ("defence_die",)
    has_target = False
    rulings = (
        "Each platoon meets its own defence roll. Squads picked from one platoon fire as one.",
        "A squad with no platoon is regular, unless you give its quality.",
        "The range die is the defence die, unless you give another. Each platoon's suppressions make its own wound "
        "rolls, and what is left over is not carried to the next.",
        "A wound roll is a casualty when the impact die beats the armour die. The target is taken to have soldiers "
        "enough in sight.",
    )
    battle_rulings = ("A suppressed platoon's odds are for when it may fire.",)
    measure = "the chance of a casualty against the target's armour, from massed fire or from one wound roll"
    last_resort = "Only more firepower, squad fire or close assault"
    duel_conditions = (
        _COMPARED,
        replace(DEFENCE, default=min(DICE), help=""),
        replace(RANGE_DIE, blank="Same", help=""),
    )

    def attacks(self, piece: Piece, catalogue: Catalogue) -> bool:
        """A soldier is offered only where it stands alone, as in the catalogue."""
        return (level_of(piece.item) in ("platoon", "squad") or not piece.parent) and bool(Fire.of(piece).weapons)

    def is_target(self, piece: Piece) -> bool:
        return level_of(piece.item) == "platoon" and bool(Fire.of(piece).weapons)

    def likeness(self, piece: Piece) -> Hashable:
        weapons = frozenset((weapon.key, number) for weapon, number in Fire.of(piece).weapons)
        return super().likeness(piece), weapons, piece.parent

    def pieces(self, attacker: Attacker) -> int:
        return max(Fire.of(attacker.piece).soldiers, 1) * attacker.count

    def wear(self, piece: Piece) -> Iterable[str]:
        yield counted(Fire.of(piece).soldiers, "soldier")
        if suppression := piece.marked.get("suppression"):
            yield counted(suppression, "suppression")

    def known(self, target: Piece) -> Values:
        return {ARMOUR.key: ARMOUR_DICE[target.options["armour"]], QUALITY.key: None}

    def resolve(self, attack: Attack) -> Odds:
        conditions = attack.conditions
        armour = conditions.get("armour_die")
        volleys = list(_volleys(attack.attackers))
        _check(volleys)

        ways = [1]
        steps: list[Step] = []
        suppressions = wound_rolls = casualties = Fraction(0)
        for volley in volleys:
            fire = volley.massed(conditions)
            for _ in range(volley.copies):
                ways = _multiplied(ways, fire.ways)
            suppressions += volley.copies * fire.mean_suppressions
            steps += _suppression_steps(volley, fire, volley.grade(conditions))
            if armour:
                wound_rolls += volley.copies * fire.mean_wound_rolls
                casualties += volley.copies * fire.mean_casualties(armour)
                steps += _wound_steps(fire, armour)
        if (separate := sum(volley.copies for volley in volleys)) > 1:
            steps.append(Step(f"The {separate} fire separately, so their averages are added together.", _RULE))
        if conditions.get("range_die") and not armour:
            steps.append(Step("The range die is for wound rolls. Give the target's armour to see them.", _RULE))

        outcomes = {"mean_suppressions": suppressions}
        more_means: tuple[Mean, ...] = ()
        if armour:
            outcomes |= {"mean_wound_rolls": wound_rolls, "mean_casualties": casualties}
            more_means = (Mean("Average wound rolls", wound_rolls), Mean("Average casualties", casualties))
        chances = tuple(reversed(spread(ways, sum(ways), "suppression")))
        average = Mean("Average suppressions", suppressions)
        return Odds(outcomes, chances, tuple(steps), average, more_means=more_means, roll=_roll(volleys, conditions))

    def aspects(self, target: Piece, catalogue: Catalogue, conditions: Values) -> Iterable[Aspect]:
        armour = ARMOUR_DICE[target.options["armour"]]
        return (Aspect(armour, f"armour d{armour}", {"armour_die": armour}),)

    def duel(self, piece: Piece, catalogue: Catalogue, conditions: Values) -> Callable[[int], Exact | None]:
        fire = _Volley(piece.name, 1, platoon_of(piece), Fire.of(piece)).massed(conditions)
        if conditions.get("compared") == "roll":
            return partial(beats, fire.impact)
        if (dice := fire.dice.number + 1) > MAX_DICE:
            raise Refusal(f"{piece.name} rolls {dice:,} dice; the limit for massed fire is {MAX_DICE}.")
        return cache(fire.chance_of_a_casualty)

    def together(
        self, attackers: Sequence[Attacker], catalogue: Catalogue, conditions: Values
    ) -> Callable[[int], bool]:
        """Any impact die can beat any armour die."""
        return lambda armour: bool(attackers)


COMBAT = StargruntCombat()
