"""A helicopter in a battle: its fuel, damage and missiles, and the spare packs that rearm it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..numbers import counted
from ..play.marks import Spot
from ..play.playing import (
    DESTROYED_TRACK,
    MOST_READINGS,
    USED_TRACK,
    Condition,
    Offer,
    PieceInPlay,
    PlayTrack,
    every_piece,
)
from ..play.sheet import Sheet
from ..play.telling import LOST, Tally
from ..report import Line
from .helicopter import Helicopter

_NO_FUEL = "No fuel: must be at a base"
#: By the key of the track, which is also that of the option.
_MISSILES = {"light_missiles": "light", "heavy_missiles": "heavy"}
#: H.0413: the degree of damage, by the roll.
_DEGREES = {"1–2": 2, "3–4": 3, "5–6": 4}
_FUEL = Tally("used", "phase of fuel", "phases of fuel", undone="took on")
_DAMAGE = Tally(LOST, "point of speed", "points of speed")


def tracks(line: Line) -> Iterator[PlayTrack]:
    helicopter = Helicopter(line.piece.options)
    air_time = helicopter.air_time
    yield PlayTrack("fuel", "Fuel (phases)", air_time, readings=_fuel_readings(air_time), told=_FUEL)
    for weapon, number in helicopter.weapons:
        if weapon.one_shot:
            name = f"{_MISSILES[weapon.option]} missile"
            label = f"{name.capitalize()}s (attack {weapon.attack}, range {weapon.range})"
            yield PlayTrack(weapon.option, label, number, told=Tally("fired", name, undone="reloaded"))
    yield _damage_track(helicopter)
    yield DESTROYED_TRACK


def condition(line: Line, marked: Mapping[str, int], plain: Condition) -> Condition:
    helicopter = Helicopter(line.piece.options)
    moves = None if plain.destroyed else helicopter.after_losing(marked.get("damage", 0))
    first_move, second_move = moves or (0, 0)
    says = []
    if moves and not 0 < sum(helicopter.moves) <= MOST_READINGS:
        says.append(_speed_in_words(moves))
    if moves and not helicopter.air_time:
        # It has no fuel track to say so.
        says.append(_NO_FUEL)
    return replace(plain, figures={"first_move": first_move, "second_move": second_move}, says=tuple(says))


def offers(piece: PieceInPlay, sheet: Sheet) -> Iterator[Offer]:
    """H.021, H.023 and H.0413."""
    kind = piece.line.piece.item.kind
    if kind == "helicopter" and not piece.condition.destroyed:
        yield from _damage_rolls(piece)
        if piece.marked.get("fuel"):
            yield Offer("Refuel", {piece.spot("fuel"): 0})
        if any(piece.marked.get(key) for key in _MISSILES):
            yield from _rearming(piece, sheet.once(_spare_packs))
    elif kind == "base" and piece.condition.destroyed:
        # A list does not say which base a pack is at, so they are surely lost only with the last.
        yield from sheet.once(_packs_lost_with_the_bases).get(piece, ())


def _fuel_readings(air_time: int) -> tuple[tuple[int, str], ...]:
    """The boxes show how much is left, so only the last turn's worth is put in words."""
    low = [(air_time - left, f"Fuel for {counted(left, 'phase')}") for left in (2, 1) if left <= air_time]
    return (*low, (air_time, _NO_FUEL))


def _damage_track(helicopter: Helicopter) -> PlayTrack:
    speed = sum(helicopter.moves)
    crashes_at = speed // 2 + 1
    levels = range(crashes_at + 1) if speed <= MOST_READINGS else ()
    readings = tuple((loss, _speed_in_words(helicopter.after_losing(loss))) for loss in levels)
    return PlayTrack("damage", "Speed after damage", speed, readings=readings, destroys_at=crashes_at, told=_DAMAGE)


def _damage_rolls(piece: PieceInPlay) -> Iterator[Offer]:
    """A roll that costs nothing is left out. With no defence there is no roll, since any attack destroys it."""
    helicopter = Helicopter(piece.line.piece.options)
    if not helicopter.defence or "damage" not in piece.marked:
        return
    for roll, degree in _DEGREES.items():
        if (loss := degree - helicopter.defence) > 0:
            level = min(piece.marked["damage"] + loss, sum(helicopter.moves))
            yield Offer(f"Damage roll {roll}", {piece.spot("damage"): level})


def _speed_in_words(moves: tuple[int, int] | None) -> str:
    return "Speed {}/{}".format(*moves) if moves else "Crashed"


def _spare_packs(sheet: Sheet) -> dict[str, list[Spot]]:
    """Those not yet used, by the track that they refill."""
    packs: dict[str, list[Spot]] = {key: [] for key in _MISSILES}
    for piece in every_piece(sheet.pieces):
        item = piece.line.piece.item
        if item.kind == "pack" and not piece.marked[USED_TRACK.key]:
            packs[item.stats["missile"]].append(piece.spot(USED_TRACK.key))
    return packs


def _rearming(piece: PieceInPlay, spare_packs: Mapping[str, list[Spot]]) -> Iterator[Offer]:
    levels = {}
    loaded = []
    for key, weight in _MISSILES.items():
        fired = piece.marked.get(key, 0)
        if packs := spare_packs[key][:fired]:
            levels[piece.spot(key)] = fired - len(packs)
            levels.update(dict.fromkeys(packs, 1))
            loaded.append(f"{len(packs)} {weight}")
    if levels:
        yield Offer(f"Rearm from spares: {', '.join(loaded)}", levels)


def _packs_lost_with_the_bases(sheet: Sheet) -> dict[PieceInPlay, tuple[Offer]]:
    """If every base is destroyed, the offer goes with the last of them."""
    bases = [piece for piece in every_piece(sheet.pieces) if piece.line.piece.item.kind == "base"]
    packs = [spot for spots in sheet.once(_spare_packs).values() for spot in spots]
    if not packs or not all(base.condition.destroyed for base in bases):
        return {}
    return {bases[-1]: (Offer(f"Lose {counted(len(packs), 'spare pack')} too", dict.fromkeys(packs, 1)),)}
