"""Holding a list to the fixed units of its side."""

from collections.abc import Sequence
from dataclasses import replace

from armybuilder.lists.builder.scenario import ADDS_TO_FIXED_FORCE, LACKS_FIXED_UNITS
from units.rules import edits
from units.rules.catalogue import Catalogue
from units.rules.problems import Problem, Remedy, error
from units.rules.refusal import Refusal
from units.rules.scenarios import ScenarioSide, lacking
from units.rules.tree import ArmyList, Entry, walk

_MOST_NAMED = 12


class NotAsFixed(Refusal):
    """The list lacks its side's fixed units, or adds to a force that is complete."""


def problem_of(side: ScenarioSide, army: ArmyList, catalogue: Catalogue) -> Problem | None:
    if missing := lacking(side.fixed, army, catalogue):
        message = f"Missing {in_words(missing, catalogue)}, which the scenario fixes for {side.name}."
        if any(entry.options for entry in walk(missing)):
            message += " A unit counts only with the options that the scenario gives it."
        code = LACKS_FIXED_UNITS
    elif extra := _beyond_a_complete_force(side, army, catalogue):
        message = f"The scenario fixes the whole force of {side.name}. This list adds {in_words(extra, catalogue)}."
        code = ADDS_TO_FIXED_FORCE
    else:
        return None
    label = "Use the fixed force" if side.complete else "Add the fixed units"
    remedy = Remedy(label, lambda army: mended(side, army, catalogue))
    return error(code, message, rule="Scenario", remedy=remedy)


def mended(side: ScenarioSide, army: ArmyList, catalogue: Catalogue) -> ArmyList:
    missing = lacking(side.fixed, army, catalogue)
    if side.complete and (missing or _beyond_a_complete_force(side, army, catalogue)):
        return replace(army, units=tuple(entry.copy() for entry in side.fixed))
    for entry in missing:
        army = edits.place(army, catalogue, entry)
    return army


def in_words(entries: Sequence[Entry], catalogue: Catalogue) -> str:
    """As "2 × Truck (Infantry), Heavy Tank"."""
    words = []
    for entry in entries[:_MOST_NAMED]:
        name = name_of(entry, catalogue)
        if entry.count > 1:
            name = f"{entry.count} × {name}"
        if entry.children:
            name = f"{name} ({in_words(entry.children, catalogue)})"
        words.append(name)
    if len(entries) > _MOST_NAMED:
        words.append(f"and {len(entries) - _MOST_NAMED} more")
    return ", ".join(words)


def name_of(entry: Entry, catalogue: Catalogue) -> str:
    if entry.name:
        return entry.name
    item = catalogue.items.get(entry.unit)
    return item.name if item else entry.unit


def _beyond_a_complete_force(side: ScenarioSide, army: ArmyList, catalogue: Catalogue) -> Sequence[Entry]:
    if not side.complete:
        return ()
    return lacking(army.units, replace(army, units=side.fixed), catalogue)
