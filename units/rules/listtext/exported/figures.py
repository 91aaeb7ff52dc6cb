"""An export's prices and totals. They are only compared with the catalogue's, and never used."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ... import numbers
from ...catalogue import Catalogue
from ...evaluation import evaluate
from ...game import Game, Meter, Total
from ...numbers import Exact
from ...report import Line, Report
from ...tree import ArmyList

#: By total key, as written.
Written = Mapping[str, str]

_NUMBER = r"[0-9][0-9 ./,]{0,40}?"
_AMOUNT = re.compile(rf"(?P<number>{_NUMBER}) (?P<unit>\D+)")
_METER = re.compile(rf"(?P<label>\D.*?) (?P<value>{_NUMBER})(?: of (?P<limit>{_NUMBER})\+?)?")
_DECIMALS = re.compile(r"[0-9]*[.,]([0-9]{2,})")
#: A cell holds a number to about fifteen digits.
_CELL_ERROR = Fraction(1, 10**12)


@dataclass(frozen=True)
class WrittenMeter:
    label: str
    value: str
    limit: str | None


def meter_in(words: str) -> WrittenMeter | None:
    """From "Squads 6 of 20"."""
    found = _METER.fullmatch(words)
    return WrittenMeter(found["label"], found["value"], found["limit"]) if found else None


def known_meters(catalogue: Catalogue) -> dict[str, Meter]:
    """By label. Which of them a list shows may depend on its settings."""

    def of_each_preset() -> dict[str, Meter]:
        game = catalogue.game
        scenarios = [{}, *(preset.settings for preset in (*game.presets, *game.sides))]
        reports = (evaluate(ArmyList(game.key, settings=settings), catalogue) for settings in scenarios)
        return {meter.label: meter for report in reports for meter in report.meters}

    return catalogue.remembered("known meters", of_each_preset)


def amounts_in(price: str, game: Game) -> Written | None:
    """From "2 AU · 6 squads". None for words such as "priced below"."""
    if price == "Free":
        return {}
    keys = {unit: total.key for total in game.totals for unit in (total.unit, total.units)}
    written = {}
    for part in price.split(" · "):
        amount = _AMOUNT.fullmatch(part)
        if not amount or amount["unit"] not in keys:
            return None
        written[keys[amount["unit"]]] = amount["number"]
    return written


def agrees(written: str, exact: Exact) -> bool:
    """Whether a number could have been written so. Beside a limit, a figure may be rounded either way."""
    decimals = _DECIMALS.fullmatch(written)
    number = numbers.parse(written.replace(",", ".") if decimals else written)
    if number is None or decimals is None:
        return number == exact
    last_place = Fraction(1, 10 ** len(decimals[1]))
    if exact % last_place == 0 and last_place > _CELL_ERROR:
        return number == exact
    apart = abs(Fraction(number) - exact)
    return apart <= max(last_place * 3 / 2, exact * _CELL_ERROR)


def difference(written: Written, amounts: Mapping[str, Exact], totals: Iterable[Total]) -> str:
    """As "3 AU in the export, and 4 AU here", or "" if they agree."""
    differing = [total for total in totals if not agrees(written.get(total.key, "0"), amounts.get(total.key, 0))]
    if not differing:
        return ""
    there = " · ".join(_as_written(written.get(total.key, "0"), total) for total in differing)
    here = " · ".join(total.of(amounts.get(total.key, 0)) for total in differing)
    return f"{there} in the export, and {here} here"


def _as_written(written: str, total: Total) -> str:
    number = numbers.parse(written)
    return f"{written} {total.units or total.unit}" if number is None else total.of(number)


def called(line: Line) -> str:
    """It is the unit that has the price, whatever the player has named it."""
    piece = line.piece
    return f"{piece.name} ({piece.item.name})" if line.entry.name else piece.name


def other_shared_costs(written: Mapping[str, Written], report: Report, totals: Sequence[Total]) -> Iterator[str]:
    ours = {charge.label: charge.amounts for charge in report.shared_charges}
    for label, amounts in written.items():
        if differs := difference(amounts, ours.get(label, {}), totals):
            yield f"{label}: {differs}."
