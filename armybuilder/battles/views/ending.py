"""The result of a battle, and ending and reopening it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from .. import access, results
from ..access import Seat
from ..pages import RESULT_PANELS, ResultPage
from ..state import state_of


@never_cache
@require_safe
def result(request: HttpRequest, key: str) -> HttpResponse:
    seat = access.as_player(request, key)
    return _result(request, seat, seat.battle.get_absolute_url())


@never_cache
@require_safe
def watch_result(request: HttpRequest, key: str) -> HttpResponse:
    return _result(request, access.as_spectator(request, key), reverse("battles:watch", args=[key]))


def _result(request: HttpRequest, seat: Seat, sheet_url: str) -> HttpResponse:
    context = {"seat": seat, "result": results.result_of(state_of(seat.battle)), "sheet_url": sheet_url}
    context["panels"] = [panel.html(request) for panel in RESULT_PANELS.parts(ResultPage(request, seat))]
    return render(request, "battles/result.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def end(request: HttpRequest, key: str) -> HttpResponse:
    """A link here leads to the score so far, which has the button."""
    battle = access.as_player(request, key).battle
    if request.method == "POST" and not battle.ended_at:
        battle.change(ended_at=timezone.now())
    return redirect("battles:result", key)


@require_POST
def reopen(request: HttpRequest, key: str) -> HttpResponse:
    battle = access.as_player(request, key).battle
    if battle.ended_at:
        battle.change(ended_at=None)
    return redirect(battle)
