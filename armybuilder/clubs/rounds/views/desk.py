"""The organiser's Rounds page, and pairing the next round."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from armybuilder.accounts.repeats import answers_its_own
from armybuilder.clubs import access
from armybuilder.clubs.models import Event
from armybuilder.clubs.pages import form_page, key_in, show, unknown_action
from armybuilder.web.turns import heavy
from units.rules.refusal import Refusal

from .. import pairings, swaps
from ..desk import Desk, NextRound, by_name
from ..history import History, RoundResults
from ..pairing_forms import NoteForm, PairForm, RoundForm, table_field
from ..standings import standings

#: Chosen in place of a second player, it takes the first out of the round.
_NOBODY = "nobody"


@access.runs_event
@form_page
def rounds_page(request: HttpRequest, event: Event) -> HttpResponse:
    """`round` is the number of the round to show, if not the latest. `open` names the form that is shown."""
    refusal = None
    if request.method == "POST":
        try:
            return _act(request, event)
        except Refusal as error:
            refusal = error
    return _show_desk(request, event, refusal)


# The round's number makes the form safe to send twice, so no lock need be held for its token.
@answers_its_own
@heavy("POST")
@access.runs_event
@form_page
def pair_page(request: HttpRequest, event: Event) -> HttpResponse:
    """It shows the form for pairing by hand, and takes that or the Rounds page's.

    The Rounds page opens it by sending its own form, so that the note and those who sit out come along.
    """
    if request.method != "POST":
        return _show_by_hand(request, event)
    if request.POST.get("open") == "by-hand":
        wishes = {name: request.POST.getlist(name) for name in ("sitting_out", "note")}
        return redirect(reverse("clubs:pair", args=[event.key], query=wishes))
    try:
        paired = pairings.pair(event, PairForm(request.POST, History(event)).wishes())
        messages.success(request, f"{paired} is paired. Players see their opponents on their entry pages.")
    except pairings.AlreadyPaired as repeat:
        messages.info(request, str(repeat))
    except Refusal as refusal:
        if "by_hand" in request.POST:
            return _show_by_hand(request, event, refusal)
        return _show_desk(request, event, refusal)
    return redirect("clubs:rounds", event.key)


def _show_desk(request: HttpRequest, event: Event, refusal: Refusal | None) -> HttpResponse:
    history = History(event)
    current = _chosen_round(request, history)
    here = reverse("clubs:rounds", args=[event.key])
    if current and current is not history.latest:
        here += f"?round={current.round.number}"
    return show(
        request,
        "rounds/desk",
        refusal,
        desk=Desk(history, current) if current else None,
        is_latest=current is history.latest,
        rounds=[each.round for each in history.rounds],
        here=here,
        opened=request.POST.get("do") or request.GET.get("open", ""),
        nobody=_NOBODY,
        **_pairing_context(request, history),
    )


def _show_by_hand(request: HttpRequest, event: Event, refusal: Refusal | None = None) -> HttpResponse:
    history = History(event)
    met = pairings.opponents_met(history.rounds)
    rows = []
    for placing in standings(history):
        if not placing.entrant.left:
            name = table_field(placing.entrant)
            opponents = sorted((history.entrants[pk] for pk in met[placing.entrant.pk]), key=by_name)
            rows.append({"placing": placing, "met": opponents, "name": name, "table": request.POST.get(name, "")})
    return show(request, "rounds/by_hand", refusal, rows=rows, **_pairing_context(request, history))


def _pairing_context(request: HttpRequest, history: History) -> dict[str, Any]:
    """With what was sent, if that was a pairing and was refused, or else with what the address carries."""
    wishes = request.POST if "number" in request.POST else request.GET
    return {
        "event": history.event,
        "club": history.event.club,
        "next": NextRound(history),
        "sitting_out": set(wishes.getlist("sitting_out")),
        "next_note": wishes.get("note", ""),
    }


def _chosen_round(request: HttpRequest, history: History) -> RoundResults | None:
    for each in history.rounds:
        if str(each.round.number) == request.GET.get("round"):
            return each
    return history.latest


def _act(request: HttpRequest, event: Event) -> HttpResponse:
    round_id = RoundForm(request.POST).values()["round"]
    one, other = key_in(request, "one"), key_in(request, "other")
    match key_in(request, "do"):
        case "swap" if other == _NOBODY:
            _tell_of(request, swaps.take_out(event, round_id, one))
        case "swap":
            _tell_of(request, swaps.swap(event, round_id, one, other))
        case "add-table":
            _tell_of(request, swaps.add_table(event, round_id, one, other))
        case "note":
            given = NoteForm(request.POST).values()
            pairings.set_note(event, round_id, given["note"], given["seen"])
            messages.success(request, "The note is saved.")
        case "undo":
            undone = pairings.undo(event, round_id, request.POST.getlist("warned_of"))
            messages.success(request, f"{undone.round} is undone.")
            if any(result.pairing.battle_id for result in undone.results):
                messages.warning(request, "Its battles stay with their players, and no longer count for the event.")
        case _:
            raise unknown_action()
    return redirect(request.get_full_path())


def _tell_of(request: HttpRequest, change: swaps.Change) -> None:
    news = []
    for pairing in change.pairings:
        if pairing.is_bye:
            news.append(f"{pairing.first} has a bye.")
        else:
            news.append(f"{pairing.first} plays {pairing.second} at table {pairing.table}.")
    news += [f"{entrant} is out of this round." for entrant in change.unpaired]
    messages.success(request, " ".join(news))
    for pairing in change.rematches:
        messages.warning(request, f"{pairing.first} and {pairing.second} now meet more than once in this event.")
    for table in change.unlinked:
        messages.warning(
            request, f"The battle begun at table {table} stays with its players, and no longer counts for the event."
        )
