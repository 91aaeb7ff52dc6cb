"""Fields for numbers that must fit a spreadsheet cell exactly."""

import re
from dataclasses import dataclass
from typing import Any

from .. import numbers
from ..fields import Amount, Text
from ..refusal import Refusal, quoted

#: The most columns that a table of thresholds may have.
BANDS = 20


@dataclass(frozen=True)
class Measure(Amount):
    """A number with two decimal places at most."""

    def _bounded(self, number: numbers.Exact) -> numbers.Exact:
        if 100 % number.denominator:
            raise Refusal("has more than two decimal places. Round it.")
        return super()._bounded(number)

    def write(self, value: Any) -> object:
        return value if value is None or isinstance(value, int) else numbers.shown(value)


@dataclass(frozen=True)
class Series(Text):
    """One row of a table, kept as text such as "0, 20, 30" so that any form can edit it."""

    default: Any = None
    #: The row of thresholds, which starts at 0 and rises. The other rows hold whole ratings.
    rising: bool = False

    def _read(self, raw: object) -> str:
        values = self.values(super()._read(raw))
        if not 0 < len(values) <= BANDS:
            raise Refusal(f"must have from 1 to {BANDS} numbers, with commas between them.")
        for index in range(len(values)):
            self.check(values, index)
        return ", ".join(map(numbers.shown, values))

    def check(self, values: tuple[numbers.Exact, ...], index: int) -> None:
        value = values[index]
        if 100 % value.denominator or value > 1000:
            raise Refusal(f"has {numbers.shown(value)}; use numbers up to 1,000 with two decimal places at most.")
        if not self.rising and value.denominator != 1:
            raise Refusal(f"must hold whole numbers, not {numbers.shown(value)}.")
        if self.rising and (value <= values[index - 1] if index else value):
            raise Refusal(f"must start at 0 and rise, but has {numbers.shown(value)} in place {index + 1}.")

    @staticmethod
    def values(text: str) -> tuple[numbers.Exact, ...]:
        found = []
        for word in re.findall(r"[^\s,;]+", text):
            if (number := numbers.parse(word)) is None:
                raise Refusal(f"must be numbers with commas between them, but has {quoted(word)}.")
            found.append(number)
        return tuple(found)
