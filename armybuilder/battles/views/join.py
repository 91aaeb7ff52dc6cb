"""Where an invitation leads."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.accounts import guests
from armybuilder.catalogues import personal
from armybuilder.lists import documents, store
from units.rules import limits
from units.rules.refusal import Refusal
from units.rules.tree import ArmyList

from .. import access, choosing, invitations, naming, starting
from ..models import BattleSide


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, key: str) -> HttpResponse:
    """`how` is "take-over", or "build", "paste" or "upload" to go and make a list. Otherwise a list is chosen."""
    sides = access.sides_of(join_key=key)
    user = guests.visitor(request)
    if own := access.side_of(user, sides):
        return _to_a_player(request, own, sides)
    if cause := starting.why_shut(user, sides):
        return _shut(request, cause)
    if request.method != "POST":
        return _page(request, sides)
    battle = sides[0].battle
    how, name = request.POST.get("how", ""), naming.cleaned(request.POST.get("name", ""))
    if how in ("build", "paste", "upload"):
        return _make_a_list(request, sides[0], how, name)
    try:
        source = None if how == "take-over" else choosing.chosen(request, battle.game)
        starting.join(battle, guests.owner(request), source, name)
    except Refusal as refusal:
        sides = access.sides_of(join_key=key)
        if cause := starting.why_shut(user, sides):
            return _shut(request, cause)
        return _page(request, sides, str(refusal))
    return redirect(battle)


def _to_a_player(request: HttpRequest, own: BattleSide, sides: Sequence[BattleSide]) -> HttpResponse:
    if access.is_sealed_to(own.player, sides):
        return _shut(request, starting.SEALED)
    if own.removed_at:
        return redirect(reverse("battles:mine", query={"undo": own.battle.key}))
    if starting.why_shut(own.player, sides):
        return redirect(own.battle)
    messages.info(request, "That is your own invitation. Your opponent opens it on their phone.")
    return redirect("battles:invite", own.battle.key)


def _shut(request: HttpRequest, cause: str) -> HttpResponse:
    """It names neither side."""
    return render(request, "battles/join_shut.html", {"cause": cause}, status=403)


def _page(request: HttpRequest, sides: Sequence[BattleSide], refusal: str = "") -> HttpResponse:
    game = sides[0].battle.game
    invitation = invitations.waiting(request)
    context = {
        "game": game,
        "linked": sides[0].battle.scenario,
        "host": next((side for side in sides if side.player_id), sides[0]),
        "free_side": next((side for side in sides if side.player_id is None), None),
        "chooser": choosing.chooser(request, game, opposed=choosing.Opposed.of_battle(sides[0].battle)),
        "name": request.POST.get("name", invitation.guest if invitation else ""),
        "most": limits.NAME,
        "refusal": refusal,
    }
    return render(request, "battles/join.html", context, status=400 if refusal else 200)


def _make_a_list(request: HttpRequest, host: BattleSide, how: str, name: str) -> HttpResponse:
    owner = guests.owner(request)
    game = host.battle.game
    invitations.remember(request, host.battle, name)
    if how == "build" and (linked := host.battle.scenario):
        # The host's limits are those of one side, and most likely not the guest's.
        return redirect(linked.url)
    if how == "paste":
        messages.info(request, invitations.WAY_BACK)
        return redirect(reverse("lists:paste", query={"ruleset": game.key}))
    if how == "upload":
        messages.info(request, invitations.WAY_BACK)
        return redirect("lists:mine")
    # It has the host's limits, which are most likely the ones agreed.
    hosts = documents.read(host.frozen.document)
    army = ArmyList(game.key, game.opening_units(), settings=hosts.settings)
    saved = store.create(owner, army, personal.revision_in_use(owner.pk, game.key))
    invitations.remember_list(request, saved)
    return redirect(saved)
