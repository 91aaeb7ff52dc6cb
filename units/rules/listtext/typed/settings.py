"""The settings that a text gives: on lines such as "Year: 1944", and as the size in its title."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ...catalogue import Catalogue
from ...fields import Amount, Choice, Choices, Field
from ...finding.spelling import words_of
from ...refusal import Refusal, unknown
from .lines import Line

_LABELLED = re.compile(r"([^\W\d][^:=\t]{0,40})[:=]\s*(\S.{0,200})")
_LIMIT_WORDS = frozenset({"limit", "budget", "size", "max", "maximum"})
_SHORT_FOR = {"pt": "point", "pts": "point", "cr": "cred", "credit": "cred", "aus": "au"}
#: All that may be one amount, so that no part of "524/1000" or "1 500" is taken for the whole.
_AMOUNT = re.compile(
    r"(?P<number>(?:-(?=\d)|\b\d{1,2} (?=\d{3}\b))?\d++(?:(?:[.,]| ?/ ?|-| (?:to|or|of) )\d++)*+)"
    r"[ -]?(?P<words>[^\W\d]*(?: units?\b)?)",
    re.IGNORECASE,
)
_PLAIN_NUMBER = re.compile(r"\d+(?:\.\d{1,2})?|\d{1,3}(?:,\d{3})+")
_NEXT_CHOICE = re.compile(r"[,;/+&]|\band\b", re.IGNORECASE)


class Settings:
    def __init__(self, catalogue: Catalogue) -> None:
        game = catalogue.game
        fields = {field.key: field for field in game.settings(catalogue)}
        self.values: dict[str, Any] = {}
        self.remarks: list[str] = []
        self._by_label = {_words(name): field for field in fields.values() for name in (field.key, field.label)}
        #: The setting that limits each total, by the words for that total.
        self._limits: dict[tuple[str, ...], Field] = {}
        for total in sorted(game.totals, key=lambda total: not total.priced):
            if field := fields.get(total.key) or fields.get(f"max_{total.key}"):
                self._limits |= {_words(name): field for name in (total.label, total.unit)}

    def take_line(self, line: Line, *, heads_the_units: bool) -> None:
        """Passes the line over if it gives a setting. Anywhere but above the units, "Points: 524" may be their sum."""
        labelled = _LABELLED.fullmatch(line.text)
        label = _words(labelled[1]) if labelled else ()
        field = self._by_label.get(label) or self._limit_called(label)
        if not labelled or not field:
            return
        if label in self._limits and not heads_the_units:
            line.taken_as = "total"
            self._leave(line, f"is taken as a total. To set the limit, write “{field.label} limit: {labelled[2]}”")
            return
        try:
            value = self._value(field, labelled[2])
        except Refusal as refusal:
            line.fault = f"{field.label}: {refusal.cause}"
            return
        if self.values.get(field.key, value) != value:
            line.fault = f"{field.label} is given twice. The first is used."
            return
        line.taken_as = "setting"
        self._set(line, field, value)

    def take_size(self, line: Line) -> None:
        """From a title that has a price in it. A line such as "Points: 500" comes before it."""
        sizes: defaultdict[str, list[str]] = defaultdict(list)
        fields = {field.key: field for field in self._limits.values()}
        for amount in _AMOUNT.finditer(line.text):
            if field := self._limits.get(_words(amount["words"])):
                sizes[field.key].append(amount["number"])
        if not sizes:
            self.leave_size(line)
        for key, numbers in sizes.items():
            try:
                value = self._value(fields[key], " or ".join(dict.fromkeys(numbers)))
            except Refusal:
                self.leave_size(line)
            else:
                self._set(line, fields[key], value)

    def leave_size(self, line: Line) -> None:
        self._leave(line, "may give the list's size, but not beyond doubt")

    def _leave(self, line: Line, why: str) -> None:
        if not any(field.key in self.values for field in self._limits.values()):
            self.remarks.append(f"Line {line.number} {why}. The limit stays at its default.")

    def _set(self, line: Line, field: Field, value: Any) -> None:
        if field.key not in self.values:
            self.values[field.key] = value
            self.remarks.append(f"Line {line.number} is taken as a setting. {field.label}: {field.show(value)}.")

    def _limit_called(self, label: Iterable[str]) -> Field | None:
        """As "Points limit" is. "Budget" alone means the first total that units are priced in."""
        rest = tuple(word for word in label if word not in _LIMIT_WORDS)
        if label and not rest:
            return next(iter(self._limits.values()), None)
        return self._limits.get(rest)

    def _value(self, field: Field, text: str) -> Any:
        text = text.strip(" .~")
        if field.blank and _words(text) == _words(field.blank):
            return None
        if isinstance(field, Choices):
            return field.read([_choice(field, each) for each in _NEXT_CHOICE.split(text) if each.strip()])
        if isinstance(field, Choice):
            return _choice(field, text)
        if not isinstance(field, Amount):
            return field.typed(text)
        amount = _AMOUNT.fullmatch(text)
        is_in_its_unit = amount and (not amount["words"] or self._limits.get(_words(amount["words"])) is field)
        if not amount or not is_in_its_unit or not _PLAIN_NUMBER.fullmatch(amount["number"]):
            raise Refusal("must be one plain number.")
        return field.typed(amount["number"].replace(",", ""))


def _words(text: str) -> tuple[str, ...]:
    return tuple(_SHORT_FOR.get(word, word) for word in words_of(text))


def _choice(field: Choice, text: str) -> str:
    for key, label in field.choices.items():
        if _words(text) in (_words(key), _words(label)):
            return key
    raise unknown("choice", text.strip(), field.choices)
