"""A round's pairings, to print."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from armybuilder.clubs import access
from armybuilder.clubs.pages import show

from ..desk import Desk
from ..history import History


@require_safe
def pairings_sheet(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """By table, or with `by=name` a line to each player."""
    event = get_object_or_404(access.EVENTS, key=key)
    history = History(event)
    if not 1 <= number <= len(history.rounds):
        raise Http404
    current = history.rounds[number - 1]
    return show(
        request,
        "rounds/printed",
        event=event,
        round=current.round,
        results=current.results,
        seats=[seat for seat in Desk(history, current).seats if seat.pairing],
        by_name=request.GET.get("by") == "name",
        has_sides=history.has_sides,
    )
