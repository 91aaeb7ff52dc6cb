"""What an attack comes to, with its working."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ..numbers import Exact, figure, rounded

OURS = "Our ruling"
_MOST_BARS = 14
_LEAST_SHOWN = Fraction(1, 10_000)


class Cannot(Exception):
    """The request is sound, but the rules do not allow the attack."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule


class Step(NamedTuple):
    text: str
    rule: str = ""


def percent(chance: Exact) -> str:
    """As the API words it: to one place, but a possible thing never looks impossible, nor a likely one certain."""
    text = rounded(chance * 100, 1).removesuffix(".0")
    if text == "0" and chance:
        return "under 0.1%"
    return "over 99.9%" if text == "100" and chance != 1 else f"{text}%"


def percent_figure(chance: Exact) -> str:
    """As a page shows it: 50%, 33 1/3% or 44.44%."""
    if 0 < chance < _LEAST_SHOWN:
        return "under 0.01%"
    if 0 < 1 - chance < _LEAST_SHOWN:
        return "over 99.99%"
    return f"{figure(chance * 100)}%"


def _fraction(number: Exact) -> str:
    """The exact value where it is short enough to read, and tells more than the decimal."""
    return str(number) if 1 < number.denominator < 10**7 else ""


class Chance(NamedTuple):
    label: str
    chance: Exact

    @property
    def percent(self) -> str:
        return percent_figure(self.chance)

    @property
    def fraction(self) -> str:
        return _fraction(self.chance)

    @property
    def width(self) -> str:
        """Of its bar, in hundredths."""
        return rounded(self.chance * 100)


class Mean(NamedTuple):
    label: str
    value: Exact

    @property
    def decimal(self) -> str:
        return figure(self.value)

    @property
    def fraction(self) -> str:
        return _fraction(self.value)


class Roll(NamedTuple):
    """What a player needs at the table."""

    #: The dice, or the column of a table: "4 dice", "1:1".
    what: str
    #: How to read them.
    results: str


@dataclass(frozen=True)
class Odds:
    #: By the contract's keys. None if the attack cannot be made.
    outcomes: Mapping[str, Exact] | None
    #: Every way that it can end. They sum to 1.
    chances: tuple[Chance, ...] = ()
    working: tuple[Step, ...] = ()
    mean: Mean | None = None
    #: A better way to use the same attackers, and its outcomes.
    advice: str = ""
    advised: Mapping[str, Exact] = field(default_factory=dict)
    reason: Step | None = None
    #: The advice, with its chances as a page shows them.
    advice_text: str = ""
    #: Averages that follow from `mean`, and have no chances of their own.
    more_means: tuple[Mean, ...] = ()
    #: In a few words beside the headlines, what they take for granted. The working says it in full.
    proviso: str = ""
    #: None if nothing is rolled.
    roll: Roll | None = None

    @property
    def headlines(self) -> list[tuple[str, str]]:
        """The few figures that are the answer, each with its label."""
        if not self.mean:
            return [(each.label, each.percent) for each in self.chances]
        headlines = [(each.label, each.decimal) for each in (self.mean, *self.more_means)]
        if self.outcomes and "destroyed" in self.outcomes:
            headlines.append(("Destroyed", percent_figure(self.outcomes["destroyed"])))
        return headlines

    @property
    def gist(self) -> str:
        """The answer in a line."""
        if self.reason:
            return self.reason.text
        return " · ".join(f"{label} {text}" for label, text in self.headlines)

    def as_json(self) -> dict[str, object]:
        raw: dict[str, object] = {
            "outcomes": None if self.outcomes is None else _exact(self.outcomes),
            "chances": [{"label": each.label, "chance": str(each.chance)} for each in self.chances],
            "working": [step._asdict() for step in self.working],
        }
        if self.reason:
            raw |= {"reason": self.reason.text, "rule": self.reason.rule}
        if self.advice:
            raw |= {"advice": self.advice, "split_outcomes": _exact(self.advised)}
        return raw


def _exact(values: Mapping[str, Exact]) -> dict[str, str]:
    return {key: str(value) for key, value in values.items()}


def spread(ways: Sequence[int], total: int, one: str) -> tuple[Chance, ...]:
    """Bars for a count of something, from the ways in `total` of getting 0, 1, 2 and so on.

    Where there would be too many to read, neighbours share a bar and the thin ends are gathered up.
    """
    possible = [number for number, each in enumerate(ways) if each]
    if not possible:
        return ()
    first, last = possible[0], possible[-1]
    starts: Sequence[int] = possible
    if len(possible) > _MOST_BARS:
        peak = max(ways)
        likely = [number for number in possible if ways[number] * 200 >= peak]
        width = -(-(likely[-1] - likely[0] + 1) // _MOST_BARS)
        starts = [first, *range(likely[0] + width, likely[-1] + 1, width)]
        ends = [*starts[1:], last + 1]
    else:
        ends = [number + 1 for number in possible]
    return tuple(
        Chance(_span(start, end - 1, one), Fraction(sum(ways[start:end]), total))
        for start, end in zip(starts, ends, strict=True)
    )


def _span(least: int, most: int, one: str) -> str:
    if least != most:
        return f"{least} to {most} {one}s"
    return f"{least or 'No'} {one}{'s' * (least != 1)}"
