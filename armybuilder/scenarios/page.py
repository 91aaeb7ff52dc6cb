"""The one page of any scenario, and its buttons."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armybuilder.accounts import guests
from armybuilder.battles import invitations, starting
from armybuilder.battles.copies import ReadyForce
from armybuilder.battles.invitations import Invitation
from armybuilder.catalogues import personal
from armybuilder.lists import sources, store
from armybuilder.lists.scenarios import Assignment
from armybuilder.web import qr
from armybuilder.web.links import to_pass_on
from armybuilder.web.registry import Link, Registry
from units.rules.refusal import Refusal
from units.rules.scenarios import ScenarioSide

from .published import Published

TEMPLATE = "scenarios/scenario.html"
_NEXT_STEP = "From the menu, invite an opponent or add a second list to play on this phone."


@dataclass(frozen=True)
class ScenarioPage:
    request: HttpRequest
    published: Published


#: Drawn in the page's menu, under their headings.
ACTIONS: Registry[ScenarioPage, Link] = Registry("club")


def respond(
    request: HttpRequest, published: Published, template: str = TEMPLATE, context: Mapping[str, Any] | None = None
) -> HttpResponse:
    """Draw the page, or answer a POST whose `build` or `play` is a side's key. `template` extends `TEMPLATE`."""
    refusal = ""
    if request.method == "POST":
        try:
            return _start(request, published)
        except Refusal as refused:
            refusal = str(refused)
    address = to_pass_on(published.url, request)
    invitation = _invitation(request, published)
    taken = published.scenario.side(invitation.battle.first_side_key) if invitation else None
    free_first = sorted(published.scenario.sides, key=lambda side: side is taken)
    own_context = {
        "published": published,
        "scenario": published.scenario,
        "game": published.game,
        "sides": [published.shown(side) for side in free_first],
        "taken": taken,
        "prices": sources.priced_by(published.revision),
        "address": address,
        "qr": qr.svg(address),
        "invitation": invitation,
        "lapse": "" if invitation else invitations.news_of_lapse(request, published.game),
        "actions": ACTIONS.parts(ScenarioPage(request, published)),
        "refusal": refusal,
    }
    return render(request, template, {**own_context, **(context or {})}, status=400 if refusal else 200)


def _start(request: HttpRequest, published: Published) -> HttpResponse:
    side = published.scenario.side(request.POST.get("play") or request.POST.get("build", ""))
    if side is None:
        raise Refusal("This scenario has no such side. Choose one of those below.")
    if request.POST.get("play"):
        return _play(request, published, side)
    return _build(request, published, side)


def _build(request: HttpRequest, published: Published, side: ScenarioSide) -> HttpResponse:
    game = published.game
    owner = guests.owner(request)
    assignment = Assignment(published.linked, side)
    army = side.opening(game, assignment.list_name)
    # A club's scenario has its own prices. Any other starts as the player's new lists do.
    revision = personal.revision_in_use(owner.pk, game.key) if published.is_shipped else published.revision
    saved = store.create(owner, army, revision, assignment)
    if _invitation(request, published):
        invitations.remember_list(request, saved)
    return redirect(saved)


def _play(request: HttpRequest, published: Published, side: ScenarioSide) -> HttpResponse:
    if not side.can_be_played:
        raise Refusal(f"“{side.name}” has units to choose. Build this side, then choose Play in the list's menu.")
    force = ReadyForce(published.shown(side).report, published.revision, Assignment(published.linked, side))
    if "joining" in request.POST:
        invitation = _invitation(request, published)
        if invitation is None:
            raise Refusal("The battle that you were invited to no longer has room. You can start one of your own.")
        starting.join(invitation.battle, guests.owner(request), force, invitation.guest)
        return redirect(invitation.battle)
    battle = starting.start(guests.owner(request), force, scenario=published.linked)
    messages.info(request, _NEXT_STEP)
    return redirect(battle)


def _invitation(request: HttpRequest, published: Published) -> Invitation | None:
    """The battle under this scenario that the visitor came here to join."""
    invitation = invitations.waiting(request)
    if invitation is None:
        return None
    fought_under = invitation.battle.scenario
    return invitation if fought_under and fought_under.url == published.url else None
