"""Typed values that a game declares: its settings, its options and its units' stats.

A field reads its value from JSON and from a form, and writes it back, so every way in is held to
the same bounds.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from typing import Any, ClassVar

from . import limits, numbers
from .refusal import Refusal, quoted, unknown

Values = Mapping[str, Any]

# Neither databases nor workbooks can hold these.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# The comma of "7,5 cm" parts nothing.
_BETWEEN_NAMES = re.compile(r"[|;\n]|(?<!\d),|,(?!\d)")


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    default: Any = None
    _: KW_ONLY
    help: str = ""
    rule: str = ""
    #: What no value means, such as "No limit". A field without it refuses null.
    blank: str = ""
    #: For an option: which units may take it, told to the owner of one that may not.
    only: str = ""
    #: For a stat: it changes no number or verdict, so an item that differs only in it is not a modified one.
    descriptive: bool = False
    #: For a stat that a release lacked: an item that was stored without it takes the built-in item's value.
    newer: bool = False

    type: ClassVar[str]

    def read(self, raw: object) -> Any:
        """The value of some JSON."""
        return None if raw is None and self.blank else self._read(raw)

    def typed(self, text: str) -> Any:
        """The value of what was typed into a form."""
        return None if self.blank and not text.strip() else self._typed(text.strip())

    def write(self, value: Any) -> object:
        """The JSON for a value."""
        return value

    def show(self, value: Any) -> str:
        return self.blank if value is None else str(value)

    def describe(self) -> dict[str, object]:
        return {
            "key": self.key,
            "label": self.label,
            "type": self.type,
            "default": self.write(self.default),
            "nullable": bool(self.blank),
        }

    def _read(self, raw: object) -> Any:
        raise NotImplementedError

    def _typed(self, text: str) -> Any:
        return self._read(text)


@dataclass(frozen=True)
class Flag(Field):
    default: Any = False
    type = "flag"

    def _read(self, raw: object) -> bool:
        if not isinstance(raw, bool):
            raise Refusal(f"must be true or false, not {quoted(raw)}.")
        return raw

    def _typed(self, text: str) -> bool:
        return self._read({"true": True, "false": False}.get(text, text))

    def show(self, value: Any) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Amount(Field):
    """An exact number, which may be fractional."""

    least: int = field(default=0, kw_only=True)
    most: int = field(default=limits.NUMBER, kw_only=True)
    type = "amount"

    def _read(self, raw: object) -> numbers.Exact:
        if isinstance(raw, str):
            return self._typed(raw)
        if isinstance(raw, bool) or not isinstance(raw, int | float | Decimal):
            raise Refusal(f"must be a number, not {quoted(raw)}.")
        if isinstance(raw, int):
            return self._bounded(raw)
        decimal = Decimal(str(raw))
        if not decimal.is_finite() or abs(decimal.adjusted()) > 30:
            raise Refusal(f"must be from {self.least} to {self.most:,}, not {quoted(raw)}.")
        return self._typed(f"{decimal:f}")

    def _typed(self, text: str) -> numbers.Exact:
        number = numbers.parse(text.removeprefix("-"))
        if number is None:
            examples = "12" if self.type == "whole" else "12, 12.5 or 25/2"
            raise Refusal(f"must be a number such as {examples}, not {quoted(text)}.")
        return self._bounded(-number if text.startswith("-") else number)

    def _bounded(self, number: numbers.Exact) -> numbers.Exact:
        if number < self.least:
            bound = f"must be at least {self.least}" if self.least else "cannot be negative"
            raise Refusal(f"{bound}, but is {numbers.shown(number)[:40]}.")
        if number > self.most:
            raise Refusal(f"is past the limit of {self.most:,}.")
        # What is written must be readable again.
        if number.denominator > 10**18 or number.numerator > 10**20:
            raise Refusal("has too many digits. Use at most 18.")
        return number

    def write(self, value: Any) -> object:
        if value is None:
            return None
        return int(value) if value.denominator == 1 else str(value)

    def show(self, value: Any) -> str:
        return self.blank if value is None else numbers.shown(value)

    def describe(self) -> dict[str, object]:
        return {**super().describe(), "least": self.least, "most": self.most}


@dataclass(frozen=True)
class Whole(Amount):
    type = "whole"

    def _read(self, raw: object) -> numbers.Exact:
        if isinstance(raw, str):
            raise Refusal(f"must be a whole number, not the text {quoted(raw)}.")
        return super()._read(raw)

    def _bounded(self, number: numbers.Exact) -> numbers.Exact:
        if number.denominator != 1:
            raise Refusal(f"must be a whole number, not {numbers.shown(number)}.")
        return super()._bounded(number)


@dataclass(frozen=True)
class Count(Whole):
    """A whole number of things on a unit."""

    default: Any = 0
    most: int = field(default=limits.COUNT, kw_only=True)


@dataclass(frozen=True)
class Text(Field):
    default: Any = ""
    most: int = field(default=limits.NAME, kw_only=True)
    type = "text"

    def _read(self, raw: object) -> str:
        if not isinstance(raw, str):
            raise Refusal(f"must be text, not {quoted(raw)}.")
        if len(raw) > self.most:
            raise Refusal(f"has {len(raw):,} characters; the limit is {self.most:,}.")
        if bad := _UNSTORABLE.search(raw):
            raise Refusal(f"character {bad.start() + 1} (U+{ord(bad[0]):04X}) is not text. Remove it.")
        return raw

    def _typed(self, text: str) -> str:
        return self._read(text.replace("\r\n", "\n"))


def storable(text: str) -> str:
    """With a stand-in for each character that a `Text` would refuse."""
    return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)


@dataclass(frozen=True)
class Names(Text):
    """Any number of names. People part them with commas, and they are stored with a bar between."""

    most: int = field(default=5 * limits.NAME, kw_only=True)

    @staticmethod
    def values(text: str) -> list[str]:
        names = (" ".join(name.split()) for name in _BETWEEN_NAMES.split(text))
        return list(dict.fromkeys(name for name in names if name))

    def _read(self, raw: object) -> str:
        return super()._read("|".join(self.values(raw)) if isinstance(raw, str) else raw)

    def show(self, value: Any) -> str:
        return value.replace("|", ", ") if value else ""


@dataclass(frozen=True)
class Choice(Field):
    #: Each choice's key and label.
    choices: Mapping[str, str] = field(kw_only=True)
    #: The keys of those that are no longer offered. Whatever has one keeps it.
    retired: frozenset[str] = field(default=frozenset(), kw_only=True)
    type = "choice"

    def _read(self, raw: object) -> Any:
        if not isinstance(raw, str) or raw not in self.choices:
            raise unknown("choice", raw, self.choices)
        return raw

    def show(self, value: Any) -> str:
        return self.blank if value is None else self.choices.get(value, str(value))

    def describe(self) -> dict[str, object]:
        return {**super().describe(), "choices": list(self.choices)}


@dataclass(frozen=True)
class Choices(Choice):
    """Any number of the choices. A form sends them one to a line."""

    default: Any = ()
    type = "choices"

    def _read(self, raw: object) -> tuple[str, ...]:
        if not isinstance(raw, list | tuple):
            raise Refusal(f"must be a list, not {quoted(raw)}.")
        return tuple(dict.fromkeys(Choice._read(self, each) for each in raw))

    def _typed(self, text: str) -> tuple[str, ...]:
        return self._read([line for line in text.split("\n") if line])

    def write(self, value: Any) -> object:
        return list(value)

    def show(self, value: Any) -> str:
        return ", ".join(self.choices.get(each, each) for each in value) or "any"


@dataclass(frozen=True)
class Joint(Choice):
    """One control that sets several options at once, such as a speed's two moves. It is not stored."""

    #: The options that each choice stands for.
    sets: Mapping[str, Values] = field(kw_only=True)

    def chosen(self, options: Values) -> str | None:
        matches = (key for key, values in self.sets.items() if all(options[k] == v for k, v in values.items()))
        return next(matches, None)


