"""What one cell means in one column. Every function gives a value or raises `Refusal`."""

import math
import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from ..rules import fields
from ..rules.fields import Choice, Field, Flag, Text
from ..rules.numbers import Exact, shown
from ..rules.refusal import Refusal, quoted
from ..rules.wwii import kinds
from ..rules.wwii.measures import Measure
from . import guns, quantities, synonyms
from .grid import Cell, Fault, text_of
from .headings import UNITS

NAME, KEY, NOTE = fields.NAME, Text("key", "Key"), Text("note", "Note", most=fields.NOTES.most)
#: The columns of each kind of table, in the order in which they are written.
COLUMNS: dict[str, dict[str, Field]] = {
    "vehicle": fields.by_key((NAME, *kinds.FACTS, *kinds.OVERRIDES, kinds.FIGURES, KEY, kinds.ALSO_CALLED)),
    "infantry": fields.by_key((KEY, NAME, *kinds.SQUAD_FIGURES, NOTE, *kinds.SQUAD_SERVICE)),
}

_ERROR = re.compile(r"#(?:[A-ZÄÖÜ/0_]{3,12}[!?]|N/A|NV|#{2,})|Err:[0-9]{3}")
LONGEST = 200
_FLOAT = re.compile(r"[0-9]+(\.[0-9]+)?e[-+]?[0-9]{1,2}")


class Value(NamedTuple):
    #: None for a cell that is empty, or that says there is nothing.
    value: Any = None
    warning: str = ""
    #: What the cell says about other columns, as the 2 of "2 × 20 mm" does.
    implies: tuple[tuple[str, Any], ...] = ()


@lru_cache(maxsize=4096, typed=True)
def read(cell: Cell, kind: str, key: str, unit: str = "") -> Value:
    column = COLUMNS[kind][key]
    if isinstance(cell, str) and not isinstance(column, Text):
        cell = _fault_in(cell.strip()) or cell
    is_dated = key == "year" and isinstance(cell, Fault) and cell.kind == "date"
    if isinstance(cell, Fault) and not is_dated:
        return _faulty(cell, rating=kind == "vehicle" and key in kinds.RATINGS)
    if key == "note":
        return Value(column.read(text_of(cell).strip()) or None)
    text = plain_text(cell)
    if isinstance(column, Text):
        return Value(column.read(unicodedata.normalize("NFC", text)) or None)
    if len(text) > LONGEST:
        raise Refusal(f"is too long to be read: {quoted(text)}.")
    if isinstance(column, Choice):
        return _choice(text, column)
    if key == "gun_mm" and text.lower() in ("n/a", "n.a.", "na"):
        return Value(warning=f"is {quoted(text)}, which was taken to mean no gun.")
    if not text or text.lower() in synonyms.NOTHING:
        return Value()
    if isinstance(column, Flag):
        return Value(_flag(text, key))
    found = _amount(text, key, unit)
    if found.value is None:
        return found
    return found._replace(value=column.read(shown(found.value) if isinstance(column, Measure) else found.value))


def plain_text(cell: Cell) -> str:
    return " ".join(text_of(cell).split())


def _amount(text: str, key: str, unit: str) -> Value:
    if _FLOAT.fullmatch(text.lower()):
        text = f"{float(text):.6f}"
    if key == "gun_mm":
        return _gun(text, unit)
    if key == "second_gun_mm":
        return _second_gun(text, unit)
    if key == "speed_mph" and text.lower() == "towed":
        return Value(implies=(("type", kinds.TOWED),))
    if key in UNITS:
        value, warning, _ = quantities.read(text, key, unit)
        return Value(value, warning)
    return _year(text) if key == "year" else _count(text, key)


def _fault_in(text: str) -> Fault | None:
    """Faults as they look once they have been saved as text."""
    if _ERROR.fullmatch(text):
        return Fault("error", text)
    if text.startswith("="):
        return Fault("formula", text[:40])
    return Fault("date", text[:40]) if quantities.is_date(text) else None


def _faulty(fault: Fault, *, rating: bool) -> Value:
    if fault.kind == "date":
        raise Refusal(
            f"is a date ({fault.text}). Spreadsheets turn 6-14 into one: format the cell as text and retype it."
        )
    if rating:
        return Value(warning=f"shows the error {fault.text}, so our rating is used." if fault.kind == "error" else "")
    if fault.kind == "error":
        raise Refusal(f"shows the error {fault.text}. Mend the formula or type the value.")
    raise Refusal("is a formula with no stored result. Open the file in a spreadsheet and save it, or type the value.")


