"""Calibres, thicknesses and speeds as people write them: "7.5 cm KwK 40", "20-78 mm", "42 km/h (26 mph)".

The importer and the calculator both read through `measure`. Each figure in a cell is used, or is named in a doubt.
"""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ..rules.numbers import Exact, shown
from ..rules.refusal import Refusal, quoted
from . import figures, guns
from .figures import Figure, Measurement, Scan, Stated, converted, number, to_hundredths
from .headings import UNITS

__all__ = [
    "Quantity",
    "converted",
    "doubt_calibre",
    "hints_at_class",
    "is_date",
    "measure",
    "number",
    "read",
    "to_hundredths",
    "warning_of",
]

_USUAL_CENTIMETRES = {Fraction(each) for each in ("2", "3.7", "4.7", "5", "7.5", "8.8", "10.5", "12.8")}
_OURS = {"front", "frontal", "hull", "glacis", "nose", "road", "roads"}
#: Of a face or a going that is not the one that we rate by.
_NOT_OURS = {"side", "sides", "rear", "turret", "mantlet", "roof", "off", "cross", "water", "reverse", "min"}
_DOUBTFUL_SIGNS = {"<", ">", "≤", "≥", "?"}
#: A bare figure beside any other word may be in a unit that we do not know, or be no measurement at all.
_PLAIN_WORDS = {
    *_OURS,
    *_NOT_OURS,
    *_DOUBTFUL_SIGNS,
    *("about", "approx", "c", "ca", "circa", "est", "up", "to", "and", "or", "on", "in", "at", "max", "maximum", "top"),
    *("country", "land", "upper", "lower", "sloped", "cast", "plate", "thick", "armour", "armor", "speed"),
}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"\d{{4}}([-/.])\d\d?\1\d\d?\b.*|\d\d?([-/.])\d\d?\2\d{{4}}\b.*|\d\d?[-/. ]+{_MONTH}([-/ ]\d+)?|{_MONTH}[-/ ]\d+"
    r"|\d\d?:\d\d.*"
)


@lru_cache(maxsize=4096)
def measure(text: str, key: str, heading_unit: str = "") -> Measurement:
    """The value of a cell's text, in the first of the column's `UNITS`. The result is shared: do not change it."""
    scan = figures.scan(text, in_inches=heading_unit == "in" and key == "armour_mm")
    if re.match(r"\(?[-−–] ?[0-9.]", scan.text):
        raise Refusal(f"cannot be negative, but is {quoted(text)}.")
    reader = guns.measure if "gun" in key else _armour_or_speed
    found = reader(scan, key, heading_unit)
    if scan.has_footnote:
        found.doubts.append("has a raised figure, which was taken for a footnote mark")
    is_open_ended = "gun" not in key and re.search(r"\+[^\d]*$", scan.text)
    if is_open_ended or _DOUBTFUL_SIGNS & set(scan.text):
        found.doubts.append("is not an exact figure")
    return found


def warning_of(found: Measurement, text: str, key: str) -> str:
    """It shows the cell, and what was taken."""
    if not found.doubts:
        return ""
    doubts = ", and ".join(dict.fromkeys(found.doubts))
    return f"{quoted(text)} {doubts}. {shown(found.value)} {UNITS[key][0]} was taken."


def _armour_or_speed(scan: Scan, key: str, heading_unit: str) -> Measurement:
    found = Measurement()
    measures = _measures(scan, key, found)
    units = [_written_unit(measures, index, key, scan) for index in range(len(measures))]
    unwritten = heading_unit or UNITS[key][0]
    stated: list[Stated] = []
    for figure, unit in zip(measures, units, strict=True):
        value = converted(figure.value, unit or unwritten, key)
        is_added_plate = key == "armour_mm" and stated and figure.before.strip(" (") == "+"
        if is_added_plate:
            value += stated.pop().value
        stated.append(Stated(value, unit or unwritten))
    chosen = max(stated) if key == "armour_mm" else stated[0]
    alike = [each for each in stated if each.restates(chosen) or each.value == chosen.value]
    found.value = next((each.value for each in alike if each.unit == UNITS[key][0]), chosen.value)
    found.unit = next(filter(None, units), "")
    if len(alike) < len(stated):
        found.doubts.append(
            f"gives several figures, of which the {'largest' if key == 'armour_mm' else 'first'} counts"
        )
    else:
        _doubt_words(scan, measures, key, found)
    return found


