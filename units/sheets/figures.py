"""A cell's text, cut into figures. Every digit in it lands in one, so that none can be dropped unseen.

`quantities` says what the figures of an armour or a speed mean, and `guns` what those of a gun mean.
"""

import math
import re
import unicodedata
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ..rules.numbers import Exact, shown, simplest
from ..rules.refusal import Refusal, quoted
from .headings import UNITS

POUNDERS: dict[Exact, Exact] = {2: 40, 6: 57, 17: Fraction("76.2"), 25: Fraction("87.6")}
_FACTORS: dict[str, Exact] = {"mm": 1, "cm": 10, "in": Fraction("25.4"), "mph": 1, "km/h": 1 / Fraction("1.609344")}
_SPELLINGS = {
    "mm": r"mm|мм|m/m|millimet(?:er|re)s?",
    "cm": r"cm|см|centimet(?:er|re)s?",
    "in": r"inch(?:es)?|ins?(?! (?:19\d\d|[a-z]*(?:front|turret|hull|road|the))\b)|\"|”|′′|''",
    "pdr": r"pdrs?|pr|pounders?|pounds?|lbs?|lbr",
    "mph": r"mph|m\.p\.h|mi/h|miles(?:/| per | an )h(?:ou)?r?",
    "km/h": r"km ?/? ?p?hr?|kph|k/h|k\.p\.h|км/ч|(?:km|kilomet(?:er|re)s) (?:per|an) h(?:ou)?r?",
    "cal": r"cal(?:ibre|iber)?",
    "angle": r"°|o(?![^ ,;/)])|deg(?:rees?)?",
    "other": r"knots?|kts?|kn|m/s|km|met(?:er|re)s?|mi|miles?|ft|feet|kg|tons?|hp|%|rounds|rds|rpm",
}
_UNIT = re.compile("|".join(f"({spelling})(?![^\\W\\d])" for spelling in _SPELLINGS.values()))
_UNIT_NAMES = ("", *_SPELLINGS)
_FRACTION = r"(?:\d+[ -])?(?:1?[13579]/16|[1357]/8|[13]/4|1/2)(?![\d.,]?\d)"
_DECIMAL = r"\d+(?:[.,]\d+)*|(?<![^\W_])\.\d+"
_NUMBER = re.compile(rf"(?:\d+ )?\d\d?⁄[1-9]\d?|{_FRACTION}(?=[ -]?\(?(?:{_SPELLINGS['in']}))|{_DECIMAL}")
_NUMBER_OF_INCHES = re.compile(rf"(?:\d+ )?\d\d?⁄[1-9]\d?|{_FRACTION}|{_DECIMAL}")
_BEFORE_A_UNIT = re.compile(r"[ -]?[(\[]?")
_RAISED_DIGITS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+(?![⁄⁰¹²³⁴⁵⁶⁷⁸⁹]|/[₁-₉])")
_FOOTNOTE = re.compile(r"(?<! )\[\d{1,3}\]|\[(?:[\da-z]|(?:note|nb|ref) ?\d+|citation needed)\]")
_WORD = re.compile(r"[^\W\d_]+|[^\w\s.,;:/()\[\]@~≈*†‡+&=–—-]")


class Figure(NamedTuple):
    digits: str
    #: The unit that is written straight after it, if any. It may be "angle", or "other" for one that is never ours.
    unit: str
    #: The text between it and each of its neighbours.
    before: str
    after: str
    has_next: bool

    @property
    def value(self) -> Fraction:
        return number(self.digits)


@dataclass
class Measurement:
    """What one cell gives."""

    #: In the unit that is stored.
    value: Exact = 0
    #: The unit that the cell itself states.
    unit: str = ""
    #: Why it might be something else. Each goes after the cell's text, as in `"20-78" gives a range`.
    doubts: list[str] = field(default_factory=list)
    #: How many guns it says that there are.
    guns: int = 0
    has_machine_gun: bool = False

    def leave_out(self, figure: Figure) -> None:
        self.doubts.append(f"has a figure that was not used, {quoted(figure.digits)}")


class Scan(NamedTuple):
    #: Plain, and in lower case.
    text: str
    figures: list[Figure]
    has_footnote: bool
    #: As it was written, for a message.
    original: str


