"""The roster sheet."""

from collections import defaultdict
from dataclasses import dataclass

from units.rules.card import Trait
from units.rules.report import Report

from .printed_units import PrintedUnit, units_of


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


def roster(report: Report) -> Roster:
    units = units_of(report)
    shared = _shared_rules(units)
    rows = []
    for unit in units:
        rules = _rules(unit)
        own = [trait for trait in rules if trait.name not in shared]
        shared_names = [trait.name for trait in rules if trait.name in shared]
        rows.append(Row(unit, own, shared_names))
    return Roster(rows, [shared[name] for name in sorted(shared)])


def _shared_rules(units: list[PrintedUnit]) -> dict[str, Trait]:
    """A rule goes to the foot if several units have it, and its name means the same for all of them."""
    uses = defaultdict(list)
    for unit in units:
        for trait in _rules(unit):
            uses[trait.name].append(trait)
    shared = {}
    for name, traits in uses.items():
        all_alike = len(set(traits)) == 1
        if len(traits) > 1 and all_alike:
            shared[name] = traits[0]
    return shared


def _rules(unit: PrintedUnit) -> tuple[Trait, ...]:
    """The catalogue's note counts as one, so that it too is printed once."""
    item = unit.line.piece.item
    traits = unit.card.traits
    if item.note:
        return (*traits, Trait(item.name, item.note))
    return traits
