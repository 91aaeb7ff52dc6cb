"""A battle's own frozen copy of a list."""

from dataclasses import dataclass, replace

from armybuilder.lists import freezing
from armybuilder.lists.models import FrozenList
from armybuilder.lists.scenarios import Assignment
from armybuilder.lists.sources import Source
from units.models import CatalogueRevision
from units.rules.evaluation import evaluate
from units.rules.report import Report
from units.rules.tree import Entry


@dataclass(frozen=True)
class ReadyForce:
    """A force that is open to all and is nobody's list, such as a scenario's complete side."""

    report: Report
    revision: CatalogueRevision
    assignment: Assignment | None = None


Playable = Source | ReadyForce


def without_notes(source: Playable) -> FrozenList:
    """The opponent gets the copy, and notes may hold the plan."""
    report = source.report
    army = replace(report.army, notes="", units=_unannotated(report.army.units))
    return freezing.freeze(evaluate(army, report.catalogue), source.revision)


def _unannotated(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    return tuple(replace(entry, notes="", children=_unannotated(entry.children)) for entry in entries)


def untitled(frozen: FrozenList) -> FrozenList:
    """For the side of a player who has gone, since a list's title often names its player."""
    report = freezing.priced_today(frozen)
    return freezing.freeze(evaluate(replace(report.army, name=""), report.catalogue), frozen.revision)
