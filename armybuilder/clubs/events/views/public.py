"""An event's public page, and its calendar file."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.accounts import guests
from armybuilder.clubs import access
from armybuilder.clubs.models import Event
from armybuilder.clubs.pages import form_page, show
from armybuilder.web.downloads import download
from armybuilder.web.links import to_pass_on
from units.rules.refusal import Refusal

from .. import entries, ics
from ..board import Board
from ..forms.entries import SignUpForm
from ..pages import EVENT_PANELS, EventPage, drawn
from ..seal import Viewer
from ..terms import prices_of


@never_cache
@form_page
def event_page(request: HttpRequest, key: str) -> HttpResponse:
    event = get_object_or_404(access.EVENTS, key=key)
    refusal = None
    if request.method == "POST":
        try:
            given = SignUpForm(request.POST).values()
            entrant = entries.sign_up(event, guests.owner(request), given["name"], given["side"])
        except Refusal as error:
            refusal = error
        else:
            if not entrant.left:
                messages.success(request, f"You have a place, {entrant}.")
            return redirect(entrant)
    board = Board(Viewer(guests.visitor(request), event))
    catalogue = access.CATALOGUES.defer("items").filter(club=event.club, catalogue=event.revision.catalogue_id).first()
    return show(
        request,
        "events/event",
        refusal,
        event=event,
        club=event.club,
        board=board,
        panels=drawn(EVENT_PANELS, EventPage(request, board.viewer)),
        catalogue=catalogue,
        prices=prices_of(event.revision),
        description=_description(event),
    )


def _description(event: Event) -> str:
    """For a chat app's preview of the link."""
    lists = f"{event.lists_name} {'closed' if event.revealed else 'due'}"
    described = f"{event.game.name}, {event.when(event.starts_at)}. {lists} {event.when(event.due())}."
    return f"Cancelled. {described}" if event.cancelled else described


@never_cache
@require_safe
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    event = get_object_or_404(access.EVENTS, key=key)
    data = ics.calendar(event, to_pass_on(event.get_absolute_url(), request))
    return download(data, event.name, "ics", "text/calendar; charset=utf-8")
