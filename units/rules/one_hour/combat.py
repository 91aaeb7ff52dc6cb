"""Odds: one die for each attacker, and whole models lost."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache

from ..catalogue import Catalogue
from ..fields import Amount, Field, Values
from ..force import Piece
from ..numbers import Exact, counted, shown
from ..odds.attack import LANDED, Attack, Attacker
from ..odds.combat import Aspect, Combat
from ..odds.result import OURS, Cannot, Chance, Mean, Odds, Roll, Step, spread
from .design import WEAPONS, Unit, roll

RANGE = Amount("range", "Range", 6, help="In inches")
#: No attack scores more, so a larger target loses the same as one of this size.
_MOST_HITS = 8


def _left(piece: Piece) -> Unit:
    """Without the models or armour points that it has lost."""
    unit = Unit.of(piece)
    return replace(unit, size=unit.size - piece.marked.get("losses", 0))


def _modifier(unit: Unit, target: Unit) -> int:
    return unit.weapon.at_troops if target.troops else unit.weapon.at_others


def _losses(modifier: int, toughness: int, left: int) -> list[int]:
    """By the face of the die."""
    return [min(max(face + modifier, 0) // toughness, left) for face in range(1, 7)]


def _rerolled(losses: list[int]) -> list[int]:
    """The faces that do worse than a fresh roll would on average."""
    return [face for face, lost in enumerate(losses, 1) if 6 * lost < sum(losses)]


@cache
def _ways(modifier: int, toughness: int, left: int, veteran: bool) -> tuple[tuple[int, int], ...]:
    """Each loss that one attack can cause, with its ways in 36."""
    losses = _losses(modifier, toughness, left)
    again = _rerolled(losses) if veteran else []
    ways: Counter[int] = Counter()
    for face, lost in enumerate(losses, 1):
        ways[lost] += len(again) + (0 if face in again else 6)
    return tuple(ways.items())


@cache
def _share(modifier: int, toughness: int, size: int, veteran: bool) -> Fraction:
    return Fraction(
        sum(lost * ways for lost, ways in _ways(modifier, toughness, min(size, _MOST_HITS), veteran)), 36 * size
    )


def _roll(attackers: Sequence[Attacker], target: Unit) -> Roll:
    rolls: Counter[str] = Counter()
    for attacker in attackers:
        rolls[roll(_modifier(Unit.of(attacker.piece), target))] += attacker.count
    dice = ", ".join(die if number == 1 else f"{number} rolls of {die}" for die, number in rolls.items())
    results = f"That many hits. One {target.part} is lost for {counted(target.toughness, 'hit')}"
    if any(Unit.of(attacker.piece).veteran for attacker in attackers):
        results += ". A veteran may re-roll"
    return Roll(dice, results)


def _barred(unit: Unit, target: Unit, conditions: Values) -> str:
    weapon = unit.weapon
    if weapon.range is not None and conditions["range"] > weapon.range:
        return f"has range {weapon.reach}, and the target is {shown(conditions['range'])}″ away"
    if target.movement == "flyer" and not weapon.hits_flyers and not conditions["target_landed"]:
        return f"has {weapon.name.lower()}, which cannot attack a flyer in the air"
    return ""


class OneHourCombat(Combat):
    conditions = (RANGE, LANDED)
    rulings = (
        "Several attackers roll one after another, and each one's spare hits are lost.",
        "A veteran rolls again whenever that raises the losses to be expected from its own attack.",
    )
    measure = "the share of the target's models or armour points that one unit removes in an average attack"
    duel_conditions = conditions

    def attacks(self, piece: Piece, catalogue: Catalogue) -> bool:
        return self.is_target(piece)

    def is_target(self, piece: Piece) -> bool:
        return _left(piece).size > 0

    def asks(self, target: Piece | None) -> Iterable[Field]:
        return self.conditions if target and Unit.of(target).movement == "flyer" else (RANGE,)

    def wear(self, piece: Piece) -> Iterable[str]:
        if piece.marked.get("losses"):
            unit = _left(piece)
            yield f"{counted(unit.size, unit.part)} left"

    def at_range(self, distance: Exact) -> str:
        return f"range {shown(distance)}″"

    def ranges(self, attacker: Piece, catalogue: Catalogue) -> Sequence[int]:
        """A range matters only where some weapon stops."""
        reach = Unit.of(attacker).weapon.range
        stops = sorted({RANGE.default, *(weapon.range for weapon in WEAPONS.values() if weapon.range is not None)})
        return [inches for inches in stops if reach is None or inches <= reach]

    def resolve(self, attack: Attack) -> Odds:
        for piece in (attack.victim, *(attacker.piece for attacker in attack.attackers)):
            if not self.is_target(piece):
                raise Cannot(f"{piece.name} has no hit points, so it is already eliminated.", "Armour")
        target = _left(attack.victim)
        size = f"{counted(target.size, target.part)} of {counted(target.toughness, 'hit point')}"
        steps = [Step(f"The target has {size}{' each' * (target.size > 1)}.", "Armour")]
        # The ways in `total` of having lost each number so far.
        ways, total = [1] + [0] * target.size, 1
        for attacker in attack.attackers:
            unit = Unit.of(attacker.piece)
            if why := _barred(unit, target, attack.conditions):
                raise Cannot(f"{attacker.piece.name} {why}.", "Weaponry")
            steps += self._steps(attacker, unit, target, attack.conditions)
            for _ in range(attacker.count):
                ways, total = self._after(ways, unit, target), total * 36
        mean = Fraction(sum(lost * each for lost, each in enumerate(ways)), total)
        chances = [Chance(f"{each.label} lost", each.chance) for each in spread(ways[:-1], total, target.part)]
        chances += [Chance("Eliminated", Fraction(ways[-1], total))] if ways[-1] else []
        average = Mean(f"Average {target.part}s lost", mean)
        dice = _roll(attack.attackers, target)
        return Odds({"mean_losses": mean}, tuple(reversed(chances)), tuple(steps), average, roll=dice)

    def _after(self, before: list[int], unit: Unit, target: Unit) -> list[int]:
        after, modifier = [0] * len(before), _modifier(unit, target)
        for lost, ways in enumerate(before):
            if ways:
                for more, each in _ways(modifier, target.toughness, min(target.size - lost, _MOST_HITS), unit.veteran):
                    after[lost + more] += ways * each
        return after

    def _steps(self, attacker: Attacker, unit: Unit, target: Unit, conditions: Values) -> Iterable[Step]:
        modifier = _modifier(unit, target)
        losses = _losses(modifier, target.toughness, target.size)
        yield Step(
            f"{attacker.name}: {unit.weapon.name.lower()} at {'troops' if target.troops else 'a non-troop target'}, "
            f"{roll(modifier)} hits. Rolls of 1 to 6 remove {', '.join(map(str, losses))}.",
            "Weaponry",
        )
        if unit.veteran and (again := _rerolled(losses)):
            faces = "a 1" if again == [1] else f"1 to {again[-1]}"
            yield Step(f"As a veteran it re-rolls {faces}, where a new roll does better on average.", OURS)
        if unit.weapon.range is None and conditions["range"] > 18:
            yield Step("Ordnance needs a friendly unit within 18″ of the target.", "Weaponry")

    def aspects(self, target: Piece, catalogue: Catalogue, conditions: Values) -> Iterable[Aspect]:
        return (Aspect(Unit.of(target)),)

    def duel(self, piece: Piece, catalogue: Catalogue, conditions: Values) -> Callable[[Unit], Exact | None]:
        unit = Unit.of(piece)

        def share(target: Unit) -> Fraction | None:
            if _barred(unit, target, conditions):
                return None
            return _share(_modifier(unit, target), target.toughness, target.size, unit.veteran)

        return share


COMBAT = OneHourCombat()
