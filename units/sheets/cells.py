"""What one cell means in one column. Every function gives a value or raises `Refusal`."""

import math
import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from ..rules import fields
from ..rules.fields import Amount, Choice, Field, Flag, Text
from ..rules.numbers import Exact, shown
from ..rules.refusal import Refusal, quoted
from ..rules.wwii import kinds
from . import quantities, synonyms
from .grid import Cell, Fault, text_of
from .headings import UNITS

NAME, KEY, NOTE = fields.NAME, Text("key", "Key"), Text("note", "Note", most=fields.NOTES.most)
#: The columns of each kind of table, in the order in which they are written.
COLUMNS: dict[str, dict[str, Field]] = {
    "vehicle": fields.by_key((NAME, *kinds.VEHICLE.stats, KEY)),
    "infantry": fields.by_key((KEY, NAME, *(each for each in kinds.INFANTRY.stats if each.key != "one_shot"), NOTE)),
}

_ERROR = re.compile(r"#(?:[A-ZÄÖÜ/0_]{3,12}[!?]|N/A|NV|#{2,})|Err:[0-9]{3}")
_NOTHING = {"-", "--", "–", "—", "none", "nil", "n/a", "na", "no", "unarmed", "unarmoured", "unarmored", "soft"}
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
    if isinstance(cell, Fault):
        return _faulty(cell, rating=kind == "vehicle" and key in kinds.RATINGS)
    if key == "note":
        return Value(column.read(text_of(cell).replace("_x000D_", "\r").strip()) or None)
    text = " ".join(text_of(cell).split())
    if isinstance(column, Text):
        return Value(column.read(unicodedata.normalize("NFC", text)) or None)
    if len(text) > 200:
        raise Refusal(f"is too long to be read: {quoted(text)}.")
    if isinstance(column, Choice):
        return _choice(text, column)
    if key == "gun_mm" and text.lower() in ("n/a", "na"):
        return Value(warning=f"is {quoted(text)}, which was taken to mean no gun.")
    if not text or text.lower() in _NOTHING:
        return Value()
    if isinstance(column, Flag):
        return Value(_flag(text, key))
    assert isinstance(column, Amount)
    if _FLOAT.fullmatch(text.lower()):
        text = f"{float(text):.6f}"
    found = _measure(text, key, unit) if key in UNITS else _year(text) if key == "year" else _count(text, key)
    return found._replace(value=column.read(shown(found.value) if key in UNITS or key == "points" else found.value))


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
    if word in synonyms.YES or (key == "mg" and re.match(r"[1-9]", word)):
        return True
    if word in synonyms.NO:
        return False
    raise Refusal(f"must be 1, x, yes or TRUE, or else 0 or empty, not {quoted(text)}.")


def _choice(text: str, column: Choice) -> Value:
    word = text.lower()
    by_label = {label.lower(): key for key, label in column.choices.items()}
    found = word if word in column.choices else by_label.get(word) or synonyms.CHOICES[column.key].get(word)
    if found or not word or word in _NOTHING:
        return Value(found)
    if column.key == "figures":
        return Value(warning=f"is neither checked nor recalled, so {quoted(text)} was left out.")
    raise Refusal(f"must be one of {', '.join(column.choices)}, not {quoted(text)}.")


def _measure(text: str, key: str, unit: str) -> Value:
    if key == "gun_mm" and re.fullmatch(r"(?:[1-9] ?[x×]? ?)?(?:[hl]?mgs?|machine[ -]?guns?)(?: only)?", text.lower()):
        return Value(0, implies=(("gun_class", "mg"),))
    found = quantities.read(text, key, unit)
    guns = found.guns or int(key == "second_gun_mm" and found.value > 0)
    if key == "gun_mm" and quantities.hints_at_class(text):
        said = f"{quoted(text)} gives only the calibre. A short gun, artillery or a rocket needs its Gun class too."
        found = found._replace(warning=said)
    return Value(found.value, found.warning, (("guns" if key == "gun_mm" else "second_guns", guns),) if guns else ())


def _year(text: str) -> Value:
    if re.fullmatch(r"'?[1-4][0-9]", text):
        return Value(1900 + int(text[-2:]), f"{quoted(text)} was read as 19{text[-2:]}.")
    years = re.findall(r"(?<![0-9])[0-9]{4}(?![0-9])", text)
    if not years or text.startswith(("-", "−")):
        raise Refusal(f"must be a year such as 1943, not {quoted(text)}.")
    return Value(
        int(years[0]), "" if re.fullmatch(r"\d+([.,]0+)?", text) else f"{quoted(text)} was read as {years[0]}."
    )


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
    return Value(value, "" if abs(value - exact) < Fraction(1, 10**6) else f"{text} was rounded to {shown(value)}.")
