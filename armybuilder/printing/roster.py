"""The roster sheet."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from units.rules.card import Trait
from units.rules.report import Report

from .printed_units import PrintedUnit, units_of
from .settings import beyond_the_meters


@dataclass(frozen=True)
class Row:
    unit: PrintedUnit
    #: Printed in full beside the unit.
    own: list[Trait]
    #: The names of its rules that are printed once, at the foot.
    shared: list[str]


@dataclass(frozen=True)
class Roster:
    rows: list[Row]
    rules: list[Trait]
    #: Each label and value.
    settings: list[tuple[str, str]]


def roster(report: Report) -> Roster:
    units = units_of(report)
    shared = _shared_rules(units)
    rows = []
    for unit in units:
        rules = _rules(unit)
        own = [trait for trait in rules if trait not in shared]
        shared_names = [shared[trait].name for trait in rules if trait in shared]
        rows.append(Row(unit, own, shared_names))
    at_the_foot = sorted(shared.values(), key=lambda trait: trait.name)
    return Roster(rows, at_the_foot, beyond_the_meters(report))


def _shared_rules(units: list[PrintedUnit]) -> dict[Trait, Trait]:
    """Each rule that several units have, and how the foot gives it. Those that have one name are numbered."""
    uses = Counter(trait for unit in units for trait in _rules(unit))
    by_name = defaultdict(list)
    for trait, number in uses.items():
        if number > 1:
            by_name[trait.name].append(trait)
    shared = {}
    for name, namesakes in by_name.items():
        for number, trait in enumerate(namesakes, 1):
            shared[trait] = replace(trait, name=f"{name} ({number})") if len(namesakes) > 1 else trait
    return shared


def _rules(unit: PrintedUnit) -> tuple[Trait, ...]:
    """The catalogue's note counts as one, so that it too is printed once."""
    item = unit.line.piece.item
    traits = unit.card.traits
    if item.note:
        return (*traits, Trait(item.name, item.note))
    return traits
