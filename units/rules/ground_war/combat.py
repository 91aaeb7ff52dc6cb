"""Odds: a handful of dice, each of which hits on a 1."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ..catalogue import Catalogue
from ..fields import Values
from ..force import Piece
from ..numbers import Exact, counted
from ..odds.attack import BEST, RANGE, Attack, Attacker, Weapon, hexes_within, terrain
from ..odds.combat import Aspect, Combat
from ..odds.result import OURS, Cannot, Chance, Mean, Odds, Roll, Step, spread
from ..refusal import Refusal
from .kinds import is_infantry, is_unit, moves_in

TERRAIN = terrain("rough", "treacherous")
#: Far more than 100 of any printed unit roll. It keeps an edited catalogue's fractions to a printable size.
MAX_DICE = 2_000
_RULE = "Attacks phase"
_ORBIT_RULE = "Orbital missiles"


class Target(NamedTuple):
    hits: int
    air: bool
    space: bool
    #: Whether its terrain cancels a hit on a 1-2.
    covered: bool
    dampers: int
    in_orbit: bool = False
    tagged: bool = False

    @classmethod
    def of(cls, piece: Piece, ground: str) -> "Target":
        item = piece.item
        covered = {"rough": moves_in(item, "ground"), "treacherous": is_infantry(item)}.get(ground, False)
        in_orbit = _in_orbit(piece)
        return cls(
            hits=item.stats["hits"] - piece.marked.get("hits", 0),
            air=moves_in(item, "air"),
            space=moves_in(item, "space") or in_orbit,
            covered=covered and not in_orbit,
            dampers=piece.options["dampers"] - piece.marked.get("dampers", 0),
            in_orbit=in_orbit,
            tagged=bool(piece.marked.get("tagged")),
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
    """Those that it has left. An orbital missile is one."""
    if is_unit(piece.item):
        return int(piece.options["nukes"]) - piece.marked.get("nukes", 0)
    return 1 - piece.marked.get("used", 0)


def _in_orbit(piece: Piece) -> bool:
    """Only a battle's sheet says so."""
    return bool(piece.marked.get("in_orbit"))


def _usually_fires(piece: Piece) -> str:
    has_dice = piece.item.stats.get("attack") and not _in_orbit(piece)
    return "main" if has_dice or not _nukes(piece) else "nuke"


def _roll(dice: int, target: Target) -> Roll | None:
    if not dice:
        return None
    cover = ", but cover cancels a hit on 1–2" if target.covered else ""
    return Roll(counted(dice, "die", "dice"), f"Each 1 hits{cover}. Destroyed by {counted(target.hits, 'hit')}")


def _is_jump_ship(piece: Piece) -> bool:
    return bool(piece.item.stats.get("jump_ship"))


def _check_orbit(piece: Piece, fires: Mapping[str, int], target: Target) -> None:
    """Between orbit and the map, only a jump ship's nukes go down, and only an Orbital Gun's dice go up."""
    if target.in_orbit and (not piece.item.stats.get("space_only") or "nuke" in fires):
        raise Cannot("The target is in orbit, where only an Orbital Gun's dice can reach it.", _ORBIT_RULE)
    if _in_orbit(piece) and (not _is_jump_ship(piece) or "main" in fires):
        raise Cannot(f"{piece.name} is in orbit, from where only a jump ship's nukes can attack.", _ORBIT_RULE)


def _check_range(piece: Piece, target: Target, distance: int, steps: list[Step]) -> None:
    if _in_orbit(piece):
        steps.append(Step(f"{piece.name} attacks from orbit, at any range.", _ORBIT_RULE))
    elif target.in_orbit:
        steps.append(Step("The target is in orbit, and is taken to be a space unit in the hex overhead.", OURS))
    elif not _reaches(piece, distance):
        away = counted(distance, "hex", "hexes")
        too_far = f"{piece.name} has range {piece.item.stats['range']}, and the target is {away} away."
        if not target.tagged:
            raise Cannot(too_far, _RULE)
        steps.append(Step(f"{too_far} It may attack if the tag on the target is its own.", "Tagging"))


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
        "The target is taken to be outside any fortification, and unhurt unless a battle's sheet says otherwise.",
    )
    battle_rulings = (
        "Any unit in orbit is a space unit to an Orbital Gun, and is taken to be overhead. Nothing else can attack it.",
        "The sheet does not say who tagged a unit, so any attacker may fire at it from beyond its range.",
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

    def usual_weapons(self, piece: Piece, catalogue: Catalogue) -> Sequence[Weapon]:
        usual = _usually_fires(piece)
        return [replace(weapon, number=1) for weapon in self.weapons(piece, catalogue) if weapon.key == usual]

    def able_to_attack(self, survivors: Sequence[Piece], catalogue: Catalogue) -> Sequence[Piece]:
        """Orbital missiles need a jump ship."""
        armed = super().able_to_attack(survivors, catalogue)
        if any(_is_jump_ship(piece) for piece in survivors):
            return armed
        return [piece for piece in armed if is_unit(piece.item)]

    def wear(self, piece: Piece) -> Iterable[str]:
        if not is_unit(piece.item):
            return
        target = Target.of(piece, TERRAIN.default)
        for track, left, one in (
            ("hits", target.hits, "hit"),
            ("nukes", _nukes(piece), "nuke"),
            ("dampers", target.dampers, "damper"),
        ):
            if piece.marked.get(track):
                yield f"{counted(left, one)} left"
        if target.in_orbit:
            yield "in orbit"
        if target.tagged:
            yield "tagged"

    def known(self, target: Piece) -> Values:
        return {RANGE.key: 0, TERRAIN.key: TERRAIN.default} if _in_orbit(target) else {}

    def ranges(self, attacker: Piece, catalogue: Catalogue) -> Sequence[int]:
        return hexes_within([attacker.item.stats.get("range", 0)])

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
        outcomes = {"destroyed": destroyed, "mean_hits": mean}
        return Odds(outcomes, chances, tuple(steps), Mean("Average hits", mean), roll=_roll(dice, target))

    def _fire(self, attacker: Attacker, target: Target, distance: int, steps: list[Step]) -> tuple[int, int]:
        """The dice and the nukes that an attacker adds."""
        piece, stats = attacker.piece, attacker.piece.item.stats
        usual = {_usually_fires(piece): 1}
        fires = usual if BEST in attacker.fires else attacker.fires or usual
        _check_orbit(piece, fires, target)
        if "main" in fires and not stats["attack"]:
            raise Cannot(f"{piece.name} has no attack dice.", _RULE)
        if "main" in fires and not _dice(piece, target):
            raise Cannot(f"{piece.name} attacks only space units.", "Type notes")
        _check_range(piece, target, distance, steps)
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
