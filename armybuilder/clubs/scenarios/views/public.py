"""The page of a club's scenario, and that of an event's own copy."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.cache import never_cache

from armybuilder.accounts import guests
from armybuilder.clubs import access
from armybuilder.clubs.events import scenarios as playable
from armybuilder.clubs.events.terms import Terms
from armybuilder.clubs.events.views.entry import start_list
from armybuilder.clubs.models import Event, Holder
from armybuilder.clubs.pages import form_page, show
from armybuilder.clubs.publishing.views.public import public, qr_image
from armybuilder.scenarios import page
from armybuilder.scenarios.published import Published

from .. import versions


@never_cache
@form_page
def scenario_page(request: HttpRequest, key: str) -> HttpResponse:
    """A draft is previewed here, by its club's organisers alone."""
    row = get_object_or_404(access.SCENARIOS, key=key)
    organises = row.club.is_run_by(guests.visitor(request))
    if not row.published_at and not (organises and row.is_in_hand):
        raise Http404
    if row.withdrawn_at:
        gone = show(request, "scenarios/withdrawn", row=row, club=row.club)
        gone.status_code = 410
        return gone
    context = {"row": row, "club": row.club, "organises": organises}
    if row.is_in_hand:
        context |= {"faults": versions.faults(row), "seen": versions.digest(row)}
    elif row.number > 1 or not row.latest:
        context["versions"] = list(row.versions.defer("document"))
    published = Published(row.scenario, row.revision, row.get_absolute_url())
    with timezone.override(row.club.zone):
        return page.respond(request, published, "clubs/scenarios/scenario.html", context)


@public
def qr_code(request: HttpRequest, key: str) -> HttpResponse:
    row = get_object_or_404(access.SCENARIOS.exclude(published_at=None), key=key, withdrawn_at=None)
    return qr_image(request, row.get_absolute_url())


@never_cache
@form_page
def of_event(request: HttpRequest, key: str) -> HttpResponse:
    event = get_object_or_404(access.EVENTS, key=key)
    published = playable.as_played(event)
    if published is None:
        raise Http404
    if holder := _building_own_side(request, event):
        return start_list(holder)
    return page.respond(request, published, "clubs/scenarios/of_event.html", {"event": event})


def _building_own_side(request: HttpRequest, event: Event) -> Holder | None:
    """A player who builds their own side here is building for their entry."""
    if "build" not in request.POST:
        return None
    for holder in Holder.objects.filter(user=request.user.pk or 0, entrant__event=event, entrant__left=""):
        entrant = holder.entrant
        if not entrant.closed and Terms(event, entrant.side).role.key == request.POST["build"]:
            return holder
    return None
