"""Odds: the G.E.V. table, with rules 1, 6, 7, 8, 9, 10 and 13."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ..catalogue import Catalogue
from ..fields import Field, Values
from ..force import Piece
from ..gev.combat_base import INFANTRY_COVER, MAIN_GUN, SPILL, SPILLOVER, TERRAIN, Gun, TableCombat
from ..gev.combat_table import Chances, Mark, Shot, Volley
from ..gev.combat_working import RULE
from ..odds.attack import DISABLED, RANGE, Attack
from ..odds.result import Step
from .vehicle import Vehicle, vehicle

_POINT_BLANK = Step("+ 1 at adjacent armour", "Rule 10")
_ANTITANK = Step("its Offense against armour applies", "Rule 10")
_LOBBED = Step("− 2, to 1 at least, for artillery at enclosed armour", "Rule 9")
_SKIRTS = Step("− 2, to 1 at least, for a rocket at side skirts", "Rule 13")
_BARRAGE = Step("rockets hit all round their target at full strength", "Rule 13")
_NO_SPILLOVER = Step("causes no spillover: only artillery and short guns do", "Rule 9")


def _vehicle_guns(rated: Vehicle) -> Iterator[Gun]:
    stats, rating = rated.stats, rated.rating
    if rating.offense:
        several = stats["guns"] > 1
        yield Gun("main", MAIN_GUN, attack=rating.offense, range=rating.range, sort=rated.gun_class, repeats=several)
    if rated.second_gun:
        # Guns that all fire at once must take different targets, so only one of them counts here.
        together, (offense, reach) = stats["fires_all"], rated.second_gun
        several = stats["second_guns"] > 1 and not together
        yield Gun("second", "Second gun", attack=offense, range=reach, main=together, sort="normal", repeats=several)
    if rated.extra_mg:
        yield Gun("mg", "Machine gun", attack=1, range=1, main=False, sort="mg")


class WwiiCombat(TableCombat):
    conditions = (RANGE, TERRAIN, DISABLED, SPILLOVER)
    rulings = (
        "Up to three squads defend as one, with their Defense added together. Weakness is judged against one squad's.",
        "A towed gun takes cover as a vehicle does.",
        "In a combined attack, only the vehicles with several of the same gun make the second attack.",
        "Weakness is judged before spillover halves the attack.",
        "Overruns, arcs and lines of fire are not worked out.",
    )

    def weapons(self, piece: Piece, catalogue: Catalogue) -> Sequence[Gun]:
        stats = piece.item.stats
        if piece.item.kind == "vehicle":
            guns = list(_vehicle_guns(vehicle(piece.item, catalogue)))
            return [replace(guns[0], main=True), *guns[1:]] if guns else []
        offense, at_armour = stats["offense"], stats["offense_vs_armour"]
        gun = Gun("main", "Weapons", attack=offense, range=stats["range"], sort=stats["class"], at_armour=at_armour)
        return [gun] if offense or at_armour else []

    def loadouts(self, piece: Piece, guns: Sequence[Gun]) -> Sequence[Sequence[Gun]]:
        """Rule 7: one kind of gun a turn, unless it fires all."""
        mains = [gun for gun in guns if gun.main]
        return [mains, *([gun] for gun in guns if [gun] != mains)]

    def asks(self, target: Piece | None) -> Iterable[Field]:
        return (RANGE, TERRAIN, SPILLOVER) if target and target.item.kind == "infantry" else self.conditions

    def mark(self, target: Piece, catalogue: Catalogue, conditions: Values, count: int = 1) -> Mark:
        ground = conditions["terrain"]
        if target.item.kind == "infantry":
            return Mark("infantry", target.item.stats["defense"], INFANTRY_COVER.get(ground, 1), count)
        rated = vehicle(target.item, catalogue)
        return Mark(
            "armour",
            rated.rating.defense,
            2 if ground in ("forest", "town") else 1,
            disabled=conditions["target_disabled"],
            small=rated.towed,
            armoured=rated.armoured,
            enclosed=rated.enclosed,
            skirts=rated.stats["skirts"],
        )

    def aim(self, gun: Gun, mark: Mark, conditions: Values) -> Shot | Step:
        offense, sort, adjacent = gun.attack, gun.sort, conditions["range"] == 1
        modifiers = []
        if mark.armoured and gun.at_armour is not None and gun.at_armour != offense:
            offense = gun.at_armour
            modifiers.append(_ANTITANK)
        if not offense:
            return Step("has no Offense against this target", "Rule 10")
        if sort in ("normal", "long") and gun.range >= 2 and adjacent and mark.armoured:
            offense += 1
            modifiers.append(_POINT_BLANK)
        elif sort in ("artillery", "rocket") and mark.enclosed:
            offense = max(offense - 2, 1)
            modifiers.append(_LOBBED)
        elif sort == "antitank rocket" and mark.skirts:
            offense = max(offense - 2, 1)
            modifiers.append(_SKIRTS)
        spill = conditions["spillover"] and sort != "rocket"
        if spill and sort not in ("artillery", "short"):
            return _NO_SPILLOVER
        if conditions["spillover"]:
            modifiers.append(SPILL if spill else _BARRAGE)
        short = sort == "short" and mark.enclosed and not adjacent
        strength = Fraction(offense, 2) if spill else offense
        return Shot(strength, spill, offense < mark.defence, short, gun.repeats, tuple(modifiers))

    def cover_rule(self, mark: Mark, conditions: Values) -> str:
        return "Rule 1" if mark.sort == "armour" and conditions["terrain"] == "forest" else RULE

    def remarks(self, attack: Attack, volley: Volley, mark: Mark, chances: Chances) -> Iterable[Step]:
        shots = [shot for shot, _ in volley]
        if any(shot.weak for shot in shots):
            text = f"A weak attack: an attacker's Offense is below the printed Defense of {mark.defence}"
            yield Step(f"{text}, so X only disables and D does nothing.", "Rule 10")
        if any(shot.short for shot in shots):
            yield Step("With a short gun in it, the attack can only disable enclosed armour.", "Rule 6")
        if mark.small:
            yield Step("A towed gun is a small target: roll two dice and take the lower.", "Rule 8")
        if any(shot.repeats for shot in shots):
            yield Step("Several of the same gun attack again if the first roll does no harm.", "Rule 7")


COMBAT = WwiiCombat()
