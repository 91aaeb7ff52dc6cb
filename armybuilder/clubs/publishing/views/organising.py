"""An organiser publishes a force, corrects it or withdraws it."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from armybuilder.clubs import access
from armybuilder.clubs.events import seal, sources
from armybuilder.clubs.models import Club, PublishedForce, Receipt
from armybuilder.clubs.pages import form_page, key_in, page_of, recent_lists, show, unknown_action
from armybuilder.lists import drafts, freezing
from armybuilder.lists.drafts import Draft
from armybuilder.lists.models import FrozenList
from units.rules import itemfile
from units.rules.refusal import Refusal

from .. import forces
from ..forms import PublishForm, WithdrawalForm


@access.with_account
@require_safe
def from_builder(request: HttpRequest, key: str) -> HttpResponse:
    user = access.account(request)
    draft, clubs = drafts.own(user, key), list(Club.objects.filter(organisers__user=user).order_by("name"))
    if len(clubs) == 1:
        return redirect(reverse("clubs:publish", args=[clubs[0].slug], query={"list": key}))
    return show(request, "publishing/choose_club", draft=draft, clubs=clubs)


@access.runs_club
@form_page
def publish(request: HttpRequest, club: Club) -> HttpResponse:
    """`list` names one of the organiser's own, or `receipt` a revealed one. `corrects` names the version before."""
    user, key = access.account(request), key_in(request, "corrects")
    corrects = get_object_or_404(forces.standing(club), key=key) if key else None
    subject: _OwnList | _Revealed
    if key := key_in(request, "receipt"):
        subject = _Revealed(sources.readable_receipt(request, key))
        if subject.receipt.entrant.event.club != club or not seal.is_public(subject.receipt):
            raise Http404
    elif key := key_in(request, "list"):
        subject = _OwnList(drafts.own(user, key))
        if "corrects" not in request.GET and request.method != "POST":
            corrects = forces.standing(club).filter(saved=subject.draft.saved).first()
    else:
        return show(request, "publishing/choose_list", club=club, corrects=corrects, drafts=recent_lists(user))
    initial = {"player": corrects.player, "mine": corrects.person_id == user.pk} if corrects else {}
    form, refusal = subject.form(request, initial), None
    if form.is_valid():
        try:
            force = _publish(request, club, subject, form.cleaned_data, corrects)
        except Refusal as error:
            refusal = error
        else:
            messages.success(request, f"Published. {force.frozen.title} is frozen at the address below.")
            return redirect("clubs:manage-force", force.key)
    context = {"club": club, "subject": subject, "form": form, "corrects": corrects}
    passed_over = isinstance(subject, _OwnList) and subject.passes_over(club)
    return show(request, "publishing/publish", refusal, passed_over=passed_over, **context)


@dataclass(frozen=True)
class _OwnList:
    draft: Draft

    @property
    def digest(self) -> str:
        return itemfile.digest([freezing.file_of(self.draft.report)])

    def form(self, request: HttpRequest, initial: dict[str, Any]) -> PublishForm:
        form = PublishForm(request.POST or None, initial={"player": str(request.user), "mine": True, **initial})
        if self.draft.report.legal:
            del form.fields["waiver"]
        return form

    def passes_over(self, club: Club) -> bool:
        """Whether the club has catalogues for the list's game, and the list is on none of them as it stands."""
        own = club.catalogues.filter(catalogue__ruleset=self.draft.army.ruleset).exclude(catalogue__current=None)
        revision = self.draft.revision
        return own.exists() and not own.filter(catalogue__current=revision.origin_id or revision.pk).exists()

    def unsaved(self) -> PublishedForce:
        return PublishedForce(frozen=freezing.freeze(self.draft.report, self.draft.revision), saved=self.draft.saved)


@dataclass(frozen=True)
class _Revealed:
    receipt: Receipt

    @property
    def digest(self) -> str:
        return self.receipt.key

    def form(self, request: HttpRequest, initial: dict[str, Any]) -> PublishForm:
        receipt, entrant = self.receipt, self.receipt.entrant
        initial = {"player": entrant.name, "note": f"{receipt.side}, at {entrant.event}.", "waiver": receipt.waiver}
        form = PublishForm(request.POST or None, initial=initial)
        del form.fields["mine"]
        if receipt.frozen.legal:
            del form.fields["waiver"]
        return form

    def unsaved(self) -> PublishedForce:
        holder = self.receipt.entrant.holders.first()
        return PublishedForce(frozen=self.receipt.frozen, person_id=holder.user_id if holder else None)


@transaction.atomic
def _publish(
    request: HttpRequest,
    club: Club,
    subject: _OwnList | _Revealed,
    given: dict[str, Any],
    corrects: PublishedForce | None,
) -> PublishedForce:
    if request.POST.get("seen") != subject.digest:
        raise Refusal("The list has changed since you were shown it. Nothing was published: look through it again.")
    force = subject.unsaved()
    force.club, force.player, force.note, force.waiver = club, given["player"], given["note"], given.get("waiver", "")
    if given.get("mine"):
        force.person = access.account(request)
    elif corrects and corrects.player == force.player and force.person_id is None:
        force.person_id = corrects.person_id
    return forces.publish(force, corrects)


@access.runs_force
@form_page
def manage(request: HttpRequest, force: PublishedForce) -> HttpResponse:
    refusal, action = None, request.POST.get("do")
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
    forces = club.forces.filter(latest=True).exclude(withdrawn_at=None).order_by("-withdrawn_at")
    page = page_of(request, forces.select_related("frozen").defer(*FrozenList.bulk_of("frozen")))
    return show(request, "publishing/withdrawn_forces", club=club, page=page)
