"""Odds: the G.E.V. table, with rules 1, 4, 6, 7, 8, 9, 10 and 13."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from ..catalogue import Catalogue
from ..fields import Field, Flag, Values
from ..force import Piece
from ..gev.combat_base import INFANTRY_COVER, MAIN_GUN, SPILL, SPILLOVER, TERRAIN, Gun, TableCombat, is_overrun
from ..gev.combat_table import Chances, Mark, Shot, Volley
from ..gev.combat_working import RULE
from ..odds.attack import DISABLED, RANGE, Attack
from ..odds.result import OURS, Step
from .vehicle import Vehicle, vehicle

RIDING = Flag("target_riding", "Target is riding a vehicle", help="Riders get no cover in an overrun")

_POINT_BLANK = Step("+ 1 at adjacent armour", "Rule 10")
_POINT_BLANK_IN_OVERRUN = Step("+ 1 at armour in an overrun", "Rule 10")
_SQUAD_DOUBLED = Step("doubled in an overrun", OURS)
_MG_DOUBLED = Step("a machine gun is doubled in an overrun", "Rule 7")
_ANTITANK = Step("its Offense against armour applies", "Rule 10")
_LOBBED = Step("− 2, to 1 at least, for artillery at enclosed armour", "Rule 9")
_SKIRTS = Step("− 2, to 1 at least, for a rocket at side skirts", "Rule 13")
_BARRAGE = Step("rockets hit all round their target at full strength", "Rule 13")
_NO_SPILLOVER = Step("causes no spillover: only artillery and short guns do", "Rule 9")


def _vehicle_guns(rated: Vehicle) -> Iterator[Gun]:
    stats, rating = rated.stats, rated.rating
    if rating.offense:
        several = stats["guns"] > 1
        yield Gun(
            "main",
            MAIN_GUN,
            attack=rating.offense,
            range=rating.range,
            sort=rated.gun_class,
            repeats=several,
            doubles_in_overrun=rated.gun_class == "mg",
        )
    if rated.second_gun:
        # Guns that all fire at once must take different targets, so only one of them counts here.
        together, (offense, reach) = stats["fires_all"], rated.second_gun
        several = stats["second_guns"] > 1 and not together
        yield Gun("second", "Second gun", attack=offense, range=reach, main=together, sort="normal", repeats=several)
    if rated.extra_mg:
        yield Gun("mg", "Machine gun", attack=1, range=1, main=False, sort="mg", doubles_in_overrun=True)


def _adjusted(gun: Gun, mark: Mark, hexes: int) -> Shot:
    """The gun's Offense against this target, by rules 9, 10 and 13."""
    offense, sort = gun.attack, gun.sort
    modifiers = []
    if mark.armoured and gun.at_armour is not None and gun.at_armour != offense:
        offense = gun.at_armour
        modifiers.append(_ANTITANK)
    if not offense:
        return Shot(0)
    if sort in ("normal", "long") and gun.range >= 2 and hexes <= 1 and mark.armoured:
        offense += 1
        modifiers.append(_POINT_BLANK if hexes else _POINT_BLANK_IN_OVERRUN)
    elif sort in ("artillery", "rocket") and mark.enclosed:
        offense = max(offense - 2, 1)
        modifiers.append(_LOBBED)
    elif sort == "antitank rocket" and mark.skirts:
        offense = max(offense - 2, 1)
        modifiers.append(_SKIRTS)
    return Shot(offense, modifiers=tuple(modifiers))


def _waived_in_overrun(attack: Attack, mark: Mark) -> Iterator[Step]:
    """What would have told at any other range, so that a player who looks for it sees why it is not there."""
    if attack.conditions.get(RIDING.key) and mark.sort == "infantry":
        yield Step("Riders get no cover from terrain in an overrun.", "Rule 4")
    if mark.sort == "armour" and vehicle(attack.victim.item, attack.target_catalogue or attack.catalogue).towed:
        yield Step("In an overrun, one die is rolled at a towed gun, not two.", "Rule 8")
    yield Step("An overrun has no weak attack, short-gun limit or second attack.", "Rule 6, Rule 7, Rule 10")