def _flag(text: str, key: str) -> bool:
    word = text.lower()
    if word in synonyms.YES or word == key:
        return True
    if word in synonyms.NO:
        return False
    if key == "mg" and re.match(r"[1-9]|\.\d|0\.[1-9]|.*\b(mg|besa|browning)", word):
        return True
    raise Refusal(f"must be 1, x, yes or TRUE, or else 0 or empty, not {quoted(text)}.")


def _choice(text: str, column: Choice) -> Value:
    word = text.lower()
    by_label = {label.lower(): key for key, label in column.choices.items()}
    found = word if word in column.choices else by_label.get(word) or synonyms.CHOICES[column.key].get(word)
    if found or not word or word in synonyms.NOTHING:
        return Value(found)
    if column.key == "figures":
        return Value(warning=f"is neither checked nor recalled, so {quoted(text)} was left out.")
    raise Refusal(f"must be one of {', '.join(column.choices)}, not {quoted(text)}.")


def _gun(text: str, unit: str) -> Value:
    found = quantities.measure(text, "gun_mm", unit)
    implies: list[tuple[str, Any]] = []
    if found.guns:
        implies.append(("guns", found.guns))
    if found.has_machine_gun:
        implies.append(("mg", True))
    if found.has_machine_gun and found.value < guns.SMALLEST_CANNON:
        implies.append(("gun_class", "mg"))
    warning = quantities.warning_of(found, text, "gun_mm")
    if quantities.hints_at_class(text):
        advice = "A short gun, artillery or a rocket needs its Gun class too."
        warning = f"{warning or quoted(text) + ' gives only the calibre.'} {advice}"
    return Value(found.value, warning, tuple(implies))


def _second_gun(text: str, unit: str) -> Value:
    """A reference table lists the machine guns here. A second gun that cannot be read does not cost its row."""
    try:
        found = quantities.measure(text, "second_gun_mm", unit)
    except Refusal:
        if re.fullmatch(r"[-−\d.,]+", text):
            raise
        return Value(warning=f"{quoted(text)} is not one calibre, so it was left out.")
    is_described = not re.fullmatch(r"[\d.,]+", text)
    if is_described and found.value < guns.SMALLEST_CANNON and (found.value or found.has_machine_gun):
        return Value(implies=(("mg", True),))
    implies: list[tuple[str, Any]] = []
    if found.value:
        implies.append(("second_guns", found.guns or 1))
    if found.has_machine_gun:
        implies.append(("mg", True))
    return Value(found.value, quantities.warning_of(found, text, "second_gun_mm"), tuple(implies))


def _year(text: str) -> Value:
    if text.startswith(("-", "−")):
        raise Refusal(f"must be a year such as 1943, not {quoted(text)}.")
    if re.fullmatch(r"'?[1-4][0-9]", text):
        return Value(1900 + int(text[-2:]), f"{quoted(text)} was read as 19{text[-2:]}.")
    year = re.search(r"(?<![0-9])[0-9]{4}(?![0-9])", text)
    if year is None:
        return Value(warning=f"{quoted(text)} is not a year such as 1943, so it was left out.")
    has_other_figures = not re.fullmatch(r"\D*\d{4}([.,]0+|\D*)", text)
    return Value(int(year[0]), f"{quoted(text)} was read as {year[0]}." if has_other_figures else "")


def _count(text: str, key: str) -> Value:
    if key == "moves" and (both := re.fullmatch(r"([0-9]{1,2}) ?[-+/] ?([0-9]{1,2})", text)):
        return Value(int(both[1]), implies=(("second_move", int(both[2])),))
    found = re.fullmatch(
        r"([-−]?)\+?([0-9]+(?:[.,][0-9]+)?|\.[0-9]+) ?(?:pts?|points?|hex(?:es)?|squads?|inf)?", text.lower()
    )
    if not found:
        raise Refusal(f"must be a number, not {quoted(text)}.")
    exact = quantities.number(found[2])
    if found[1] and exact:
        raise Refusal(f"cannot be negative, but is {quoted(text)}.")
    value: Exact = quantities.to_hundredths(exact) if key == "points" else math.floor(exact + Fraction(1, 2))
    if abs(value - exact) < Fraction(1, 10**6):
        return Value(value)
    return Value(value, f"{quoted(text)} was rounded to {shown(value)}.")