def _measures(scan: Scan, key: str, found: Measurement) -> list[Figure]:
    """The figures that measure the thing. An armour's slope and a year are known for what they are."""
    measures = []
    for figure in scan.figures:
        is_slope = figure.unit == "angle" or (not figure.unit and re.search(r"(@|\bat) ?$", figure.before))
        is_year = not figure.unit and re.fullmatch(r"19[0-5]\d", figure.digits)
        if len(scan.figures) > 1 and (is_year or (is_slope and key == "armour_mm")):
            continue
        if figure.unit in UNITS[key] or (not figure.unit and _stands_alone(figure, key)):
            measures.append(figure)
        else:
            found.leave_out(figure)
    if measures:
        return measures
    if any(figure.unit for figure in scan.figures):
        raise figures.wrong_unit(key)
    raise Refusal(f"must be a number, not {quoted(scan.original)}.")


def _stands_alone(figure: Figure, key: str) -> bool:
    """Not the 140 of "same as 140", nor the 34 of "T-34"."""
    last = re.search(r"([^\W\d]+)[-. ]*$", figure.before)
    follows_its_unit = set(figures.units_in(figure.before)) & set(UNITS[key])
    return last is None or last[1] in _PLAIN_WORDS or bool(follows_its_unit)


def _written_unit(measures: list[Figure], index: int, key: str, scan: Scan) -> str:
    """Its own, else the next one in the cell, else the last one before it."""
    figure = measures[index]
    following = measures[index + 1 : index + 2]
    if not figure.unit and following and following[0].unit and "(" in following[0].before:
        restatement = Stated(converted(following[0].value, following[0].unit, key), following[0].unit)
        for unit in UNITS[key]:
            if Stated(converted(figure.value, unit, key), unit).restates(restatement):
                return unit
    later = []
    for each in measures[index:]:
        later += [each.unit, *figures.units_in(each.after)]
    earlier = [each.unit for each in reversed(measures[:index])]
    candidates = (
        *later,
        *earlier,
        *figures.units_in(scan.figures[0].before),
        *figures.units_in(scan.figures[-1].after),
    )
    return next((unit for unit in candidates if unit in UNITS[key]), "")


def _doubt_words(scan: Scan, measures: list[Figure], key: str, found: Measurement) -> None:
    """For a cell that gives one value."""
    words = set(figures.words_in(scan.text))
    if words & _NOT_OURS and ("off" in words or not words & _OURS):
        found.doubts.append(f"may not be {'the front of the hull' if key == 'armour_mm' else 'the speed on a road'}")
    for figure in measures:
        loose_units = set(figures.units_in(figure.after)) - {"", found.unit, figure.unit}
        unknown = [word for word in figures.words_in(figure.after) if word not in _PLAIN_WORDS]
        if found.unit and loose_units:
            found.doubts.append("has a unit that was not used")
        elif not found.unit and unknown:
            found.doubts.append(f"has {quoted(unknown[0])}, which is no unit that we know")


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text.lower()))


def doubt_calibre(calibre: Exact, gun_class: str | None) -> str:
    if gun_class is not None:
        return ""
    rated = f"A gun of {shown(calibre)} mm is rated as a machine gun."
    if calibre in _USUAL_CENTIMETRES:
        return f"{rated} If it is {shown(calibre)} cm, write cm after it."
    if 0 < calibre < 7 or calibre in (15, 17):
        return f"{rated} If that is in cm, inches or pounders, write the unit after it."
    return ""


def hints_at_class(text: str) -> bool:
    """Whether the words round a calibre say that it is not an ordinary gun."""
    length = re.search(r"\bl/ ?([0-9]{1,2})\b", text.lower())
    is_short = length is not None and int(length[1]) < 30
    return is_short or bool(re.search(r"howitzer|haubitze|mortar|rocket", text.lower()))


class Quantity(NamedTuple):
    value: Exact
    warning: str = ""
    #: From "2 × 20 mm".
    guns: int = 0


def read(text: str, key: str, heading_unit: str = "") -> Quantity:
    """`measure`, with its doubts as one warning."""
    found = measure(text, key, heading_unit)
    return Quantity(found.value, warning_of(found, text, key), found.guns)
