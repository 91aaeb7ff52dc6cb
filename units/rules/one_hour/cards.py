"""How each unit is shown."""

from .. import shapes
from ..card import Bar, Card, Counter, InText, Paper, Stat, Track, Trait, summary_of
from ..force import Piece
from ..numbers import counted
from .design import MAX_HIT_POINTS, MOVES, Unit, move, roll

_VEHICLES = {"foot": shapes.MECH, "fast": shapes.CAR, "skimmer": shapes.HOVER, "flyer": shapes.AIRCRAFT}

_VETERAN = Trait("Veteran", "May roll a die again, and must keep the second roll.", "Experience")
_GROUNDED = Trait("Not at flyers", "Attacks a flyer only once it has landed.", "Weaponry")
_INDIRECT = Trait("Ordnance", "Reaches any enemy in view of a friendly unit, within 18″ of it.", "Weaponry")
_FLYER = Trait("Flyer", "In the air it is safe from assault, heavy assault and ordnance.", "Weaponry")
_TWO_DICE = "A weapon's two dice are its hits at troops / at vehicles and monsters."


def card(piece: Piece) -> Card:
    unit = Unit.of(piece)
    weapon = unit.weapon
    at_troops, at_others = roll(weapon.at_troops), roll(weapon.at_others)
    size = counted(unit.size, unit.part)
    if unit.troops:
        size += f", {piece.options['armour']} armour"
    hits = "Each hit removes" if unit.toughness == 1 else f"Every {unit.toughness} hits of one attack remove"
    spare = "" if unit.toughness == 1 else " Spare hits are lost."
    losses = Trait("Losses", f"{hits} {'a' if unit.troops else 'an'} {unit.part}.{spare}", "Armour")
    traits = (
        (_VETERAN, unit.veteran),
        (_GROUNDED, not weapon.hits_flyers),
        (_INDIRECT, weapon.range is None),
        (_FLYER, unit.movement == "flyer"),
    )
    summary = summary_of("Veteran" if unit.veteran else "", size, weapon.name, f"Move {move(unit.movement)}")
    design = summary_of(size, weapon.name, f"{unit.movement.title()} movement")
    modifiers = "/".join(f"{each:+}" if each else "0" for each in (weapon.at_troops, weapon.at_others))
    counter = Counter(_shape(unit), modifiers, str(unit.hit_points), "VET" * unit.veteran, f"M{MOVES[unit.movement]}")
    key = counter.key(
        left="added to the die at troops/non-troops", right="hit points", top_right="move", top_left="veteran"
    )
    return Card(
        counter,
        summary,
        (
            Stat("Hit points", str(unit.hit_points)),
            Stat("At troops", at_troops),
            Stat("At non-troops", at_others),
            Stat("Range", weapon.reach),
            Stat("Move", f"{MOVES[unit.movement]}″ + average die"),
        ),
        (losses, *(trait for trait, applies in traits if applies)),
        (Track(f"{unit.part.capitalize()}s", unit.size, "losses"),) if unit.size else (),
        Bar("Hit points", MAX_HIT_POINTS, (("Used", unit.hit_points),)),
        keywords="troops infantry" if unit.troops else "vehicle tank monster",
        counter_key=key,
        paper=Paper(design, options_given=tuple(piece.options)),
        in_text=InText(options_unsaid=() if unit.veteran else ("experience",), legend=_TWO_DICE),
    )


def _shape(unit: Unit) -> str:
    if unit.troops:
        return shapes.SOLDIER if unit.toughness > 1 else shapes.INFANTRY
    if unit.movement in _VEHICLES:
        return _VEHICLES[unit.movement]
    if unit.weapon.range is None:
        return shapes.MOBILE_GUN
    return shapes.HEAVY_TANK if unit.size > 4 else shapes.TANK
