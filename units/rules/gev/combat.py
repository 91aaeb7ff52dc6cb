"""Odds: guns, Ogres and helicopters."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ..catalogue import Catalogue
from ..fields import Choice, Field, Values
from ..force import Piece
from ..odds.attack import DISABLED, LANDED, RANGE, Attack
from ..odds.combat import Aspect
from ..odds.result import Cannot, Step, percent
from .combat_base import INFANTRY_COVER, MAIN_GUN, SPILL, SPILLOVER, TERRAIN, Gun, TableCombat
from .combat_table import Chances, Mark, Shot, Volley
from .combat_working import RULE
from .helicopter import Helicopter
from .kinds import OGRE_PARTS, OGRE_WEAPONS

_PART_NAMES = {OGRE_PARTS[stat]: name for stat, name, *_ in OGRE_WEAPONS} | {"treads": "Treads"}
_PART_DEFENCE = {OGRE_PARTS[stat]: defence for stat, *_, defence in OGRE_WEAPONS}
PART = Choice("target_part", "Part of the Ogre", choices=_PART_NAMES, blank="None")

_HALVED = Step("halved at a helicopter", "H.041")
_FULL_STRENGTH = {
    "sam": Step("SAM is not halved at a helicopter", "H.0411"),
    "missile": Step("an Ogre missile is not halved at a helicopter", "H.041"),
}
_TOO_HARD = Step("attacks only infantry and targets with no defence", RULE)


def _parts(ogre: Piece) -> list[str]:
    stats = ogre.item.stats
    return [part for stat, part in (*OGRE_PARTS.items(), ("treads", "treads")) if stats[stat]]


def _ogre_guns(ogre: Piece) -> Iterator[Gun]:
    stats, first = ogre.item.stats, True
    for stat, name, attack, reach, _ in OGRE_WEAPONS:
        # Each rack fires one of the missiles stored inside.
        if number := min(stats[stat], stats["internal_missiles"]) if stat == "missile_racks" else stats[stat]:
            sort = "missile" if stat.startswith("missile") else stat
            yield Gun(OGRE_PARTS[stat], name, number, attack=attack, range=reach, main=first, sort=sort)
            first = False


def _unit_guns(piece: Piece, catalogue: Catalogue) -> Iterator[Gun]:
    stats, squad = piece.item.stats, piece.item.kind == "infantry"
    if "attack" not in stats:
        return
    name, sort = "Rifle fire" if squad else MAIN_GUN, "sam" if piece.options.get("sam") else ""
    yield Gun("main", name, stats["guns"], attack=stats["attack"], range=stats["range"], sort=sort)
    heavy = catalogue.items.get(piece.options.get("heavy_weapon", ""))
    if heavy and heavy.kind == "heavy-weapon":
        yield Gun("heavy_weapon", heavy.name, attack=heavy.stats["attack"], range=heavy.stats["range"])
    if squad:
        yield Gun("shot", "One shot", attack=stats["shot_attack"], range=stats["shot_range"], main=False)
    if number := stats.get("antipersonnel"):
        yield Gun("antipersonnel", "Antipersonnel gun", number, attack=1, range=1, main=False, sort="antipersonnel")


class GevCombat(TableCombat):
    conditions = (RANGE, TERRAIN, PART, DISABLED, LANDED, SPILLOVER)
    rulings = (
        "Up to three squads defend as one, with their defence added together.",
        "Unless you choose, an Ogre fires its main batteries, a squad its rifles and heavy weapon, and a helicopter "
        "all that is in range. Passengers fire only if you pick them as attackers.",
        "With several attackers at treads, the chance shown is that at least one of them hits.",
        "Overruns and cruise missiles are not worked out.",
    )

    def is_target(self, piece: Piece) -> bool:
        return piece.item.kind != "pack"

    def weapons(self, piece: Piece, catalogue: Catalogue) -> Sequence[Gun]:
        if piece.item.kind == "helicopter":
            fitted = Helicopter(piece.options).weapons
            return [
                Gun(each.option, each.name, number, attack=each.attack, range=each.range) for each, number in fitted
            ]
        found = _ogre_guns(piece) if piece.item.kind == "ogre" else _unit_guns(piece, catalogue)
        guns = [gun for gun in found if gun.number and gun.attack]
        return guns if any(gun.main for gun in guns) else [replace(gun, main=True) for gun in guns]

    def asks(self, target: Piece | None) -> Iterable[Field]:
        yield from (RANGE, TERRAIN)
        if target and target.item.kind == "ogre":
            if parts := _parts(target):
                yield replace(PART, default=parts[0], blank="", choices={part: _PART_NAMES[part] for part in parts})
        elif target and target.item.kind == "helicopter":
            yield LANDED
        elif target and target.item.kind != "infantry":
            yield DISABLED
        yield SPILLOVER

    def mark(self, target: Piece, catalogue: Catalogue, conditions: Values, count: int = 1) -> Mark:
        kind, part = target.item.kind, conditions["target_part"]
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
        spill = conditions["spillover"]
        if mark.sort != "helicopter" and not spill:
            return Shot(gun.attack)
        modifiers = [_FULL_STRENGTH.get(gun.sort, _HALVED)] if mark.sort == "helicopter" else []
        modifiers += [SPILL] if spill else []
        return Shot(Fraction(gun.attack, 2 ** ((_HALVED in modifiers) + spill)), spill, modifiers=tuple(modifiers))

    def remarks(self, attack: Attack, volley: Volley, mark: Mark, chances: Chances) -> Iterable[Step]:
        if mark.sort == "helicopter" and chances.disabled:
            helicopter = Helicopter(attack.victim.options)
            crash = Fraction(sum(helicopter.after_damage(degree) is None for degree in (2, 3, 4)), 3)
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
