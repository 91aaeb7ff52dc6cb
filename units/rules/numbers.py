"""Exact numbers, and ways to show them that never hide a remainder."""

import re
from fractions import Fraction

Exact = int | Fraction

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


def about(number: Exact, unit: str) -> str:
    """`shown`, with a decimal beside it when it is a fraction: 2 10/33 AU (about 2.30)."""
    text = f"{shown(number)} {unit}"
    return f"{text} (about {rounded(number)})" if 100 % number.denominator else text


def counted(number: Exact, one: str, many: str = "") -> str:
    """1 squad, 2 squads, 1/3 armour unit."""
    return f"{shown(number)} {one if 0 < number <= 1 else many or one + 's'}"
