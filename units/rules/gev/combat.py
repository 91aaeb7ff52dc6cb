"""Odds: guns, Ogres and helicopters."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ..catalogue import Catalogue
from ..fields import Choice, Field, Values
from ..force import Piece
from ..numbers import counted
from ..odds.attack import DISABLED, LANDED, RANGE, Attack
from ..odds.combat import Aspect
from ..odds.result import OURS, Cannot, Step, percent
from .combat_base import INFANTRY_COVER, MAIN_GUN, SPILL, SPILLOVER, TERRAIN, Gun, TableCombat, is_overrun
from .combat_left import crash_chance, helicopter_wear, ogre_stats_left, ogre_wear, weapons_left
from .combat_table import Chances, Mark, Shot, Volley
from .combat_working import OVERRUNS, RULE
from .kinds import OGRE_PARTS, OGRE_WEAPONS

_PART_NAMES = {OGRE_PARTS[stat]: name for stat, name, *_ in OGRE_WEAPONS} | {"treads": "Treads"}
_PART_DEFENCE = {OGRE_PARTS[stat]: defence for stat, *_, defence in OGRE_WEAPONS}
PART = Choice("target_part", "Part of the Ogre", choices=_PART_NAMES, blank="None")

_HALF = Fraction(1, 2)
#: H.0412: what stops a laser.
_LASER_COVER = ("town", "forest", "swamp", "rubble")
#: H.043: where attacking helicopters fire first in an overrun.
_HELICOPTER_COVER = ("forest", "swamp", "town")

_HALVED = Step("halved at a helicopter", "H.041")
_LASER_NOT_HALVED = Step("a laser is not halved at a helicopter", "H.041")
_FULL_STRENGTH = {
    "sam": Step("SAM is not halved at a helicopter", "H.0411"),
    "missile": Step("an Ogre missile is not halved at a helicopter", "H.041"),
    "laser": _LASER_NOT_HALVED,
    "tower": _LASER_NOT_HALVED,
}
_DOUBLED = Step("doubled in an overrun", OVERRUNS)
_HEAVY_WEAPON_DOUBLED = Step("doubled in an overrun", "I.03")
_HEAVY_WEAPON_NOT_DOUBLED = Step("not doubled in an overrun", "I.03")
_SHOT_NOT_DOUBLED = Step("not doubled in an overrun", OURS)
_LINE_OF_FIRE = Step(
    "Town, forest, swamp and rubble block a laser's line of fire. These odds take the line to be clear.", "H.0412"
)
_TOO_HARD = Step("attacks only infantry and targets with no defence", RULE)


def _needs_a_clear_line(attack: Attack) -> bool:
    items = [attacker.piece.item for attacker in attack.attackers]
    has_plain_laser = any(item.kind == "laser" and not item.stats["tower"] for item in items)
    return has_plain_laser and not is_overrun(attack.conditions)


def _parts(ogre: Piece) -> list[str]:
    stats = ogre_stats_left(ogre)
    return [part for stat, part in (*OGRE_PARTS.items(), ("treads", "treads")) if stats[stat]]


def _ogre_guns(ogre: Piece) -> Iterator[Gun]:
    stats, first = ogre_stats_left(ogre), True
    for stat, name, attack, reach, _ in OGRE_WEAPONS:
        # Each rack fires one of the missiles stored inside.
        if number := min(stats[stat], stats["internal_missiles"]) if stat == "missile_racks" else stats[stat]:
            sort = "missile" if stat.startswith("missile") else stat
            key = OGRE_PARTS[stat]
            yield Gun(key, name, number, attack=attack, range=reach, main=first, sort=sort, doubles_in_overrun=True)
            first = False


def _squad_guns(squad: Piece, catalogue: Catalogue) -> Iterator[Gun]:
    stats = squad.item.stats
    yield Gun(
        "main", "Rifle fire", stats["guns"], attack=stats["attack"], range=stats["range"], doubles_in_overrun=True
    )
    heavy = catalogue.items.get(squad.options.get("heavy_weapon", ""))
    if heavy and heavy.kind == "heavy-weapon":
        yield Gun(
            "heavy_weapon",
            heavy.name,
            attack=heavy.stats["attack"],
            range=heavy.stats["range"],
            doubles_in_overrun=heavy.stats["doubles_in_overrun"],
        )
    if not squad.marked.get("shot"):
        yield Gun("shot", "One shot", attack=stats["shot_attack"], range=stats["shot_range"], main=False)


def _vehicle_guns(piece: Piece) -> Iterator[Gun]:
    """Lasers, command posts and helicopter bases count as vehicles here."""
    kind, stats = piece.item.kind, piece.item.stats
    if kind in ("post", "base") and not stats["attack"]:
        yield Gun("main", MAIN_GUN, attack=1, range=0)
        return
    sort = "sam" if piece.options.get("sam") else ""
    if kind == "laser":
        sort = "tower" if stats["tower"] else "laser"
    yield Gun("main", MAIN_GUN, stats["guns"], attack=stats["attack"], range=stats["range"], sort=sort)
    yield Gun(
        "antipersonnel",
        "Antipersonnel gun",
        stats.get("antipersonnel", 0),
        attack=1,
        range=1,
        main=False,
        sort="antipersonnel",
        doubles_in_overrun=True,
    )


def _guns(piece: Piece, catalogue: Catalogue) -> Iterator[Gun]:
    """Some of them may have no attack, or number none."""
    kind = piece.item.kind
    if kind == "helicopter":
        for weapon, number in weapons_left(piece):
            yield Gun(weapon.option, weapon.name, number, attack=weapon.attack, range=weapon.range)
    elif kind == "ogre":
        yield from _ogre_guns(piece)
    elif kind == "infantry":
        yield from _squad_guns(piece, catalogue)
    elif "attack" in piece.item.stats:
        yield from _vehicle_guns(piece)


def _in_overrun(shot: Shot, gun: Gun) -> Shot:
    """The working also names a squad's weapon that does not double, since the squad does."""
    if gun.key == "heavy_weapon":
        if gun.doubles_in_overrun:
            return shot.times(2, _HEAVY_WEAPON_DOUBLED)
        return shot.times(1, _HEAVY_WEAPON_NOT_DOUBLED)
    if gun.key == "shot":
        return shot.times(1, _SHOT_NOT_DOUBLED)
    return shot.times(2, _DOUBLED) if gun.doubles_in_overrun else shot


