"""From a vehicle's facts to its six ratings, with the working."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ..fields import Values
from ..numbers import Exact, shown
from .kinds import GUN_CLASSES, OVERRIDES, RATINGS, TOWED
from .thresholds import Thresholds

LEAST_POINTS = 8
#: Classes that lob their shot. They pay less for it, and spill over.
LOBBED = ("short", "artillery", "rocket")
# Every factor's denominator divides this, so a sum in these parts needs no fractions.
_PARTS = 80


class Rating(NamedTuple):
    offense: int
    range: int
    defense: int
    moves: int
    second_move: int
    points: Exact


def is_towed(stats: Values) -> bool:
    return bool(stats["type"].lower() == TOWED)


def gun_class(stats: Values, thresholds: Thresholds) -> str:
    given: str | None = stats["gun_class"]
    return given or ("none" if not stats["gun_mm"] else "mg" if stats["gun_mm"] < thresholds.mg_under else "normal")


def second_gun(stats: Values, thresholds: Thresholds) -> tuple[int, ...]:
    """Its Offense and Range, or nothing."""
    return thresholds.normal.at(stats["second_gun_mm"]) if stats["second_gun_mm"] and stats["second_guns"] else ()


def from_tables(stats: Values, thresholds: Thresholds) -> tuple[int, ...]:
    """The five ratings before points, with no overrides."""
    kind = gun_class(stats, thresholds)
    if kind in ("none", "mg"):
        offense = reach = int(kind == "mg")
    else:
        offense, reach = thresholds.for_gun(kind).at(stats["gun_mm"])
        offense += kind == "long"
    if is_towed(stats):
        moves: tuple[int, ...] = (int(stats["gun_mm"] < thresholds.light_under), 0)
    else:
        moves = thresholds.speed.at(stats["speed_mph"])
    return (offense, reach, *thresholds.armour.at(stats["armour_mm"]), *moves)


def rate(stats: Values, thresholds: Thresholds) -> Rating:
    """The ratings in force. Points that are not overridden follow from the other five."""
    ours = from_tables(stats, thresholds)
    five = [value if stats[key] is None else stats[key] for key, value in zip(RATINGS, ours, strict=False)]
    points = formula_points(stats, five, thresholds) if stats["points"] is None else stats["points"]
    return Rating._make((*five, points))


def formula_points(stats: Values, five: list[int], thresholds: Thresholds) -> int:
    total = sum(parts for _, _, _, parts in _terms(stats, five, thresholds))
    return max(LEAST_POINTS, (total + _PARTS // 2) // _PARTS)


def overridden(stats: Values) -> list[str]:
    return [each.label for each in OVERRIDES if stats[each.key] is not None]


def working(stats: Values, thresholds: Thresholds) -> list[str]:
    """Each step from the facts to the points, a line to a step."""
    rating = rate(stats, thresholds)
    ours = from_tables(stats, thresholds)
    lines = list(_lookups(stats, ours, thresholds))
    for each, value in zip(OVERRIDES, ours, strict=False):
        if stats[each.key] is not None:
            lines.append(f"{each.label} {stats[each.key]} is the sheet's own; ours is {value}")
    five = [int(each) for each in rating[:5]]
    terms = list(_terms(stats, five, thresholds))
    for name, pattern, values, parts in terms:
        lines.append(f"{name}: {pattern.format(*values)} = {_decimal(parts)}")
    total, points = sum(term[3] for term in terms), formula_points(stats, five, thresholds)
    line = f"Points: {' + '.join(_decimal(term[3]) for term in terms)} = {_decimal(total)}"
    if total < LEAST_POINTS * _PARTS:
        line += f", raised to the least, {points}"
    elif total % _PARTS:
        line += f", rounded to {points}"
    if stats["points"] is not None:
        return [*lines, line, f"Points {shown(rating.points)} is the sheet's own, and wins"]
    return [*lines, line]


def _terms(
    stats: Values, five: list[int], thresholds: Thresholds
) -> Iterator[tuple[str, str, tuple[object, ...], int]]:
    """Each term's name, how it is written, and its value in parts of a point."""
    offense, reach, defense, moves, second_move = five
    moves = 0 if is_towed(stats) else moves
    k, factors = _PARTS, ""
    if stats["gun_class"] in LOBBED:
        k, factors = k * 3 // 4, f" × 3/4 ({stats['gun_class']})"
    if stats["front"] or stats["rear"]:
        k, factors = k * 9 // 10, f"{factors} × 9/10 (fixed arc)"
    if stats["guns"] > 1:
        k, factors = k * 3 // 2, f"{factors} × 3/2 (several guns)"
    yield "Strike", "2{} × {} × ({} + {})", (factors, offense, reach, moves), 2 * k * offense * (reach + moves)
    if stats["fires_all"] and (second := second_gun(stats, thresholds)):
        extra = 2 * stats["second_guns"] * second[0] * (second[1] + moves)
        yield "Second guns", "2 × {} × {} × ({} + {})", (stats["second_guns"], *second, moves), extra * _PARTS
    yield "Survive", "4 × {} × ({} + {})", (defense, reach, second_move), 4 * defense * (reach + second_move) * _PARTS
    if stats["carries"] >= 3:
        yield "Haul", "3 × {}", (moves,), 3 * moves * _PARTS


def _decimal(parts: int) -> str:
    return shown(Fraction(parts, _PARTS)) if parts % 4 == 0 else f"{parts / _PARTS:.4f}".rstrip("0")


def _lookups(stats: Values, ours: tuple[int, ...], thresholds: Thresholds) -> Iterator[str]:
    kind, calibre = gun_class(stats, thresholds), stats["gun_mm"]
    if kind in ("none", "mg"):
        gun = "No gun" if kind == "none" else "Machine gun"
    else:
        band = thresholds.for_gun(kind).band(calibre) + (", + 1 Offense" if kind == "long" else "")
        gun = f"{GUN_CLASSES[kind]} gun of {shown(calibre)} mm ({band})"
    yield f"{gun}: Offense {ours[0]}, Range {ours[1]}"
    yield f"Armour of {shown(stats['armour_mm'])} mm ({thresholds.armour.band(stats['armour_mm'])}): Defense {ours[2]}"
    if is_towed(stats):
        weight = f"{'under' if ours[3] else 'of at least'} {shown(thresholds.light_under)} mm"
        yield f"Towed gun {weight}: Moves {ours[3]}, priced as 0"
    else:
        moves = f"{ours[3]}+{ours[4]}" if ours[4] else ours[3]
        yield f"Speed of {shown(stats['speed_mph'])} mph ({thresholds.speed.band(stats['speed_mph'])}): Moves {moves}"