NAME = Text("name", "Name")
NOTES = Text("notes", "Notes", most=limits.NOTE)
COUNT = Count("count", "Count", 1, least=1)


def by_key(fields: Iterable[Field]) -> dict[str, Field]:
    return {each.key: each for each in fields}


def defaults(fields: Mapping[str, Field]) -> dict[str, Any]:
    return {key: each.default for key, each in fields.items()}


def read_object(raw: object, known: Iterable[str], required: Iterable[str] = (), what: str = "key") -> dict[str, Any]:
    """A JSON object with no key that would be passed over in silence."""
    if not isinstance(raw, dict):
        raise Refusal(f"must be an object, not {quoted(raw)}.")
    for key in required:
        if key not in raw:
            raise Refusal(f'"{key}" is missing.')
    for key in raw:
        if key not in known:
            raise unknown(what, key, known)
    return raw


def read_list(raw: object) -> list[Any]:
    if not isinstance(raw, list):
        raise Refusal(f"must be a list, not {quoted(raw)}.")
    return raw


def read_key(raw: Values, declared: Field) -> Any:
    """One field of a JSON object, or its default."""
    if declared.key not in raw:
        return declared.default
    # Not `with at(…)`: this runs for every value of every file, and a `try` costs nothing.
    try:
        return declared.read(raw[declared.key])
    except Refusal as refusal:
        raise refusal.under(declared.key) from None


def read_values(raw: object, fields: Mapping[str, Field], what: str) -> dict[str, Any]:
    """The values that a JSON object gives, with no defaults added."""
    given = read_object(raw, fields, what=what)
    return {key: read_key(given, fields[key]) for key in given}


def write_values(values: Values, fields: Mapping[str, Field]) -> dict[str, object]:
    return {key: fields[key].write(value) if key in fields else value for key, value in values.items()}


def is_taken(value: object) -> bool:
    """Whether an option's value asks for anything."""
    return value not in (None, 0, "none")
