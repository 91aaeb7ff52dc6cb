"""Calibres, thicknesses and speeds as people write them: "7.5 cm KwK 40", "20-78 mm", "42 km/h (26 mph)"."""

import math
import re
import unicodedata
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ..rules.numbers import Exact, shown, simplest
from ..rules.refusal import Refusal, quoted
from .headings import UNITS

_INCH = Fraction("25.4")
_FACTORS: dict[str, Exact] = {"mm": 1, "cm": 10, "in": _INCH, "mph": 1, "km/h": 1 / Fraction("1.609344")}
_POUNDERS: dict[Exact, Exact] = {2: 40, 6: 57, 17: Fraction("76.2"), 25: Fraction("87.6")}
_USUAL_CENTIMETRES = {Fraction(each) for each in ("2", "3.7", "4.7", "5", "7.5", "8.8", "10.5", "12.8")}
_SPELLINGS = {
    "mm": r"mm|мм|millimet(?:er|re)s?",
    "cm": r"cm|см|centimet(?:er|re)s?",
    "in": r"inch(?:es)?|ins?(?! [a-z]*(?:front|turret|hull|road|the)\b)|\"|”|′′|''",
    "pdr": r"pdrs?|pr|pounders?|lbs?|lbr",
    "mph": r"mph|m\.p\.h|mi/h|miles (?:per|an) hour",
    "km/h": r"km ?/? ?p?hr?|kph|k\.p\.h|км/ч|kilomet(?:er|re)s (?:per|an) hour",
    "cal": r"cal",
    "angle": r"°|deg(?:rees?)?",
    "other": r"knots?|kts?|kn|m/s|km|m|met(?:er|re)s?|mi|miles?|ft|feet|kg|t|tons?|hp|%",
}
_NUMBER = re.compile(
    r"(?<![\w.])(?P<number>(?:[0-9]+ )?[1-7]/[248](?=[ -]?(?:in|[\"”′']))|[0-9]+(?:[.,][0-9]+)*|\.[0-9]+)"
    rf"(?:[ -]?(?:{'|'.join(f'({each})' for each in _SPELLINGS.values())})(?![^\W_]))?"
)
_JOIN = re.compile(r" ?(?:[-–—/+&,;~]|to|or|and|\.\.+) ?")
_SEVERAL = re.compile(r"^([1-8]) ?[x×*] ?(?=[0-9.])|(?<![a-z])[x×] ?([1-8])$|^(twin|quad) ")
_NOISE = re.compile(r"\[[^\]]{0,12}\]|\bl/? ?[0-9]+(?:[.,][0-9]+)?|^(?:about|approx\.?|ca?\.|up to|~|≈) ?")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"\d{{4}}([-/.])\d\d?\1\d\d?\b.*|\d\d?([-/.])\d\d?\2\d{{4}}\b.*|\d\d?[-/. ]+{_MONTH}([-/ ]\d+)?|{_MONTH}[-/ ]\d+"
    r"|\d\d?:\d\d.*"
)


class Quantity(NamedTuple):
    value: Exact
    warning: str = ""
    #: From "2 × 20 mm".
    guns: int = 0


class _Stated(NamedTuple):
    value: Exact
    unit: str


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text.lower()))


def number(text: str) -> Fraction:
    """Digits with a decimal point or comma, or a fraction such as 1 1/2."""
    if "/" in text:
        return sum(map(Fraction, text.split()), Fraction())
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text) or len(re.findall("[.,]", text)) > 1:
        raise Refusal(f"{quoted(text)} can be read in more than one way. Write one number, such as 76.2.")
    return Fraction(text.replace(",", "."))


def to_hundredths(value: Exact) -> Exact:
    return simplest(Fraction(math.floor(value * 100 + Fraction(1, 2)), 100))


def converted(value: Exact, unit: str, key: str) -> Exact:
    if unit == "cal" and value < 1 and "gun" in key:
        unit = "in"
    if unit not in UNITS[key]:
        raise Refusal(f"is in a unit that does not measure this. Use {' or '.join(UNITS[key])}.")
    if unit == "pdr":
        if value not in _POUNDERS:
            raise Refusal(f"is a {shown(value)}-pounder; only 2, 6, 17 and 25 are known. Give its calibre in mm.")
        return _POUNDERS[value]
    value *= _FACTORS[unit]
    return math.floor(value + Fraction(1, 2)) if unit == "km/h" else to_hundredths(value)


