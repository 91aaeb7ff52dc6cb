"""A player's pages about the other people at the table: the invitation, the spectators' link, and names."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from armybuilder.web import qr
from armybuilder.web.htmx import is_htmx
from armybuilder.web.links import to_pass_on
from units.models.keys import new_key
from units.rules import limits

from .. import access, naming
from ..models import Battle


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: HttpRequest, key: str) -> HttpResponse:
    """The page asks again every few seconds, and goes to the sheet once the opponent is in.

    It saves the host's name as it is typed, since the opponent may join at any moment.
    """
    seat = access.as_player(request, key)
    battle = seat.battle
    sides = list(battle.sides.all())
    own = next(side for side in sides if side.number == seat.side)
    if request.method == "POST":
        naming.rename(battle, {own.number: request.POST.get("name", own.name)})
        if is_htmx(request):
            return HttpResponse(status=204)
        messages.success(request, "Your name is saved.")
        return redirect("battles:invite", key)
    has_joined = access.has_two_players(sides)
    if is_htmx(request):
        return HttpResponseClientRedirect(battle.get_absolute_url()) if has_joined else HttpResponse(status=204)
    if has_joined:
        return redirect(battle)
    context = _link(request, battle, reverse("battles:join", args=[battle.join_key]))
    context["free_side"] = next((side for side in sides if side.player_id is None), None)
    context |= {"own": own, "most": limits.NAME}
    return render(request, "battles/invite.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def spectators(request: HttpRequest, key: str) -> HttpResponse:
    battle = access.as_player(request, key).battle
    if request.method == "POST":
        battle.change(watch_key=new_key())
        messages.success(request, "The old link no longer works. This is a new one.")
        return redirect("battles:spectators", key)
    context = _link(request, battle, reverse("battles:watch", args=[battle.watch_key]))
    return render(request, "battles/spectators.html", context)


def _link(request: HttpRequest, battle: Battle, path: str) -> dict[str, object]:
    address = to_pass_on(path, request)
    is_sealed = access.is_sealed_to(None, battle.sides.all())
    return {"battle": battle, "address": address, "qr": qr.svg(address), "is_sealed": is_sealed}


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def names(request: HttpRequest, key: str) -> HttpResponse:
    battle = access.as_player(request, key).battle
    sides = list(battle.sides.all())
    if request.method != "POST":
        return render(request, "battles/names.html", {"battle": battle, "sides": sides, "most": limits.NAME})
    changed = {}
    for side in sides:
        # Only what was typed over is saved, so that each player can name a side at the same time.
        typed = request.POST.get(f"name-{side.number}")
        if typed is not None and typed != request.POST.get(f"was-{side.number}"):
            changed[side.number] = typed
    naming.rename(battle, changed)
    return redirect(battle)
