"""The organiser's board."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from armybuilder.clubs import access
from armybuilder.clubs.models import Event
from armybuilder.clubs.pages import form_page, key_in, show, unknown_action
from units.rules.refusal import Refusal

from .. import rulings, scheduling
from ..board import Board
from ..forms.entries import SignUpForm
from ..seal import Viewer
from .rulings import to_rulings


@access.runs_event
@form_page
def board_page(request: HttpRequest, event: Event) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            return _act(request, event)
        except Refusal as error:
            refusal = error
    board = Board(Viewer(access.account(request), event))
    only = request.GET.get("show", "")
    if only not in board.counts:
        only = ""
    rows = [row for row in board.seated if only in ("", row.entrant.state)]
    return show(request, "events/board", refusal, event=event, club=event.club, board=board, rows=rows, only=only)


def _act(request: HttpRequest, event: Event) -> HttpResponse:
    match key_in(request, "do").split(":"):
        case ["approve", key, seen]:
            entrant = get_object_or_404(event.entrants, key=key)
            rulings.approve(entrant, seen, by=access.account(request), seen_decision=request.POST.get("decision"))
            return redirect(f"{request.get_full_path()}#e-{entrant.key}")
        case ["walk-in"]:
            given = SignUpForm(request.POST).values()
            entrant = rulings.walk_in(event, given["name"], given["side"])
            messages.success(request, f"{entrant} has a place. Submit a list for them, or show them their link.")
            return to_rulings(request, entrant, with_link=True)
        case ["reveal"]:
            rulings.reveal(event)
            messages.success(request, "The lists are revealed on the event's page.")
        case ["blind"]:
            event.blind.add(access.account(request))
        case ["delete"]:
            scheduling.delete(event)
            messages.success(request, f"{event} is deleted.")
            return redirect(event.club)
        case _:
            raise unknown_action()
    return redirect(request.path)
