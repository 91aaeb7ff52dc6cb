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
    """A rule goes to the foot if several units have it, and its name means the same for all of them."""
    units = units_of(report)
    uses = defaultdict(list)
    for unit in units:
        for trait in _rules(unit):
            uses[trait.name].append(trait)
    shared = {name: found[0] for name, found in uses.items() if len(found) > 1 and len(set(found)) == 1}
    rows = [
        Row(
            unit,
            [trait for trait in _rules(unit) if trait.name not in shared],
            [trait.name for trait in _rules(unit) if trait.name in shared],
        )
        for unit in units
    ]
    return Roster(rows, [shared[name] for name in sorted(shared)])


def _rules(unit: PrintedUnit) -> tuple[Trait, ...]:
    """The catalogue's note counts as one, so that it too is printed once."""
    item, traits = unit.line.piece.item, unit.line.card.traits
    return (*traits, Trait(item.name, item.note)) if item.note else traits