def read(text: str, key: str, heading_unit: str = "") -> Quantity:
    """The value of a cell's text, in the first of the column's `UNITS`."""
    base, is_gun = UNITS[key][0], "gun" in key
    plain = unicodedata.normalize("NFKC", re.sub("(?<=[0-9])(?=[¼½¾])", " ", text)).replace("⁄", "/").lower()
    plain = _NOISE.sub("", " ".join(plain.split())).strip()
    if re.match(r"\(?[-−–] ?[0-9.]", plain):
        raise Refusal(f"cannot be negative, but is {quoted(text)}.")
    guns = 0
    if is_gun and (several := _SEVERAL.search(plain)):
        guns = {"twin": 2, "quad": 4}.get(several[3]) or int(several[1] or several[2])
        plain = _SEVERAL.sub("", plain)
    if is_gun and re.search(r"[0-9] ?[x×] ?[0-9]", plain):
        raise Refusal(f"{quoted(text)} names more than one gun or size. Keep the main gun's calibre.")
    stated = [
        _Stated(converted(value, unit or heading_unit or base, key), unit or heading_unit or base)
        for value, unit in _numbers(plain, is_gun)
    ]
    if not stated:
        raise Refusal(f"must be a number of {base}, not {quoted(text)}.")
    chosen = max(stated) if key == "armour_mm" else stated[0]
    alike = [each for each in stated if _same(each, chosen)]
    value = next((each.value for each in alike if each.unit == base), chosen.value)
    if len(alike) == len(stated):
        return Quantity(value, guns=guns)
    if is_gun:
        raise Refusal(f"{quoted(text)} names two different guns. Keep one here, and put the other under Second gun mm.")
    which = "largest" if key == "armour_mm" else "first"
    return Quantity(value, f"{quoted(text)} gives several figures. The {which}, {shown(value)} {base}, was taken.")


def doubt_calibre(calibre: Exact, gun_class: str | None) -> str:
    if gun_class is not None or calibre not in _USUAL_CENTIMETRES:
        return ""
    return f"A gun of {shown(calibre)} mm is rated as a machine gun. If it is {shown(calibre)} cm, write cm after it."


def hints_at_class(text: str) -> bool:
    """Whether the words round a calibre say that it is not an ordinary gun."""
    length = re.search(r"\bl/ ?([0-9]{1,2})\b", text.lower())
    return bool(re.search(r"howitzer|haubitze|mortar|rocket", text.lower()) or (length and int(length[1]) < 30))


def _numbers(text: str, is_gun: bool) -> list[tuple[Fraction, str]]:
    """The numbers that are measurements, each with its unit if it has one. The 40 of "KwK 40" is not one."""
    spellings = ("", "", *_SPELLINGS)
    found = [(match, spellings[match.lastindex or 0]) for match in _NUMBER.finditer(text)]
    found = [(match, unit) for match, unit in found if unit != "angle"]
    all_count = not is_gun and not any(unit for _, unit in found)
    joined = [bool(_JOIN.fullmatch(text[a.end() : b.start()])) for (a, _), (b, _) in pairwise(found)]
    units = [unit for _, unit in found]
    for index in reversed(range(len(joined))):
        if joined[index] and not units[index]:
            units[index] = units[index + 1]
    kept: list[tuple[Fraction, str]] = []
    counted = False
    for index, (match, _) in enumerate(found):
        follows = counted and joined[index - 1]
        counted = bool(units[index] or all_count or follows or not match.start())
        if counted:
            kept.append((number(match["number"]), units[index] or (kept[-1][1] if follows else "")))
    return kept


def _same(one: _Stated, other: _Stated) -> bool:
    """One value stated in two units differs only by rounding."""
    if one.unit == other.unit:
        return one.value == other.value
    apart = Fraction(one.value) - other.value
    return abs(apart) <= 1 or 100 * abs(apart) <= 3 * other.value
