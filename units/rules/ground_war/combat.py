"""Odds: a handful of dice, each of which hits on a 1."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ..catalogue import Catalogue
from ..fields import Values
from ..force import Piece
from ..numbers import Exact, counted
from ..odds.attack import BEST, RANGE, Attack, Attacker, Weapon, terrain
from ..odds.combat import Aspect, Combat
from ..odds.result import Cannot, Chance, Mean, Odds, Step, spread
from ..refusal import Refusal
from .kinds import is_infantry, is_unit, moves_in

TERRAIN = terrain("rough", "treacherous")
#: Far more than 100 of any printed unit roll. It keeps an edited catalogue's fractions to a printable size.
MAX_DICE = 2_000
_RULE = "Attacks phase"


class Target(NamedTuple):
    hits: int
    air: bool
    space: bool
    #: Whether its terrain cancels a hit on a 1-2.
    covered: bool
    dampers: int

    @classmethod
    def of(cls, piece: Piece, ground: str) -> "Target":
        item = piece.item
        covered = {"rough": moves_in(item, "ground"), "treacherous": is_infantry(item)}.get(ground, False)
        return cls(
            item.stats["hits"], moves_in(item, "air"), moves_in(item, "space"), covered, piece.options["dampers"]
        )

    @property
    def one_in(self) -> int:
        """A die hits 1 time in 6, and cover lets through 2 hits in 3."""
        return 9 if self.covered else 6


def _dice(piece: Piece, target: Target) -> int:
    stats = piece.item.stats
    if not stats.get("attack") or (stats.get("space_only") and not target.space):
        return 0
    return int(stats["attack"] + (stats.get("anti_air", 0) if target.air else 0))


def _nukes(piece: Piece) -> int:
    return int(piece.options["nukes"]) if is_unit(piece.item) else 1


def _reaches(piece: Piece, distance: int) -> bool:
    return not is_unit(piece.item) or bool(piece.item.stats["range"] >= distance)


def _ways(dice: int, misses: int, below: int) -> Iterator[int]:
    """The ways of scoring each number of hits below `below`, where a die has 1 way to hit and `misses` to miss."""
    ways = misses**dice
    for hits in range(min(below, dice + 1)):
        yield ways
        ways = ways * (dice - hits) // ((hits + 1) * misses)


class GroundWarCombat(Combat):
    conditions = (RANGE, TERRAIN)
    rulings = (
        "A unit fires a nuke only if you choose it. Only the target's own dampers are counted.",
        "The target is taken to be unhurt, and outside any fortification.",
    )
    measure = "the share of the target's hits that one unit removes in an average attack"
    last_resort = "Only nukes"
    duel_conditions = (replace(RANGE, default=0), TERRAIN)

    def attacks(self, piece: Piece, catalogue: Catalogue) -> bool:
        return bool(self.weapons(piece, catalogue))

    def is_target(self, piece: Piece) -> bool:
        return is_unit(piece.item)

    def weapons(self, piece: Piece, catalogue: Catalogue) -> Sequence[Weapon]:
        guns = [Weapon("main", "Attack dice")] if piece.item.stats.get("attack") else []
        return [*guns, Weapon("nuke", "Nuke", _nukes(piece))] if _nukes(piece) else guns

    def resolve(self, attack: Attack) -> Odds:
        piece, ground = attack.victim, attack.conditions["terrain"]
        if not is_unit(piece.item):
            raise Cannot(f"{piece.name} is not on the map, so it cannot be attacked.", "Orbital missiles")
        target, steps = Target.of(piece, ground), list[Step]()
        fired = [self._fire(attacker, target, attack.conditions["range"], steps) for attacker in attack.attackers]
        dice, nukes = (sum(each) for each in zip(*fired, strict=True))
        if dice > MAX_DICE:
            raise Refusal(f"This attack has {dice:,} dice; the limit is {MAX_DICE:,}.")
        if nukes and target.dampers:
            steps.append(Step(f"Its dampers absorb {counted(min(nukes, target.dampers), 'nuke')}.", "Damper field"))
        if nukes > target.dampers:
            steps.append(Step("A nuke destroys every unit in the hex.", "Nuclear weapons"))
            return Odds({"destroyed": 1, "mean_hits": target.hits}, (Chance("Destroyed", 1),), tuple(steps))
        steps.append(Step(f"{counted(dice, 'die', 'dice')} in all, each hitting on a 1: 1 time in 6.", _RULE))
        if target.covered:
            steps.append(Step(f"In {ground} terrain a 1-2 cancels each hit: 1/6 × 2/3 = 1 time in 9.", "Terrain"))
        elif ground != "clear":
            shelters = "ground units" if ground == "rough" else "infantry"
            steps.append(Step(f"{ground.title()} terrain shelters only {shelters}.", "Terrain"))
        steps.append(Step(f"The target is destroyed by {counted(target.hits, 'hit')}.", _RULE))
        total, survives = target.one_in**dice, list(_ways(dice, target.one_in - 1, target.hits))
        destroyed, mean = 1 - Fraction(sum(survives), total), Fraction(dice, target.one_in)
        chances = (Chance("Destroyed", destroyed), *reversed(spread(survives, total, "hit")))
        return Odds({"destroyed": destroyed, "mean_hits": mean}, chances, tuple(steps), Mean("Average hits", mean))

    def _fire(self, attacker: Attacker, target: Target, distance: int, steps: list[Step]) -> tuple[int, int]:
        """The dice and the nukes that an attacker adds."""
        piece, stats = attacker.piece, attacker.piece.item.stats
        usual = {"main": 1} if stats.get("attack") or not _nukes(piece) else {"nuke": 1}
        fires = usual if BEST in attacker.fires else attacker.fires or usual
        if "main" in fires and not stats["attack"]:
            raise Cannot(f"{piece.name} has no attack dice.", _RULE)
        if "main" in fires and not _dice(piece, target):
            raise Cannot(f"{piece.name} attacks only space units.", "Type notes")
        if not _reaches(piece, distance):
            away = counted(distance, "hex", "hexes")
            raise Cannot(f"{piece.name} has range {stats['range']}, and the target is {away} away.", _RULE)
        each, nukes = _dice(piece, target) * ("main" in fires), fires.get("nuke", 0) * attacker.count
        if each:
            bonus = each - stats["attack"]
            text = f"attack {stats['attack']}{f' + {bonus} against an air unit' * bool(bonus)}"
            text += f"{' each' * (attacker.count > 1)}, so {counted(each * attacker.count, 'die', 'dice')}"
            steps.append(Step(f"{attacker.name}: {text}.", "Type notes" if bonus else _RULE))
        if nukes:
            steps.append(Step(f"{attacker.name}: {counted(nukes, 'nuke')}.", "Nuclear weapons"))
        return each * attacker.count, nukes

    def aspects(self, target: Piece, catalogue: Catalogue, conditions: Values) -> Iterable[Aspect]:
        return (Aspect(Target.of(target, conditions["terrain"])),)

    def duel(self, piece: Piece, catalogue: Catalogue, conditions: Values) -> Callable[[Target], Exact | None]:
        def share(target: Target) -> Exact | None:
            if not piece.item.stats.get("attack"):
                return int(not target.dampers)
            dice, whole = _dice(piece, target), target.one_in * target.hits
            return Fraction(min(dice, whole), whole) if dice else None

        return share if _reaches(piece, conditions["range"]) else lambda target: None

    def together(
        self, attackers: Sequence[Attacker], catalogue: Catalogue, conditions: Values
    ) -> Callable[[Target], bool]:
        nukes = sum(_nukes(each.piece) * each.count for each in attackers if _reaches(each.piece, conditions["range"]))
        return lambda target: nukes > target.dampers


COMBAT = GroundWarCombat()
