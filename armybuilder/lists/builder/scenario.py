"""The builder's choice of scenario, and what it says of a list that does not fit the one chosen."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from units.rules import edits
from units.rules.catalogue import Catalogue
from units.rules.fields import Values
from units.rules.game import Game, Preset
from units.rules.problems import Problem, Remedy, warning
from units.rules.refusal import unknown
from units.rules.scenarios import lacking
from units.rules.tree import ArmyList, Entry

from .. import scenarios
from ..drafts import Draft

LACKS_FIXED_UNITS = "scenario-units"
ADDS_TO_FIXED_FORCE = "scenario-extras"
_RULE = "Scenario"
_MOST_UNITS_NAMED = 3


@dataclass(frozen=True)
class Choice:
    """A scenario's side, or else settings alone."""

    #: What the form sends.
    value: str
    label: str
    settings: Values
    side_key: str = ""


NO_SCENARIO = Choice("none", "No scenario", {})


def main_presets(game: Game) -> list[Preset]:
    """Those that replace one another. Any other can be had with each of them."""
    return [preset for preset in game.presets if preset.settings.keys() & game.presets[0].settings.keys()]


def choices(draft: Draft) -> list[Choice]:
    """The sides come first. One that has a preset's settings takes that preset's place, and is sent by its name."""
    game = draft.catalogue.game
    found = []
    if kept := scenarios.kept_side(draft.saved.kept_side):
        found.append(Choice(scenarios.KEPT, kept.title, kept.side.settings, scenarios.KEPT))
    for shipped in scenarios.shipped_sides(game):
        value = shipped.side.preset or shipped.title
        found.append(Choice(value, _shortened(shipped.title), shipped.side.settings, shipped.key_in(game)))
    taken = {choice.value for choice in found}
    for preset in main_presets(game):
        if preset.name not in taken:
            found.append(Choice(preset.name, _shortened(preset.name), preset.settings))
    return found


def _shortened(name: str) -> str:
    """The field's own label says that it is a scenario."""
    return re.sub(" scenario", "", name, flags=re.IGNORECASE)


def chosen(draft: Draft, value: str) -> Draft:
    """Only the settings change. The player is told of any fixed unit that is missing, and adds it if they wish."""
    offered = {choice.value: choice for choice in (*choices(draft), NO_SCENARIO)}
    if value not in offered:
        raise unknown("scenario", value, offered)
    choice = offered[value]
    army = draft.army if choice is NO_SCENARIO else edits.configure(_without_its_sides_limits(draft), choice.settings)
    return name_following(draft, replace(draft, army=army, side_key=choice.side_key, label=f"Chose {choice.label}"))


def _without_its_sides_limits(draft: Draft) -> ArmyList:
    """What the last side set is not carried into the next. What the player has typed is."""
    in_force = draft.force.settings
    if draft.assignment:
        given = draft.assignment.side.settings
    else:
        sides = (each.side for each in scenarios.shipped_sides(draft.catalogue.game))
        given = next((side.settings for side in sides if side.is_met_by(in_force)), {})
    own = {key: value for key, value in draft.army.settings.items() if (key, value) not in given.items()}
    return replace(draft.army, settings=own)


def name_following(before: Draft, after: Draft) -> Draft:
    """A list that is still named for its side is not left with the name of another."""
    if before.assignment is None or before.army.name != before.assignment.list_name:
        return after
    name = after.assignment.list_name if after.assignment else ""
    return replace(after, army=replace(after.army, name=name))


def problems(draft: Draft, *, settings_fixed: bool) -> Iterator[Problem]:
    """Warnings, for the builder alone: a list's verdict is the same with any scenario or none."""
    assignment = draft.assignment
    if assignment is None:
        return
    side, catalogue = assignment.side, draft.catalogue
    if missing := lacking(side.fixed, draft.army, catalogue):
        yield _missing_units(missing, catalogue)
    elif side.complete and (extra := lacking(draft.army.units, side.army(draft.army.ruleset), catalogue)):
        message = f"“{assignment.title}” has a fixed force, which does not include {_in_words(extra, catalogue)}."
        yield warning(ADDS_TO_FIXED_FORCE, message, rule=_RULE)
    if not settings_fixed and not side.is_met_by(draft.report.force.settings):
        remedy = Remedy("Use the scenario's limits", lambda army: edits.configure(army, side.settings))
        yield warning(
            "scenario-limits", f"These are not the limits of “{assignment.title}”.", rule=_RULE, remedy=remedy
        )


def _missing_units(missing: tuple[Entry, ...], catalogue: Catalogue) -> Problem:
    def with_them(army: ArmyList) -> ArmyList:
        for entry in missing:
            army = edits.place(army, catalogue, entry)
        return army

    names = _in_words(missing, catalogue)
    remedy = None
    if all(entry.unit in catalogue.units for entry in missing):
        remedy = Remedy(f"Add {names}" if len(missing) == 1 else "Add the missing units", with_them)
    message = f"Missing {names}, which the scenario requires."
    return warning(LACKS_FIXED_UNITS, message, rule=_RULE, remedy=remedy)


def _in_words(entries: Iterable[Entry], catalogue: Catalogue) -> str:
    names = []
    for entry in entries:
        item = catalogue.units.get(entry.unit)
        name = item.name if item else entry.unit
        if entry.options:
            name += " (with its options)"
        names.append(name if entry.count == 1 else f"{entry.count} × {name}")
    if len(names) > _MOST_UNITS_NAMED:
        return f"{', '.join(names[:_MOST_UNITS_NAMED])} and {len(names) - _MOST_UNITS_NAMED} more"
    return ", ".join(names)
