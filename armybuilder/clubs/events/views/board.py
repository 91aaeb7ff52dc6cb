"""The organiser's board."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize

from armybuilder.clubs import access
from armybuilder.clubs.models import Entrant, Event
from armybuilder.clubs.pages import form_page, key_in, show, unknown_action
from armybuilder.web.faults import refuse
from armybuilder.web.htmx import is_htmx
from units.rules import names
from units.rules.refusal import Refusal

from .. import rulings, scheduling
from ..board import MEANINGS, Board
from ..forms.entries import SignUpForm
from ..pages import BOARD_PANELS, EventPage, drawn
from ..seal import Viewer
from .rulings import to_rulings

_MOST_NAMED = 5
#: A board with more players than this has a search box.
_FEW_PLAYERS = 12


@access.runs_event
@form_page
def board_page(request: HttpRequest, event: Event) -> HttpResponse:
    """`show` names a state and `q` a player to find. `open` names the item of the menu whose form is shown."""
    refusal = None
    if request.method == "POST":
        try:
            return _act(request, event)
        except Refusal as error:
            if is_htmx(request):
                return refuse(request, str(error))
            refusal = error
    opened = request.POST.get("do") or request.GET.get("open", "")
    context = _context(request, event)
    panels = drawn(BOARD_PANELS, EventPage(request, context["board"].viewer))
    return show(request, "events/board", refusal, opened=opened, panels=panels, **context)


def _context(request: HttpRequest, event: Event) -> dict[str, Any]:
    board = Board(Viewer(access.account(request), event))
    only = request.GET.get("show", "")
    if only not in board.counts:
        only = ""
    query = request.GET.get("q", "")[:100]
    rows = [row for row in board.seated if only in ("", row.entrant.state) and _is_found(row.entrant.name, query)]
    absent = board.absent if only in ("", Entrant.State.MISSING) else []
    return {
        "event": event,
        "club": event.club,
        "board": board,
        "only": only,
        "everyone": sum(board.counts.values()),
        "query": query,
        "searchable": query or len(board.seated) > _FEW_PLAYERS,
        "rows": rows,
        "absent": [name for name in absent if _is_found(name, query)],
        "waiting": [row.waiting for row in rows if row.waiting],
        "meanings": MEANINGS,
    }


def _is_found(name: str, query: str) -> bool:
    return not query or names.matches(query, names.folded(name))


def _act(request: HttpRequest, event: Event) -> HttpResponse:
    match key_in(request, "do").split(":"):
        case ["approve", key, seen]:
            return _approve(request, event, key, seen)
        case ["approve-all"]:
            _approve_all(request, event)
        case ["walk-in"]:
            given = SignUpForm(request.POST).values()
            entrant = rulings.walk_in(event, given["name"], given["side"], with_time="late" in request.POST)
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


def _approve(request: HttpRequest, event: Event, key: str, seen: str) -> HttpResponse:
    entrant = get_object_or_404(event.entrants, key=key)
    rulings.approve(entrant, seen, by=access.account(request), seen_decision=request.POST.get("decision"))
    if not is_htmx(request):
        return redirect(f"{request.get_full_path()}#e-{entrant.key}")
    # Only this row and the counts are redrawn, so no other row moves, or changes before the organiser has read it.
    context = _context(request, event)
    rows = [row for row in context["board"].rows if row.entrant == entrant]
    return render(request, "clubs/events/board/_approved.html", context | {"rows": rows})


def _approve_all(request: HttpRequest, event: Event) -> None:
    seen = {}
    for waiting in key_in(request, "waiting").split():
        key, _, number = waiting.partition(":")
        seen[key] = number
    outcome = rulings.approve_all(event, seen, by=access.account(request))
    if count := len(outcome.approved):
        done = f"Approved {count} list{pluralize(count)}: {_named(outcome.approved)}."
        messages.success(request, f"{done} To take one back, open its player and return it.")
    if outcome.passed_over:
        changed = _named(outcome.passed_over)
        messages.warning(request, f"Not approved, because they changed after you opened the board: {changed}.")
    if not outcome.approved and not outcome.passed_over:
        messages.info(request, "None of those lists was still waiting, so nothing was changed.")


def _named(entrants: list[Entrant]) -> str:
    named = ", ".join(str(entrant) for entrant in entrants[:_MOST_NAMED])
    others = len(entrants) - _MOST_NAMED
    return f"{named} and {others} more" if others > 0 else named
