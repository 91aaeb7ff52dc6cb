"""A club's settings and its organisers."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from armybuilder.web import merging
from armybuilder.web.faults import refuse
from units.models import CatalogueSeries
from units.rules.refusal import Refusal

from .. import access
from ..forms.clubs import ClubForm
from ..models import Club, Invitation
from ..models.clubs import INVITATION_DAYS
from ..pages import form_page, key_in, locked_for, show, unknown_action


@access.runs_club
@form_page
def settings(request: HttpRequest, club: Club) -> HttpResponse:
    saving = request.POST.get("do") == "save"
    refusal = None
    with locked_for(request, lambda: get_object_or_404(Club.objects.select_for_update(), pk=club.pk), club) as club:
        current = ClubForm(initial=vars(club))
        merged = merging.merge(request.POST if saving else QueryDict(), merging.values_of(current))
        form = ClubForm(merged.data) if saving else current
        if form.is_valid() and not merged.clashes:
            Club.objects.filter(pk=club.pk).update(**form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect(club)
    if request.method == "POST" and not saving:
        try:
            return _act(request, club)
        except Refusal as error:
            refusal = error
    return show(
        request,
        "settings",
        refusal,
        club=club,
        form=form,
        merged=merged,
        organisers=club.organisers.select_related("user").order_by("pk"),
        invitations=club.invitations.filter(expires_at__gt=timezone.now()).select_related("invitee").order_by("pk"),
        days=INVITATION_DAYS,
    )


def _act(request: HttpRequest, club: Club) -> HttpResponse:
    match request.POST.get("do"):
        case "invite":
            club.invitations.create()
        case "revoke":
            club.invitations.filter(key=key_in(request, "invitation")).delete()
            messages.success(request, "That link no longer works.")
        case "remove":
            for role in club.organisers.filter(user__username=key_in(request, "organiser")):
                if role.user == request.user:
                    role.leave()
                    return redirect(club)
                role.step_down()
                messages.success(request, f"{role.user} no longer organises {club}. Open invitations have lapsed.")
        case "delete":
            if request.POST.get("confirm", "").strip() != club.slug:
                raise Refusal(f"To delete the club, type {club.slug} in the box. Nothing was deleted.")
            with transaction.atomic():
                CatalogueSeries.objects.filter(
                    pk__in=list(club.catalogues.values_list("catalogue", flat=True))
                ).delete()
                club.delete()
            messages.success(request, f"{club} is deleted.")
            return redirect("clubs:index")
        case _:
            raise unknown_action()
    return redirect(f"{request.path}#organisers")


@access.with_account
@form_page
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Asks first, so that a chat app's preview of the link does not spend it."""
    user = access.account(request)
    open_ = Invitation.objects.filter(Q(invitee=None) | Q(invitee=user), key=key, expires_at__gt=timezone.now())
    if found := open_.select_related("club").first():
        club = found.club
        if club.is_run_by(user):
            messages.info(request, "You organise this club already, so the link is still good for someone else.")
            return redirect(club)
        if request.method != "POST":
            return show(request, "invitation", club=club)
        with transaction.atomic():
            club.lock()
            if open_.delete()[0]:
                club.organisers.get_or_create(user=user)
                messages.success(request, f"You now organise {club}.")
                return redirect(club)
    return refuse(request, "This invitation has been used, taken back or has run out. Ask for another.", 404)
