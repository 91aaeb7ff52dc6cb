"""Receiving marks, and telling a page what it has missed."""

from collections.abc import Callable
from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.web.faults import refuse
from armybuilder.web.htmx import is_htmx
from armybuilder.web.outbox import mark_handled
from units.rules.refusal import Refusal

from .. import access, drawing, marking
from ..access import Seat
from ..models import Battle
from ..state import BattleState, state_of

_GONE = "This battle has been deleted, or this browser is no longer signed in as one of its players."


@never_cache
@require_POST
def marks(request: HttpRequest, key: str) -> HttpResponse:
    try:
        seat = access.as_player(request, key)
        if is_htmx(request) or "edit" in request.POST:
            return _batch(request, seat)
        return _plain_form(request, seat)
    except Http404:
        return refuse(request, _GONE, 404)
    except Refusal as refusal:
        return refuse(request, str(refusal))


def _batch(request: HttpRequest, seat: Seat) -> HttpResponse:
    """From static/js/outbox.js: each `edit` is one mark. With none, the page only wants news."""
    edits = [QueryDict(encoded) for encoded in request.POST.getlist("edit")]
    outcome = marking.mark(seat.battle, edits, seat.sides)
    return mark_handled(_changes(request, seat, outcome.state, _version_in(request.POST), outcome.refusals))


def _plain_form(request: HttpRequest, seat: Seat) -> HttpResponse:
    """With JavaScript off."""
    buttons = " ".join(request.POST.getlist("mark")).split()
    for refusal in marking.press(seat.battle, buttons):
        messages.error(request, refusal)
    return redirect(drawing.address_after(request, seat, buttons))


@never_cache
@require_safe
def news(request: HttpRequest, key: str) -> HttpResponse:
    return _news(request, key, "key", access.as_player)


@never_cache
@require_safe
def watch_news(request: HttpRequest, key: str) -> HttpResponse:
    return _news(request, key, "watch_key", access.as_spectator)


def _news(request: HttpRequest, key: str, key_field: str, seat_of: Callable[[HttpRequest, str], Seat]) -> HttpResponse:
    since = _version_in(request.GET)
    # Every open sheet asks this every few seconds, so it does not look at who is asking.
    if since is not None and Battle.objects.filter(**{key_field: key}, version=since).exists():
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    seat = seat_of(request, key)
    return mark_handled(_changes(request, seat, state_of(seat.battle, seat.sides), since, []))


def _version_in(query: QueryDict) -> int | None:
    text = query.get("since", "")
    return int(text) if text.isdecimal() and len(text) < 10 else None


def _changes(
    request: HttpRequest, seat: Seat, state: BattleState, since: int | None, refusals: list[str]
) -> HttpResponse:
    return HttpResponse(drawing.changes(request, seat, state, since, refusals))
