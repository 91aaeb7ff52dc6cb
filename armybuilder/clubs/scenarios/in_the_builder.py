"""A list that is built from a club's scenario, or as the fixed units of one of its sides."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import urlsplit

from django.urls import Resolver404, resolve

from armybuilder.accounts.models import User
from armybuilder.lists import store
from armybuilder.lists.drafts import Draft
from armybuilder.lists.models import SavedList
from armybuilder.lists.pages import Opening
from armybuilder.lists.scenarios import Assignment, LinkedScenario
from armybuilder.web.registry import Panel
from units import catalogues
from units.rules import limits
from units.rules.refusal import Refusal
from units.rules.scenarios import ScenarioSide

from ..access import SCENARIOS
from ..models import ClubScenario
from . import versions
from .forms import as_fixed_units

#: Ends the scenario's address, as a list of fixed units remembers it.
_FIXED_UNITS = "#fixed-units"


def start_fixed_units(owner: User, row: ClubScenario, side: ScenarioSide) -> SavedList:
    """A list under the side's limits. It starts with the units that are fixed now, and is not held to them."""
    scenario = row.scenario
    army = side.opening(row.game, f"Fixed units of {scenario.title_of(side)}"[: limits.NAME])
    linked = LinkedScenario(scenario, row.get_absolute_url() + _FIXED_UNITS)
    return store.create(owner, army, row.revision, Assignment(linked, replace(side, fixed=(), complete=False)))


def take_fixed_units(row: ClubScenario, side_key: str, built: Draft) -> ScenarioSide:
    """Make a list's units a side's fixed ones. The caller has the draft `locked`."""
    scenario = row.scenario
    side = scenario.side(side_key)
    if side is None:
        raise Refusal("The draft no longer has that side. Choose this list as another side's fixed units.")
    if built.army.ruleset != row.revision.ruleset:
        raise Refusal(f"That list is not for {row.game.name}.")
    fixed = as_fixed_units(built.army.units, built.revision, catalogues.load(row.revision))
    sides = tuple(replace(side, fixed=fixed) if each.key == side_key else each for each in scenario.sides)
    versions.save_draft(row, replace(scenario, sides=sides), row.revision, row.note)
    return side


def on_opening(opening: Opening) -> Iterator[Panel]:
    """The way back to a draft, or word that the scenario has been corrected or withdrawn."""
    built = opening.draft
    assignment = built.assignment
    if assignment is None or (row := _row_at(assignment.linked.url)) is None:
        return
    if row.published_at is None:
        if row.is_in_hand and assignment.linked.url.endswith(_FIXED_UNITS):
            yield Panel("clubs/scenarios/_way_back.html", {"row": row, "side": assignment.side, "built": built})
    elif row.withdrawn_at:
        yield Panel("clubs/scenarios/_outdated.html", {"row": row})
    elif not row.latest:
        yield Panel("clubs/scenarios/_outdated.html", {"row": row, "newest": row.versions.defer("document").last()})


def _row_at(url: str) -> ClubScenario | None:
    """Any address but that of a club's scenario takes no query."""
    try:
        route = resolve(urlsplit(url).path)
    except Resolver404:
        return None
    if route.view_name != "clubs:scenario":
        return None
    return SCENARIOS.defer("document").filter(key=route.kwargs["key"]).first()