class GevCombat(TableCombat):
    conditions = (RANGE, TERRAIN, PART, DISABLED, LANDED, SPILLOVER)
    rulings = (
        "Up to three squads defend as one, with their defence added together.",
        "Unless you choose, an Ogre fires its main batteries, a squad its rifles and heavy weapon, and a helicopter "
        "all that is in range. Passengers fire only if you pick them as attackers.",
        "At treads each attacker rolls once, however many of its guns fire. With several attackers, the chance shown "
        "is that at least one of them hits.",
        "In an overrun there is no spillover, a heavy weapons team's one shot does not double, and a helicopter base "
        "attacks as a command post.",
        "Cruise missiles, and attacks on lasers, are not worked out.",
    )

    def is_target(self, piece: Piece) -> bool:
        return piece.item.kind != "pack"

    def can_be_disabled(self, piece: Piece) -> bool:
        return piece.item.kind == "vehicle"

    def weapons(self, piece: Piece, catalogue: Catalogue) -> Sequence[Gun]:
        guns = [gun for gun in _guns(piece, catalogue) if gun.number and gun.attack]
        return guns if any(gun.main for gun in guns) else [replace(gun, main=True) for gun in guns]

    def wear(self, piece: Piece) -> Iterable[str]:
        if piece.item.kind == "ogre":
            return ogre_wear(piece)
        if piece.item.kind == "helicopter":
            return helicopter_wear(piece)
        return super().wear(piece)

    def asks(self, target: Piece | None) -> Iterable[Field]:
        yield from (RANGE, TERRAIN)
        if target and target.item.kind == "ogre":
            if parts := _parts(target):
                yield replace(PART, default=parts[0], blank="", choices={part: _PART_NAMES[part] for part in parts})
        elif target and target.item.kind == "helicopter":
            yield LANDED
        elif target and target.item.kind not in ("infantry", "laser"):
            yield DISABLED
        yield SPILLOVER

    def mark(self, target: Piece, catalogue: Catalogue, conditions: Values, count: int = 1) -> Mark:
        return self._mark(target, conditions, count)._replace(overrun=is_overrun(conditions))

    def _mark(self, target: Piece, conditions: Values, count: int) -> Mark:
        kind, part = target.item.kind, conditions["target_part"]
        if kind == "laser":
            structure = counted(target.item.stats["structure"], "structure point")
            raise Cannot(f"{target.name} is a building of {structure}. Attacks on it are not worked out.", "Lasers")
        cover = 2 if conditions["terrain"] == "town" else 1
        if kind == "ogre":
            if part not in (parts := _parts(target)):
                lacks = f"has no {_PART_NAMES[part].lower()}" if part else "is attacked one part at a time"
                raise Cannot(f"{target.name} {lacks}. Choose one of: {', '.join(parts)}.", RULE)
            return Mark("treads", 1) if part == "treads" else Mark("weapon", _PART_DEFENCE[part], cover)
        if part:
            raise Cannot(f"{target.name} is not an Ogre, so it is attacked as a whole.", RULE)
        if kind == "helicopter":
            if conditions["target_landed"]:
                raise Cannot(
                    "A helicopter lands only at a base, where it cannot be attacked. Attack the base.", "H.023"
                )
            return Mark("helicopter", target.options["defence"], cover)
        defence = target.item.stats["defence"]
        if kind == "infantry":
            return Mark("infantry", defence, INFANTRY_COVER.get(conditions["terrain"], 1), count)
        return Mark("armour", defence, cover, disabled=conditions["target_disabled"])

    def aim(self, gun: Gun, mark: Mark, conditions: Values) -> Shot | Step:
        if gun.sort == "antipersonnel" and mark.sort != "infantry" and mark.defence:
            return _TOO_HARD
        if gun.sort in ("laser", "tower") and conditions["terrain"] in _LASER_COVER:
            return Step(f"cannot fire into {conditions['terrain']}", "H.0412")
        shot = Shot(gun.attack, spill=conditions["spillover"])
        if is_overrun(conditions):
            shot = _in_overrun(shot, gun)
        if mark.sort == "helicopter":
            exempt = _FULL_STRENGTH.get(gun.sort)
            shot = shot.times(1, exempt) if exempt else shot.times(_HALF, _HALVED)
        return shot.times(_HALF, SPILL) if shot.spill else shot

    def first_fire(self, attack: Attack) -> Step:
        ground = attack.conditions["terrain"]
        flying = [attacker.piece.item.kind == "helicopter" for attacker in attack.attackers]
        if ground not in _HELICOPTER_COVER or not any(flying):
            return super().first_fire(attack)
        text = (
            f"This is an overrun in {ground}, so the attacking helicopters fire first. The side that was overrun, "
            "taken here to be the target's, keeps its terrain and fires next."
        )
        if not all(flying):
            text += " The other attackers fire last, but these odds combine all that you picked."
        return Step(text, "H.043")

    def proviso(self, attack: Attack) -> str:
        if _needs_a_clear_line(attack):
            return "If no town, forest, swamp or rubble lies between"
        return super().proviso(attack)

    def remarks(self, attack: Attack, volley: Volley, mark: Mark, chances: Chances) -> Iterable[Step]:
        if _needs_a_clear_line(attack):
            yield _LINE_OF_FIRE
        if mark.sort == "helicopter" and mark.overrun and mark.defence:
            yield Step("An overrun changes nothing in what is halved at a helicopter, and a D only damages it.", OURS)
        if mark.sort == "helicopter" and chances.disabled:
            crash = crash_chance(attack.victim)
            text = "A D damages a helicopter. One hit cannot slow this one enough to crash it."
            if crash:
                text = (
                    f"A D damages a helicopter, and crashes this one {percent(crash)} of the time. With crashes, "
                    f"the chance that it is lost is {percent(chances.destroyed + chances.disabled * crash)}."
                )
            yield Step(text, "H.0413")

    def aspects(self, target: Piece, catalogue: Catalogue, conditions: Values) -> Iterable[Aspect]:
        if target.item.kind != "ogre":
            return super().aspects(target, catalogue, conditions)
        picks = ({"target_part": part} for part in _parts(target))
        return [
            Aspect(self.mark(target, catalogue, {**conditions, **pick}), _PART_NAMES[pick["target_part"]].lower(), pick)
            for pick in picks
        ]


COMBAT = GevCombat()
