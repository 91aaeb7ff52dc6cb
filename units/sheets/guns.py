"""What the figures in a gun's cell mean: "7.5 cm KwK 40 L/48", "2 × 20 mm", "37 mm gun and 7.92 mm MG"."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from ..rules.refusal import Refusal, quoted
from . import figures
from .figures import Figure, Measurement, Scan, Stated
from .headings import UNITS

#: In mm. A smaller gun beside a larger one is its machine gun.
SMALLEST_CANNON = 20
_MOST_GUNS = 8

_MACHINE_GUN = re.compile(r"(?<![a-z])([hlm]?mgs?|machine[ -]?guns?|besa|browning|bren|dshk|dt)(?![a-z])")
_SEVERAL = {
    "twin": 2,
    "dual": 2,
    "two": 2,
    "three": 3,
    "quad": 4,
    "four": 4,
    "zwilling": 2,
    "drilling": 3,
    "vierling": 4,
}
_MOUNTING = re.compile("twin|quad|zwilling|drilling|vierling")
#: A number after one of these is no model's number, and none of these after a number is a unit.
_PLAIN_WORDS = {
    *_SEVERAL,
    *("and", "or", "with", "plus", "x", "one", "a", "about", "approx", "ca", "only", "main", "short", "long"),
    *("gun", "guns", "cannon", "autocannon", "howitzer", "mortar", "rocket", "rockets", "at", "aa"),
}
_GUN_TYPES = {"kwk", "pak", "stuk", "stuh", "flak", "lefh", "sfh", "sig", "qf", "sa"}
_JOIN = re.compile(r"(?:[,;+&/~–—-]|\b(?:and|or|with|plus|to)\b|\.\.) ?(?:(?:twin|quad|a|one) )?$")


class _Role(Enum):
    #: The 2 of "2 × 20 mm".
    COUNT = auto()
    CALIBRE = auto()
    #: The 40 and the 48 of "KwK 40 L/48".
    MODEL = auto()
    UNUSED = auto()


@dataclass
class _Weapon:
    calibre: Stated
    #: 0 if it is not said.
    count: int
    figure: Figure

    @property
    def is_doubtful(self) -> bool:
        """A small whole number with no unit, beside another figure, may well be no calibre."""
        return self.calibre.value < SMALLEST_CANNON and self.figure.digits.isdecimal() and not self.figure.unit


def measure(scan: Scan, key: str, heading_unit: str) -> Measurement:
    """The cannon, or the largest machine gun if there is none. A machine gun of no stated calibre is 0 mm."""
    found = Measurement(has_machine_gun=bool(_MACHINE_GUN.search(scan.text)))
    roles = _roles(scan.figures)
    weapons = _weapons(scan.figures, roles, key, heading_unit, found)
    if not weapons:
        return _with_no_calibre(scan, roles, key, found)
    cannon = [weapon for weapon in weapons if weapon.calibre.value >= SMALLEST_CANNON]
    main = cannon[0] if cannon else max(weapons, key=lambda weapon: weapon.calibre.value)
    found.value = main.calibre.value
    found.guns = main.count
    if len(weapons) == 1 and not found.has_machine_gun and (mounting := _MOUNTING.search(scan.text)):
        found.guns = found.guns or _SEVERAL[mounting[0]]
    found.unit = _written_unit(scan.figures, scan.figures.index(main.figure))
    for other in weapons:
        if other is not main:
            _account_for(other, main, found, scan)
    if not found.unit:
        _doubt_bare(main.figure, heading_unit, found)
    return found


def _account_for(other: _Weapon, main: _Weapon, found: Measurement, scan: Scan) -> None:
    if other.calibre.restates(main.calibre):
        found.unit = found.unit or other.calibre.unit
        if other.calibre.unit == "mm":
            found.value = other.calibre.value
    elif other.calibre.value == main.calibre.value:
        found.leave_out(other.figure)
    elif other.is_doubtful or main.is_doubtful:
        # The 18 of "75/18" is the length of the barrel, and the 16 of "16 × 132 mm" a number of rockets.
        found.leave_out(other.figure)
    elif other.calibre.value < SMALLEST_CANNON:
        found.has_machine_gun = True
    else:
        advice = "If it has more than one gun, keep the main one here and put the other under Second gun mm."
        raise Refusal(f"{quoted(scan.original)} names two different guns. {advice}")


def _with_no_calibre(scan: Scan, roles: list[_Role], key: str, found: Measurement) -> Measurement:
    if found.has_machine_gun:
        found.guns = sum(
            int(each.digits) for each, role in zip(scan.figures, roles, strict=True) if role is _Role.COUNT
        )
        if re.search(r"cannon|howitzer|mortar|kwk|pak|pounder|pdr", scan.text):
            found.doubts.append("names a gun without its calibre")
        return found
    if any(figure.unit for figure in scan.figures):
        raise figures.wrong_unit(key)
    raise Refusal(f"must be a number, not {quoted(scan.original)}.")


def _roles(found: list[Figure]) -> list[_Role]:
    roles: list[_Role] = []
    for index, figure in enumerate(found):
        previous = roles[-1] if roles else None
        if figure.unit in (*UNITS["gun_mm"], "cal") and not _is_cartridge(found, index, previous):
            roles.append(_Role.CALIBRE)
        elif figure.unit and figure.before != " x ":
            roles.append(_Role.UNUSED)
        elif _is_cartridge(found, index, previous) or _is_model(found, index, previous):
            roles.append(_Role.MODEL)
        elif _is_count(found, index, previous):
            roles.append(_Role.COUNT)
        elif _is_bare_calibre(figure, roles):
            roles.append(_Role.CALIBRE)
        else:
            roles.append(_Role.UNUSED)
    return roles


def _is_cartridge(found: list[Figure], index: int, previous: _Role | None) -> bool:
    """The 57 of "7.92×57 mm". With a whole number first, "16 × 132 mm" may as well be sixteen rockets."""
    is_product = previous is _Role.CALIBRE and found[index].before == " x "
    return is_product and not found[index - 1].digits.isdecimal() and not _is_small(found[index])


def _is_model(found: list[Figure], index: int, previous: _Role | None) -> bool:
    figure = found[index]
    if re.search(r"[^\W\d][-./]?$", figure.before) or re.search(r"\bl[ /]*$", figure.before):
        return True
    if previous is _Role.MODEL and figure.before in ("/", "-", "."):
        return True
    if not figure.digits.isdecimal():
        return False
    word = re.search(r"([^\W\d]+)\.? $", figure.before)
    if word and word[1] not in _PLAIN_WORDS:
        return not (_is_small(figure) and figure.after.startswith(" x "))
    has_letters = re.match(r"-?[^\W\d]", figure.after) or re.fullmatch(r"19[0-5]\d", figure.digits)
    return bool(has_letters) and any(other.unit for other in found)


def _is_count(found: list[Figure], index: int, previous: _Role | None) -> bool:
    figure = found[index]
    if not _is_small(figure):
        return False
    is_times = figure.after.startswith(" x ") or (figure.before.endswith("x ") and previous is not _Role.COUNT)
    is_before_a_calibre = figure.after == " " and index + 1 < len(found) and bool(found[index + 1].unit)
    return is_times or is_before_a_calibre or bool(_MACHINE_GUN.search(figure.after))


def _is_small(figure: Figure) -> bool:
    return figure.digits.isdecimal() and 1 <= int(figure.digits) <= _MOST_GUNS


def _is_bare_calibre(figure: Figure, roles: list[_Role]) -> bool:
    if _Role.CALIBRE not in roles or roles[-1] is _Role.COUNT or figure.before == " x ":
        return True
    if _MACHINE_GUN.search(figure.before + figure.after) and not figure.digits.isdecimal():
        return True
    return roles[-1] is _Role.CALIBRE and bool(_JOIN.search(figure.before))


def _weapons(
    found: list[Figure], roles: list[_Role], key: str, heading_unit: str, result: Measurement
) -> list[_Weapon]:
    weapons: list[_Weapon] = []
    count: Figure | None = None
    for index, (figure, role) in enumerate(zip(found, roles, strict=True)):
        if role is _Role.UNUSED:
            result.leave_out(figure)
        elif role is _Role.COUNT and not figure.after.startswith(" x ") and figure.before.endswith("x "):
            if weapons and not _MACHINE_GUN.search(figure.before):
                weapons[-1].count = int(figure.digits)
        elif role is _Role.COUNT:
            if count:
                result.leave_out(count)
            counts_machine_guns = _MACHINE_GUN.search(figure.after)
            count = None if counts_machine_guns else figure
        elif role is _Role.CALIBRE and not _is_restated_pounder(found, index):
            if count and count.after != figure.before and _JOIN.search(figure.before):
                result.leave_out(count)
                count = None
            calibre = _calibre(figure, _written_unit(found, index), key, heading_unit)
            weapons.append(_Weapon(calibre, int(count.digits) if count else _count_in(figure.before), figure))
            count = None
    if count:
        result.leave_out(count)
    return weapons


def _is_restated_pounder(found: list[Figure], index: int) -> bool:
    """The 3 of "3-pdr (47 mm)", whose calibre we would not know."""
    figure = found[index]
    if figure.unit != "pdr" or figure.value in figures.POUNDERS:
        return False
    in_mm = [other for other in found[max(0, index - 1) : index + 2] if other.unit == "mm"]
    return any(other.value >= SMALLEST_CANNON and "(" in other.before + figure.before for other in in_mm)


def _written_unit(found: list[Figure], index: int) -> str:
    """Its own, or that of the figures that it is listed with: "75/76 mm", "7.5 KwK cm"."""
    for figure in found[index:]:
        for unit in (figure.unit, *figures.units_in(figure.after)):
            if unit in (*UNITS["gun_mm"], "cal"):
                return unit
        if figure.after.strip() not in ("/", "-", "–", "or", "to"):
            break
    return ""


def _calibre(figure: Figure, unit: str, key: str, heading_unit: str) -> Stated:
    value = figure.value
    if unit == "cal" and figure.digits in ("30", "50", "303"):
        value = Fraction(f"0.{figure.digits}")
    if not unit and _is_in_inches(figure, heading_unit):
        unit = "in"
    unit = unit or heading_unit or "mm"
    return Stated(figures.converted(value, unit, key), unit)


def _is_in_inches(figure: Figure, heading_unit: str) -> bool:
    """As machine guns are known by: .30 and .50."""
    return 0 < figure.value < 1 and (not heading_unit or figure.digits.startswith("."))


def _count_in(words: str) -> int:
    last = figures.words_in(words)[-1:]
    return _SEVERAL.get(last[0], 0) if last else 0


def _doubt_bare(figure: Figure, heading_unit: str, found: Measurement) -> None:
    if _is_in_inches(figure, heading_unit):
        found.unit = "in"
        found.doubts.append("has no unit, and was read as inches")
        return
    words = figures.words_in(figure.after)
    if not words or words[0] in _PLAIN_WORDS | _GUN_TYPES or _MACHINE_GUN.search(figure.after):
        return
    starts_a_model = re.fullmatch(r"[ /(]*[a-z]{1,3}[-./]?", figure.after) and figure.has_next
    if not starts_a_model:
        found.doubts.append(f"has {quoted(words[0])}, which is no unit that we know")
