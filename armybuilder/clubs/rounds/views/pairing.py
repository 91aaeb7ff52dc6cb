"""The page of one pairing, which takes every form about its result and its battle."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from armybuilder.accounts import guests
from armybuilder.clubs import access
from armybuilder.clubs.events.seal import Viewer
from armybuilder.clubs.models import Claim, Entrant, Pairing
from armybuilder.clubs.pages import form_page, show, unknown_action
from armybuilder.web.faults import refuse
from units.rules.refusal import Refusal

from .. import battles, claims, locking
from ..claims import Version
from ..desk import desk_url
from ..meeting import Meeting
from ..results import PairingResult, Status, result_of
from ..standpoint import Said, Standpoint, speaker, url_as, voices
from .gone import table_is_gone

_ENDINGS = (Claim.Outcome.FIRST_WON, Claim.Outcome.SECOND_WON, Claim.Outcome.DRAW)


@never_cache
@form_page
def pairing_page(request: HttpRequest, key: str) -> HttpResponse:
    """`as` in the address says whom the visitor speaks as: "first", "second" or "organiser"."""
    pairing = locking.found(key)
    if pairing is None:
        return table_is_gone(request)
    viewer = Viewer(guests.visitor(request), pairing.round.event)
    if request.method != "POST":
        return _page(request, viewer, pairing)
    try:
        locking.check_line_up(pairing, request.POST.get("players", ""))
        by = request.GET.get("as", "")
        if by not in voices(viewer, pairing):
            return refuse(request, "Only this table's players and the club's organisers can do that.", 403)
        return _act(request, Standpoint(result_of(pairing, pairing.claims.all()), by))
    except Refusal as refusal:
        if (pairing := locking.found(key)) is None:
            return table_is_gone(request)
        return _page(request, viewer, pairing, refusal)


def _act(request: HttpRequest, standpoint: Standpoint) -> HttpResponse:
    entrant = standpoint.entrant
    if entrant is None:
        return _settle(request, standpoint)
    if request.POST.get("do") == "battle":
        return redirect(battles.enter(standpoint.pairing, entrant, guests.owner(request)))
    result = claims.report(standpoint.pairing, standpoint.by, _version(request, standpoint))
    _tell_player(request, result, entrant)
    return redirect(entrant)


def _version(request: HttpRequest, standpoint: Standpoint) -> Version:
    match request.POST.get("do"):
        case "save":
            return standpoint.form(request.POST).version()
        case "take":
            for said in standpoint.players_say:
                if str(said.claim.pk) == request.POST.get("claim") and said.is_a_result:
                    return Version.of(said.claim)
            raise Refusal("That result has been changed since you opened the page, so nothing was saved.")
        case "take-battle":
            if standpoint.battle is None or standpoint.battle_seen != request.POST.get("scores"):
                raise Refusal("The battle has been reopened since you opened the page, so nothing was saved.")
            if not standpoint.victory:
                return standpoint.battle
            if (outcome := request.POST.get("outcome", "")) not in _ENDINGS:
                raise Refusal("Choose who won.")
            return replace(standpoint.battle, outcome=outcome)
        case _:
            raise unknown_action()


def _tell_player(request: HttpRequest, result: PairingResult, entrant: Entrant) -> None:
    round_ = result.pairing.round
    if result.status == Status.DISPUTED:
        opponent = result.pairing.opponent_of(entrant)
        messages.warning(request, f"Saved. You and {opponent} disagree about round {round_.number}.")
    else:
        _tell_saved(request, f"{round_} saved", result)


def _tell_saved(request: HttpRequest, heading: str, result: PairingResult) -> None:
    news = f"{heading}: {result.words}."
    if result.counted and (caution := Said(result.pairing, result.counted).caution):
        messages.warning(request, f"{news} {caution} If that is a slip, correct it.")
    else:
        messages.success(request, news)


def _settle(request: HttpRequest, standpoint: Standpoint) -> HttpResponse:
    pairing = standpoint.pairing
    seen = request.POST.get("seen", "")
    last_seen = int(seen) if seen.isdecimal() and len(seen) < 20 else 0
    result = claims.settle(pairing, access.account(request), _version(request, standpoint), last_seen)
    _tell_saved(request, f"{pairing.round}, table {pairing.table}", result)
    if "next" in request.POST and (following := _next_without_a_result(pairing)):
        return redirect("clubs:pairing", following.key)
    return redirect(desk_url(pairing.round))


def _next_without_a_result(pairing: Pairing) -> Pairing | None:
    return pairing.round.pairings.filter(table__gt=pairing.table or 0, claims=None).first()


def _page(request: HttpRequest, viewer: Viewer, pairing: Pairing, refusal: Refusal | None = None) -> HttpResponse:
    said = list(pairing.claims.select_related("organiser"))
    result = result_of(pairing, said)
    context: dict[str, Any] = {"pairing": pairing, "event": viewer.event, "result": result}
    context["has_sides"] = pairing.has_two_sides
    context["meeting"] = Meeting(viewer, pairing)
    if allowed := voices(viewer, pairing):
        asked = request.GET.get("as", "")
        standpoint = Standpoint(result, asked if asked in allowed else allowed[0])
        # Scores that were typed for other players are not offered again for these.
        keeps_typing = request.POST.get("do") == "save" and not isinstance(refusal, locking.Repaired)
        form = standpoint.form(request.POST if keeps_typing else None)
        others = [by for by in allowed if by != standpoint.by and not pairing.is_bye]
        context |= {
            "standpoint": standpoint,
            "form": form,
            "meeting": Meeting(viewer, pairing, standpoint.entrant),
            "other_voices": [(speaker(pairing, by), url_as(pairing, by)) for by in others],
        }
        if standpoint.by == Claim.By.ORGANISER:
            context["log"] = [Said(pairing, claim) for claim in reversed(said)]
            context["desk_url"] = desk_url(pairing.round)
            context["following"] = _next_without_a_result(pairing)
            form.fields["first_score"].widget.attrs["autofocus"] = not result.is_in and refusal is None
    return show(request, "rounds/pairing", refusal, **context)
