"""Odds: massed fire, and wound rolls for a match-up."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from ..catalogue import Catalogue, Item
from ..fields import Choice, Values
from ..force import Piece
from ..numbers import Exact
from ..odds.attack import Attack, Attacker, times
from ..odds.combat import Aspect, Combat
from ..odds.result import Cannot, Mean, Odds, Step, spread
from ..refusal import Refusal, quoted
from .firepower import Fire
from .kinds import DICE, level_of, platoon_of
from .options import ARMOUR_DICE, QUALITY_DICE

_RULE = "Tactical combat"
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


DEFENCE = Die(
    "defence_die", "Defence die", 8, choices={str(die): f"d{die}" for die in DICE}, help="For range and cover"
)
QUALITY = Choice(
    "quality", "Firers' quality", choices={key: key.title() for key in QUALITY_DICE}, blank="Their platoon's"
)


@cache
def beats(sides: int, other: int) -> Fraction:
    """The chance that one die rolls higher than another."""
    return Fraction(sum(max(sides - roll, 0) for roll in range(1, other + 1)), sides * other)


def _multiplied(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """The ways of each total, from the ways of each of two counts."""
    ways = [0] * (len(first) + len(second) - 1)
    for one, some in enumerate(first):
        for other, more in enumerate(second):
            ways[one + other] += some * more
    return ways


def _ways(dice: Sequence[int], defence: int) -> list[int]:
    """The ways of each number of suppressions. All the dice meet the same defence roll."""
    summed = [0] * (len(dice) + 1)
    for roll in range(1, defence + 1):
        ways = [1]
        for sides in dice:
            ways = _multiplied(ways, (min(roll, sides), max(sides - roll, 0)))
        summed = [sum(pair) for pair in zip(summed, ways, strict=True)]
    return summed


def _volleys(attackers: Sequence[Attacker]) -> Iterable[tuple[str, int, Piece | None, Fire]]:
    """Each platoon fires by itself. Parts of one platoon, or of none, fire as one."""
    parts: dict[Piece | None, list[Attacker]] = {}
    for attacker in attackers:
        piece = attacker.piece
        if level_of(piece.item) == "platoon":
            yield piece.name, attacker.count, piece, Fire.of(piece)
        else:
            parts.setdefault(platoon_of(piece), []).append(attacker)
    for platoon, joined in parts.items():
        carried: list[tuple[Item, int]] = [
            (weapon, number * each.count) for each in joined for weapon, number in Fire.of(each.piece).weapons
        ]
        yield " + ".join(each.name for each in joined), 1, platoon, Fire.joined(carried)


class StargruntCombat(Combat):
    conditions = (DEFENCE, QUALITY)
    required = ("defence_die",)
    has_target = False
    rulings = (
        "Each platoon meets its own defence roll. Squads picked from one platoon fire as one.",
        "A squad with no platoon is regular, unless you give its quality.",
    )
    measure = "the chance to wound, when the impact die is rolled against the target's armour die"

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

    def resolve(self, attack: Attack) -> Odds:
        defence, steps = attack.conditions["defence_die"], []
        ways, mean = [1], Fraction(0)
        for name, count, platoon, fire in _volleys(attack.attackers):
            if not fire.weapons:
                raise Cannot(f"{name} has no soldiers to fire.", _RULE)
            grade = attack.conditions["quality"] or (platoon.options["quality"] if platoon else "regular")
            quality, dice = QUALITY_DICE[grade], fire.dice
            if len(ways) - 1 + count * (dice.number + 1) > MAX_DICE:
                raise Refusal(f"This attack has more dice than the limit of {MAX_DICE}.")
            own = _ways([quality, *[dice.sides] * dice.number], defence)
            for _ in range(count):
                ways = _multiplied(ways, own)
            each = beats(quality, defence) + dice.number * beats(dice.sides, defence)
            mean += count * each
            sums = f"{beats(quality, defence)} + {dice.number} × {beats(dice.sides, defence)} = {each}"
            steps += [
                Step(f"{times(count, name)}: {fire.working}.", "Firepower"),
                Step(f"Its {grade} d{quality} and {dice} each suppress by beating one d{defence}: {sums}.", _RULE),
            ]
        chances = tuple(reversed(spread(ways, sum(ways), "suppression")))
        return Odds({"mean_suppressions": mean}, chances, tuple(steps), Mean("Average suppressions", mean))

    def aspects(self, target: Piece, catalogue: Catalogue, conditions: Values) -> Iterable[Aspect]:
        armour = ARMOUR_DICE[target.options["armour"]]
        return (Aspect(armour, f"armour d{armour}"),)

    def duel(self, piece: Piece, catalogue: Catalogue, conditions: Values) -> Callable[[int], Exact | None]:
        impact = Fire.of(piece).impact
        return lambda armour: beats(impact, armour)


COMBAT = StargruntCombat()