class WwiiCombat(TableCombat):
    conditions = (RANGE, TERRAIN, DISABLED, RIDING, SPILLOVER)
    rulings = (
        "Up to three squads defend as one, with their Defense added together. Weakness is judged against one squad's.",
        "A towed gun takes cover as a vehicle does.",
        "In a combined attack, only the vehicles with several of the same gun make the second attack.",
        "Weakness is judged before spillover halves the attack.",
        "In an overrun every squad, and a vehicle's machine gun, doubles after its other modifiers. There is no "
        "spillover. Riders fire only if you pick them as attackers.",
        "Arcs and lines of fire are not worked out.",
    )

    def weapons(self, piece: Piece, catalogue: Catalogue) -> Sequence[Gun]:
        stats = piece.item.stats
        has_fired = piece.marked.get("shot")
        if piece.item.kind == "vehicle":
            guns = list(_vehicle_guns(vehicle(piece.item, catalogue)))
            if has_fired:
                guns = [gun for gun in guns if gun.sort != "rocket"]
            return [replace(guns[0], main=True), *guns[1:]] if guns else []
        offense, at_armour = stats["offense"], stats["offense_vs_armour"]
        gun = Gun(
            "main",
            "Weapons",
            attack=offense,
            range=stats["range"],
            sort=stats["class"],
            at_armour=at_armour,
            doubles_in_overrun=True,
        )
        if has_fired and stats["one_shot"]:
            # Rule 2: it is now a rifle squad.
            gun = replace(gun, sort="small arms", at_armour=offense)
        return [gun] if gun.attack or gun.at_armour else []

    def loadouts(self, piece: Piece, guns: Sequence[Gun]) -> Sequence[Sequence[Gun]]:
        """Rule 7: one kind of gun a turn, unless it fires all."""
        mains = [gun for gun in guns if gun.main]
        return [mains, *([gun] for gun in guns if [gun] != mains)]

    def asks(self, target: Piece | None) -> Iterable[Field]:
        if target and target.item.kind == "infantry":
            return (RANGE, TERRAIN, RIDING, SPILLOVER)
        return (RANGE, TERRAIN, DISABLED, SPILLOVER)

    def idle(self, conditions: Values) -> Mapping[str, str]:
        if is_overrun(conditions):
            return super().idle(conditions)
        return {RIDING.key: "it is worked out only in an overrun"}

    def can_be_disabled(self, piece: Piece) -> bool:
        return piece.item.kind == "vehicle"

    def passengers(self, carrier: Piece, conditions: Values) -> Step:
        if is_overrun(conditions) and any(each.item.kind == "infantry" for each in carrier.children):
            return Step(
                f"{carrier.name}'s riders may fire in an overrun. Add them as attackers to count them.", "Rule 4"
            )
        return super().passengers(carrier, conditions)

    def mark(self, target: Piece, catalogue: Catalogue, conditions: Values, count: int = 1) -> Mark:
        ground, overrun = conditions["terrain"], is_overrun(conditions)
        if target.item.kind == "infantry":
            cover = 1 if overrun and conditions.get(RIDING.key) else INFANTRY_COVER.get(ground, 1)
            return Mark("infantry", target.item.stats["defense"], cover, count, overrun=overrun)
        rated = vehicle(target.item, catalogue)
        return Mark(
            "armour",
            rated.rating.defense,
            2 if ground in ("forest", "town") else 1,
            disabled=conditions["target_disabled"],
            small=rated.towed and not overrun,
            armoured=rated.armoured,
            enclosed=rated.enclosed,
            skirts=bool(rated.stats["skirts"] or target.options.get("added_skirts")),
            overrun=overrun,
        )

    def aim(self, gun: Gun, mark: Mark, conditions: Values) -> Shot | Step:
        sort, hexes = gun.sort, conditions["range"]
        shot = _adjusted(gun, mark, hexes)
        if not shot.strength:
            return Step("has no Offense against this target", "Rule 10")
        if is_overrun(conditions):
            if not gun.doubles_in_overrun:
                return shot
            return shot.times(2, _MG_DOUBLED if sort == "mg" else _SQUAD_DOUBLED)
        short = sort == "short" and mark.enclosed and hexes > 1
        shot = shot._replace(weak=shot.strength < mark.defence, short=short, repeats=gun.repeats)
        if not conditions["spillover"]:
            return shot
        if sort == "rocket":
            return shot.times(1, _BARRAGE)
        if sort not in ("artillery", "short"):
            return _NO_SPILLOVER
        return shot._replace(spill=True).times(Fraction(1, 2), SPILL)

    def cover_rule(self, mark: Mark, conditions: Values) -> str:
        return "Rule 1" if mark.sort == "armour" and conditions["terrain"] == "forest" else RULE

    def remarks(self, attack: Attack, volley: Volley, mark: Mark, chances: Chances) -> Iterable[Step]:
        if mark.overrun:
            yield from _waived_in_overrun(attack, mark)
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
