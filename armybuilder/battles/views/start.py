"""Play: starting a battle from any list, and adding a second list later."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.accounts import guests
from armybuilder.lists.sources import Source, list_view
from units.rules.refusal import Refusal

from .. import access, choosing, invitations, seals, starting


@list_view
@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest, source: Source) -> HttpResponse:
    """`how` is "alone", "invite", or "against" the chooser's list."""
    game = source.report.game
    how = request.POST.get("how")
    try:
        starting.check(source, game)
        if request.method != "POST":
            return _play_page(request, source)
        enemy = choosing.chosen(request, game) if how == "against" else None
    except Refusal as refusal:
        return _play_page(request, source, str(refusal))
    scenario = source.assignment.linked if source.assignment else None
    battle = starting.start(guests.owner(request), source, enemy, scenario)
    return redirect("battles:invite" if how == "invite" else "battles:battle", battle.key)


def _play_page(request: HttpRequest, source: Source, refusal: str = "") -> HttpResponse:
    game = source.report.game
    invitation = invitations.waiting(request)
    context = {
        "source": source,
        "report": source.report.with_settings_fixed() if source.assignment else source.report,
        "is_sealed": bool(seals.key_of(source)),
        "chooser": choosing.chooser(request, game, source, choosing.Opposed.of_list(source)),
        "invitation": invitation if invitation and invitation.battle.game is game else None,
        "has_the_hosts_side": invitation is not None and invitation.host_has(source.assignment),
        "lapse": "" if invitation else invitations.news_of_lapse(request, game),
        "refusal": refusal,
    }
    was_refused = refusal and request.method == "POST"
    return render(request, "battles/play.html", context, status=400 if was_refused else 200)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def add_list(request: HttpRequest, key: str) -> HttpResponse:
    battle = access.as_player(request, key).battle
    refusal = ""
    if request.method == "POST":
        try:
            starting.add_enemy(battle, choosing.chosen(request, battle.game))
        except Refusal as refused:
            refusal = str(refused)
        else:
            return redirect(battle)
    context = {
        "battle": battle,
        "has_room": battle.sides.count() == 1,
        "chooser": choosing.chooser(request, battle.game, opposed=choosing.Opposed.of_battle(battle)),
        "refusal": refusal,
    }
    return render(request, "battles/add_list.html", context, status=400 if refusal else 200)
