"""An organiser publishes a force, corrects it or withdraws it."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from armybuilder.clubs import access
from armybuilder.clubs.events import seal, sources
from armybuilder.clubs.events.terms import prices_of
from armybuilder.clubs.models import Club, PublishedForce
from armybuilder.clubs.pages import form_page, key_in, page_of, recent_lists, show, unknown_action
from armybuilder.lists import drafts
from armybuilder.lists.models import FrozenList
from units.rules.refusal import Refusal

from .. import forces
from ..forms import WithdrawalForm
from ..subjects import OwnList, RevealedList


@access.with_account
@require_safe
def from_builder(request: HttpRequest, key: str) -> HttpResponse:
    user = access.account(request)
    draft = drafts.own(user, key)
    clubs = list(Club.objects.filter(organisers__user=user).order_by("name"))
    if len(clubs) == 1:
        return redirect(reverse("clubs:publish", args=[clubs[0].slug], query={"list": key}))
    return show(request, "publishing/choose_club", draft=draft, clubs=clubs)


@access.runs_club
@form_page
def publish(request: HttpRequest, club: Club) -> HttpResponse:
    """`list` names one of the organiser's own, or `receipt` a revealed one. `corrects` names the version before."""
    user = access.account(request)
    key = key_in(request, "corrects")
    # A form that is sent may name a version that has been corrected since. It is refused, and keeps what was typed.
    correctable = club.forces.all() if request.method == "POST" else forces.standing(club)
    corrects = get_object_or_404(correctable, key=key) if key else None
    subject: OwnList | RevealedList
    if key := key_in(request, "receipt"):
        subject = RevealedList(sources.readable_receipt(request, key))
        if subject.receipt.entrant.event.club != club or not seal.is_public(subject.receipt):
            raise Http404
    elif key := key_in(request, "list"):
        subject = OwnList(drafts.own(user, key))
        if "corrects" not in request.GET and request.method != "POST":
            corrects = forces.standing(club).filter(saved=subject.draft.saved).first()
    else:
        return show(request, "publishing/choose_list", club=club, corrects=corrects, drafts=recent_lists(user))
    initial = {"player": corrects.player, "mine": corrects.person_id == user.pk} if corrects else {}
    form = subject.form(request, initial)
    refusal = None
    if form.is_valid():
        try:
            force = _publish(request, club, subject, form.cleaned_data, corrects)
        except Refusal as error:
            refusal = error
        else:
            if force == corrects:
                messages.info(request, f"Nothing differs from version {force.number}, so no correction was made.")
            else:
                messages.success(request, f"Published. {force.frozen.title} is at the address below, for good.")
            return redirect("clubs:manage-force", force.key)
    context: dict[str, Any] = {"club": club, "subject": subject, "form": form, "corrects": corrects}
    if isinstance(subject, OwnList):
        context |= {"passed_over": subject.passes_over(club), "prices": prices_of(subject.draft.revision)}
    return show(request, "publishing/publish", refusal, **context)


@transaction.atomic
def _publish(
    request: HttpRequest,
    club: Club,
    subject: OwnList | RevealedList,
    given: dict[str, Any],
    corrects: PublishedForce | None,
) -> PublishedForce:
    if request.POST.get("seen") != subject.digest:
        raise Refusal("The list has changed since you were shown it. Nothing was published: look through it again.")
    force = subject.unsaved()
    force.club = club
    force.player = given["player"]
    force.note = given["note"]
    force.waiver = given.get("waiver", "")
    if given.get("mine"):
        force.person = access.account(request)
    elif corrects and corrects.player == force.player and force.person_id is None:
        force.person_id = corrects.person_id
    return forces.publish(force, corrects)


@access.runs_force
@form_page
def manage(request: HttpRequest, force: PublishedForce) -> HttpResponse:
    refusal = None
    action = request.POST.get("do")
    form = WithdrawalForm(request.POST if action == "withdraw" else None)
    if form.is_valid():
        forces.withdraw(force, form.cleaned_data["because"])
        return redirect(request.path)
    if action == "reinstate":
        forces.reinstate(force)
        messages.success(request, "It is published again.")
        return redirect(request.path)
    if request.method == "POST" and not form.is_bound:
        refusal = unknown_action()
    return show(
        request,
        "publishing/manage_force",
        refusal,
        force=force,
        club=force.club,
        form=form,
        latest=force.versions.last(),
    )


@access.runs_club
@require_safe
def withdrawn(request: HttpRequest, club: Club) -> HttpResponse:
    gone = club.forces.filter(latest=True).exclude(withdrawn_at=None).order_by("-withdrawn_at")
    page = page_of(request, gone.select_related("frozen").defer(*FrozenList.bulk_of("frozen")))
    return show(request, "publishing/withdrawn_forces", club=club, page=page)
