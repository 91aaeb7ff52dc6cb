"""A player's own page at an event, and the private link that opens it on another device."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from armybuilder.accounts import guests
from armybuilder.clubs import access
from armybuilder.clubs.models import Holder
from armybuilder.clubs.pages import form_page, own_list, recent_lists, show, unknown_action, uploaded
from armybuilder.lists import store
from armybuilder.lists.drafts import Draft
from armybuilder.lists.models import FrozenList
from armybuilder.web.faults import refuse
from units.rules.refusal import Refusal
from units.rules.tree import ArmyList

from .. import entries, naming, scenarios
from ..board import Board
from ..fixed_units import NotAsFixed
from ..forms.entries import SideChoice
from ..pages import ENTRY_PANELS, EventPage, drawn
from ..progress import Progress
from ..seal import Viewer
from ..terms import Terms


@never_cache
@form_page
def entry_page(request: HttpRequest, key: str) -> HttpResponse:
    holds = Holder.objects.select_related("entrant__event__club", "entrant__event__revision", "entrant__side", "user")
    holder = get_object_or_404(holds, entrant__key=key, user=request.user.pk or 0)
    refusal = None
    entrant = holder.entrant
    before = holder.saved_id
    if request.method == "POST":
        try:
            return _act(request, holder)
        except Refusal as error:
            refusal = error
            if request.POST.get("do") in ("submit", "upload"):
                entries.note_refusal(entrant, refusal)
    terms = Terms(entrant.event, entrant.side)
    lists = recent_lists(holder.user, entrant.event.revision.ruleset)
    building = next((draft for draft in lists if draft.saved.pk == holder.saved_id), None)
    # The list that was refused: the one named, or the one that an upload has just made.
    kept = next((draft for draft in lists if draft.saved.key == request.POST.get("list")), None)
    if kept is None and holder.saved_id != before:
        kept = building
    receipts = entrant.receipts.select_related("frozen").defer(*FrozenList.bulk_of("frozen"))
    viewer = Viewer(holder.user, entrant.event)
    return show(
        request,
        "events/entry",
        refusal,
        entrant=entrant,
        event=entrant.event,
        terms=terms,
        lists=lists,
        building=building,
        progress=building and Progress(entrant, building),
        kept=kept,
        kept_as_set=kept and terms.hold_for(kept.army, kept.revision),
        lacks_fixed_units=isinstance(refusal, NotAsFixed),
        board=Board(viewer),
        panels=drawn(ENTRY_PANELS, EventPage(request, viewer, entrant)),
        receipts=receipts.order_by("-number")[:20],
    )


def _act(request: HttpRequest, holder: Holder) -> HttpResponse:
    entrant = holder.entrant
    terms = Terms(entrant.event, entrant.side)
    match request.POST.get("do"):
        case "build":
            return start_list(holder)
        case "adapt":
            army = terms.with_fixed_units(own_list(request, holder.user).army)
            return _build(holder, terms, naming.for_building(army, entrant))
        case "take-limits":
            return _take_limits(own_list(request, holder.user), holder, terms)
        case "submit-fixed" if terms.role.complete:
            entries.submit(entrant, terms.opening(), holder=holder)
            messages.success(request, "Your force is in.")
            return redirect(entrant)
        case "submit":
            draft = own_list(request, holder.user)
            entries.submit(entrant, draft.army, holder=holder, built_with=draft.catalogue)
            _work_on(holder, draft.saved.pk)
        case "upload":
            # It becomes one of the player's lists first, so that it is kept if it is refused.
            army, claimed = terms.read_with_catalogue(uploaded(request))
            _build(holder, terms, naming.for_uploading(army, entrant))
            entries.submit(entrant, army, holder=holder, built_with=claimed)
        case "withdraw":
            entries.withdraw(entrant)
            return redirect(entrant)
        case "return":
            entries.come_back(entrant, SideChoice(request.POST).values()["side"])
            messages.success(request, "You have a place again.")
            return redirect(entrant)
        case _:
            raise unknown_action()
    kept = " A game that has begun keeps the list that it had." if entrant.was_paired else ""
    messages.success(request, f"Your list is in. If you change it, submit it again.{kept}")
    return redirect(entrant)


def start_list(holder: Holder) -> HttpResponse:
    """A new list for the entry, with its side's fixed units."""
    entrant = holder.entrant
    terms = Terms(entrant.event, entrant.side)
    return _build(holder, terms, naming.for_building(terms.opening(), entrant))


def _take_limits(draft: Draft, holder: Holder, terms: Terms) -> HttpResponse:
    """As one edit of the list, which Undo takes back."""

    def with_them(latest: Draft) -> Draft:
        return replace(latest, army=terms.imposed(latest.army), label="Took the event's limits")

    outcome = store.apply(holder.user, draft.saved.key, [store.Edit(with_them)])
    if outcome.refusals:
        raise outcome.refusals[0]
    return redirect(draft.saved)


def _build(holder: Holder, terms: Terms, army: ArmyList) -> HttpResponse:
    saved = store.create(holder.user, terms.imposed(army), terms.revision, scenarios.assignment_of(holder.entrant))
    _work_on(holder, saved.pk)
    return redirect(saved)


def _work_on(holder: Holder, saved_id: int) -> None:
    holder.saved_id = saved_id
    Holder.objects.filter(pk=holder.pk).update(saved=saved_id)


@never_cache
@form_page
def follow_link(request: HttpRequest, key: str) -> HttpResponse:
    """Asks first, so that a chat app's preview of the link changes nothing and shows nothing."""
    entrant = get_object_or_404(access.ENTRANTS, secret=key)
    viewer = Viewer(guests.visitor(request), entrant.event)
    if entrant.pk in viewer.held:
        return redirect(entrant)
    if viewer.blind and entrant.receipts.exists():
        return refuse(request, "You chose to see only verdicts until the reveal, and this link would open a list.", 403)
    if request.method != "POST":
        return show(request, "events/entry_link", entrant=entrant, event=entrant.event)
    entries.hold(entrant, key, guests.owner(request))
    return redirect(entrant)
