"""The scenarios that a club can play, and an event made from one."""

from dataclasses import dataclass, replace

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from armybuilder.lists.scenarios import Assignment, LinkedScenario
from armybuilder.scenarios.published import Published
from units import catalogues
from units.models import CatalogueRevision
from units.rules import fields, registry, scenarios
from units.rules.game import Game
from units.rules.scenarios import Scenario

from ..models import Club, ClubScenario, Entrant, Event, Side
from .terms import Terms


@dataclass(frozen=True)
class Offer:
    """A scenario in a list to choose from."""

    #: What `chosen` finds it by.
    address: str
    name: str


@dataclass(frozen=True)
class Offers:
    heading: str
    offers: list[Offer]


@dataclass(frozen=True)
class Chosen:
    scenario: Scenario
    revision: CatalogueRevision
    is_shipped: bool


def standing(club: Club) -> QuerySet[ClubScenario]:
    """The latest version of each of the club's own that is not withdrawn, newest first."""
    published = club.scenarios.filter(latest=True, withdrawn_at=None)
    return published.select_related("revision").defer("document").order_by("-published_at")


def shipped_address(game: Game, scenario: Scenario) -> str:
    return f"{game.key}:{scenario.key}"


def on_offer(club: Club) -> list[Offers]:
    """The club's own, then each game's."""
    groups = [Offers(club.name, [Offer(row.key, row.name) for row in standing(club)])]
    for game in registry.games().values():
        groups.append(Offers(game.name, [Offer(shipped_address(game, each), each.name) for each in game.scenarios]))
    return [group for group in groups if group.offers]


def chosen(club: Club, address: str) -> Chosen:
    """A shipped scenario, or any version of the club's own that can be read."""
    ruleset, _, key = address.partition(":")
    if ruleset not in registry.games():
        row = get_object_or_404(club.scenarios.exclude(published_at=None), key=address, withdrawn_at=None)
        return Chosen(row.scenario, row.revision, is_shipped=False)
    if scenario := registry.game(ruleset).scenario(key):
        return Chosen(scenario, catalogues.built_in_revision(ruleset), is_shipped=True)
    raise Http404


def event_for(club: Club, start: Chosen) -> tuple[Event, list[Terms]]:
    """An unsaved event with its own copy of the scenario, and its sides."""
    event = Event(
        club=club,
        name=start.scenario.name,
        revision=start.revision,
        time_zone=club.time_zone,
        scenario_document=scenarios.write(start.scenario),
    )
    declared = catalogues.load(start.revision).settings
    terms = []
    for role in start.scenario.sides:
        side = Side(name=role.name, role=role.key, settings=fields.write_values(role.settings, declared))
        terms.append(Terms(event, side))
    return event, terms


def as_played(event: Event) -> Published | None:
    """The event's scenario, with the sides and limits that the event has now."""
    if event.scenario is None:
        return None
    scenario = replace(event.scenario, sides=tuple(Terms(event, side).role for side in event.sides.all()))
    return Published(scenario, event.revision, _page_of(event))


def linked(event: Event) -> LinkedScenario | None:
    """As a battle at the event remembers it."""
    return LinkedScenario(event.scenario, _page_of(event)) if event.scenario else None


def assignment_of(entrant: Entrant) -> Assignment | None:
    """As a list for the entry remembers it, so that playing that list plays the scenario."""
    published = as_played(entrant.event)
    if published is None:
        return None
    return Assignment(published.linked, Terms(entrant.event, entrant.side).role)


def _page_of(event: Event) -> str:
    return reverse("clubs:event-scenario", args=[event.key])