def scan(text: str, *, in_inches: bool = False) -> Scan:
    """1/2 is a fraction only of an inch. Elsewhere it is two figures."""
    unmarked, footnotes = _RAISED_DIGITS.subn(" ", text)
    plain = _plain(unmarked)
    figures = []
    numbers = _NUMBER_OF_INCHES if in_inches else _NUMBER
    position = 0
    found = numbers.search(plain)
    while found:
        before = plain[position : found.start()]
        unit, position = _unit_at(plain, found.end())
        following = numbers.search(plain, position)
        after = plain[position : following.start() if following else None]
        figures.append(Figure(found[0], unit, before, after, following is not None))
        found = following
    return Scan(plain, figures, footnotes > 0, text)


def _plain(text: str) -> str:
    # NFKC would run 1½ together as 11⁄2.
    text = re.sub(r"(?<=\d)[ -]?(?=[¼½¾⅛⅜⅝⅞¹³⁵⁷])", " ", text)
    text = unicodedata.normalize("NFKC", text.replace("º", "°")).lower()
    text = _FOOTNOTE.sub("", text)
    text = re.sub(r"×|(?<=\d)x|(?<![^\W\d])x(?=\d)|(?<=\d) ?\*(?= ?[\d.])", " x ", text)
    return " ".join(text.split())


def _unit_at(text: str, position: int) -> tuple[str, int]:
    """The unit that follows a number, as in "3in", "2-pdr" or "3 (in)", and where it ends."""
    gap = _BEFORE_A_UNIT.match(text, position)
    found = _UNIT.match(text, gap.end()) if gap else None
    if found is None:
        return "", position
    return _UNIT_NAMES[found.lastindex or 0], found.end()


def units_in(words: str) -> list[str]:
    """The units among some words. The word "in" is one only where nothing follows it."""
    units = []
    for found in _UNIT.finditer(words):
        starts_a_word = not words[found.start() - 1 : found.start()].isalpha()
        is_a_word = found[0] == "in" and words[found.end() :].strip(" .:)]")
        if starts_a_word and not is_a_word:
            units.append(_UNIT_NAMES[found.lastindex or 0])
    return units


def words_in(text: str) -> list[str]:
    """Its words, and any signs that are not mere punctuation."""
    return _WORD.findall(text)


def number(text: str) -> Fraction:
    """Digits with a decimal point or comma, or a fraction such as 1 1/2."""
    if "/" in text or "⁄" in text:
        parts = re.split("[ -]", text.replace("⁄", "/"))
        return sum(map(Fraction, parts), Fraction())
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text) or len(re.findall("[.,]", text)) > 1:
        raise Refusal(f"{quoted(text)} can be read in more than one way. Write one number, such as 76.2.")
    return Fraction(text.replace(",", "."))


def to_hundredths(value: Exact) -> Exact:
    return simplest(Fraction(math.floor(value * 100 + Fraction(1, 2)), 100))


def converted(value: Exact, unit: str, key: str) -> Exact:
    """In the unit that the column stores."""
    if unit == "cal" and value < 1 and "gun" in key:
        unit = "in"
    if unit not in UNITS[key]:
        raise wrong_unit(key)
    if unit == "pdr":
        if value not in POUNDERS:
            raise Refusal(f"is a {shown(value)}-pounder; only 2, 6, 17 and 25 are known. Give its calibre in mm.")
        return POUNDERS[value]
    value *= _FACTORS[unit]
    if unit == "km/h":
        return math.floor(value + Fraction(1, 2))
    return to_hundredths(value)


def wrong_unit(key: str) -> Refusal:
    return Refusal(f"is in a unit that does not measure this. Use {' or '.join(UNITS[key])}.")


class Stated(NamedTuple):
    """A figure in the unit that is stored, and the unit that it was written in."""

    value: Exact
    unit: str

    def restates(self, other: "Stated") -> bool:
        """One value stated in two units differs only by rounding."""
        if self.unit == other.unit:
            return False
        apart = abs(Fraction(self.value) - other.value)
        return apart <= 1 or 100 * apart <= 3 * other.value
