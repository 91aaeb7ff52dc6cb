"""Exact numbers, and two ways to show them: `shown` for files and the working, `figure` for people."""

import math
import re
from collections.abc import Callable
from fractions import Fraction

Exact = int | Fraction

_HUNDREDTH = Fraction(1, 100)
_DECIMAL = re.compile(r"[0-9]+(\.[0-9]*)?|\.[0-9]+")
_FRACTION = re.compile(r"(?:([0-9]+) +)?([0-9]+) */ *([0-9]+)")
# "1,000" is a thousand to some and one to others, so three digits after a comma are not read.
_DECIMAL_COMMA = re.compile(r"([0-9]+),([0-9]{1,2})")


def simplest(number: Exact) -> Exact:
    """An int where that is exact: sums of ints are many times quicker than sums of fractions."""
    return number.numerator if number.denominator == 1 else number


def parse(text: str) -> Exact | None:
    """Read 12, 12.5, 12,5, 25/2 or 12 1/2. None for anything else."""
    text = text.strip()
    if len(text) > 40:
        return None
    if comma := _DECIMAL_COMMA.fullmatch(text):
        text = ".".join(comma.groups())
    if _DECIMAL.fullmatch(text):
        return simplest(Fraction(text))
    if (parts := _FRACTION.fullmatch(text)) and int(parts[3]):
        return simplest(int(parts[1] or 0) + Fraction(int(parts[2]), int(parts[3])))
    return None


def rounded(number: Exact, places: int = 2) -> str:
    """A decimal with halves rounded up. Show it beside the exact value, never against a limit."""
    whole, part = divmod(
        (2 * abs(number.numerator) * 10**places + number.denominator) // (2 * number.denominator), 10**places
    )
    sign = "-" if number < 0 else ""
    return f"{sign}{whole}.{part:0{places}}" if places else f"{sign}{whole}"


def shown(number: Exact) -> str:
    """Exact and readable: 12, 12.5 or 12 1/33."""
    numerator, denominator = number.numerator, number.denominator
    if denominator == 1:
        return str(numerator)
    if numerator < 0:
        return f"-{shown(-number)}"
    whole, part = divmod(numerator, denominator)
    if 100 % denominator == 0:
        return f"{whole}.{part * 100 // denominator:02}".rstrip("0")
    return f"{whole} {part}/{denominator}" if whole else f"{part}/{denominator}"


def figure(number: Exact) -> str:
    """As people write it: 12, 12.5, 12 1/3, else two decimals. What is not whole never reads as whole."""
    if _is_easily_written(number):
        return shown(number)
    return rounded(_reading(number))


def against(value: Exact, limit: Exact) -> tuple[str, str]:
    """The figures of a value and its limit, which compare as the exact numbers do: 12 1/330 of 12 is 12.01 of 12."""
    value_read, limit_read = _reading(value), _reading(limit)
    if value == limit or (value - limit) * (value_read - limit_read) > 0:
        return figure(value), figure(limit)
    if value_read != value:
        moved = _next_hundredth(limit_read, upwards=value > limit)
        figures = rounded(moved), figure(limit)
    else:
        moved = _next_hundredth(value_read, upwards=limit > value)
        figures = figure(value), rounded(moved)
    # Two decimals have no room between 0 and 0.01.
    return figures if moved else (shown(value), shown(limit))


def _is_easily_written(number: Exact) -> bool:
    return number.denominator == 3 or 100 % number.denominator == 0


def _reading(number: Exact) -> Exact:
    """The number that a reader takes its figure for."""
    if _is_easily_written(number):
        return number
    whole = math.floor(number)
    return min(max(Fraction(rounded(number)), whole + _HUNDREDTH), whole + 1 - _HUNDREDTH)


def _next_hundredth(number: Exact, *, upwards: bool) -> Fraction:
    if upwards:
        return (math.floor(number * 100) + 1) * _HUNDREDTH
    return (math.ceil(number * 100) - 1) * _HUNDREDTH


def about(number: Exact, unit: str) -> str:
    """`shown`, with its figure beside it where that differs: 2 10/33 AU (about 2.30)."""
    text = f"{shown(number)} {unit}"
    return text if _is_easily_written(number) else f"{text} (about {figure(number)})"


def counted(number: Exact, one: str, many: str = "", *, write: Callable[[Exact], str] = shown) -> str:
    """1 squad, 2 squads, 1/3 armour unit, and with `write=figure` 0.52 armour units."""
    text = write(number)
    is_singular = 0 < number <= 1 and text == shown(number)
    return f"{text} {one if is_singular else many or one + 's'}"
