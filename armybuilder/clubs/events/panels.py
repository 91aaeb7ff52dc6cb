"""What events add to a player's own pages."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import QuerySet
from django.http import HttpRequest

from armybuilder.accounts import guests
from armybuilder.lists.drafts import Draft
from armybuilder.web.registry import Panel
from units.rules.problems import Problem, Remedy, warning

from .. import access
from ..models import Holder
from . import fixed_units
from .progress import Progress

_MOST_LISTED = 20


def in_the_builder(draft: Draft) -> Iterator[Panel]:
    """The entries that a list is being built for."""
    if building_for := _building_for(draft):
        context = {"draft": draft, "building_for": building_for}
        yield Panel("clubs/events/_builder.html", context, "clubs/events/_builder_answer.html")


def my_entries(request: HttpRequest) -> Iterator[Panel]:
    if user := guests.visitor(request):
        latest_first = access.ENTRANTS.filter(holders__user=user).order_by("-event__starts_at")
        yield Panel("clubs/events/_my_entries.html", {"entrants": list(latest_first[:_MOST_LISTED])})


def fixes_the_settings(draft: Draft) -> Iterator[bool]:
    yield _holders_building(draft).exists()


def off_the_limits(draft: Draft) -> Iterator[Problem]:
    """The builder's verdict goes by the list's own settings, so it is no guide once they are not the event's.

    Nor does it know of the side's fixed units.
    """
    for progress in _building_for(draft):
        is_open = not progress.entrant.closed
        if is_open and (problem := fixed_units.problem_of(progress.terms.role, draft.army, draft.catalogue)):
            yield problem
        # A list on other prices needs a copy, which the entry's page offers.
        if progress.entrant.closed or draft.revision != progress.terms.revision or progress.as_set:
            continue
        message = "These are not the event's limits, so it may refuse this list."
        remedy = Remedy("Use the event's limits", progress.terms.imposed)
        yield replace(warning("event-limits", message, rule="Scenario"), remedy=remedy)


def _building_for(draft: Draft) -> list[Progress]:
    holders = _holders_building(draft).select_related("entrant__event__revision", "entrant__side", "entrant__receipt")
    return [Progress(holder.entrant, draft) for holder in holders]


def _holders_building(draft: Draft) -> QuerySet[Holder]:
    return Holder.objects.filter(
        saved=draft.saved, user=draft.saved.owner_id, entrant__left="", entrant__event__cancelled=False
    )
