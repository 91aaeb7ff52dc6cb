"""Finding a club, starting one, and its public page."""

from datetime import timedelta

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.db.models import Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.accounts import guests, repeats
from armybuilder.accounts.models import User
from units.rules import names

from .. import access
from ..events import panels
from ..forms.clubs import NewClubForm
from ..models import Club, Event, Invitation
from ..pages import form_page, page_of, show
from ..publishing import forces
from ..scenarios import versions

#: An event is listed as coming up for this long after it starts.
_UNDER_WAY = timedelta(days=1)
#: After that it keeps a place of its own for this long after a round is paired, which is enough for a monthly league.
_BETWEEN_ROUNDS = timedelta(weeks=5)


@never_cache
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    user = guests.visitor(request)
    query = request.GET.get("q", "").replace("\x00", "")[:100]
    page = page_of(request, _found(query))
    page.object_list = Club.objects.filter(pk__in=list(page)).order_by("name", "pk")
    return show(
        request,
        "index",
        page=page,
        query=query,
        panels=[panel.html(request) for panel in panels.my_entries(request)],
        mine=Club.objects.filter(organisers__user=user).order_by("name") if user else (),
    )


def _found(query: str) -> list[int]:
    """The ids of the clubs that match. They are matched here, because SQLite folds case for ASCII only."""
    every_club = Club.objects.order_by("name", "pk").values_list("pk", "name")
    return [pk for pk, name in every_club if not query or names.matches(query, names.folded(name))]


@access.with_account
@form_page
def new(request: HttpRequest) -> HttpResponse:
    form = NewClubForm(request.POST or None)
    if repeats.has_token(request) and (started := form.started_already(access.account(request))):
        messages.info(request, f"You have started {started} already.")
        return redirect(started)
    if form.is_valid():
        try:
            with transaction.atomic():
                club = Club.objects.create(**form.cleaned_data)
                club.organisers.create(user=access.account(request))
        except IntegrityError:
            form.add_error("slug", "That address has just been taken. Choose another.")
        else:
            messages.success(request, f"{club} is open. Announce its first event when you are ready.")
            return redirect(club)
    return show(request, "new_club", form=form)


@never_cache
@require_safe
def club_page(request: HttpRequest, key: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=key)
    organises = club.is_run_by(guests.visitor(request))
    since = timezone.now() - _UNDER_WAY
    events = _events_of(club)
    started = events.filter(starts_at__lt=since)
    in_play = _still_in_play(started)
    catalogues = access.CATALOGUES.filter(club=club).defer("items").order_by("pk")
    return show(
        request,
        "club",
        club=club,
        organises=organises,
        coming=events.filter(starts_at__gte=since).order_by("starts_at")[:20],
        in_play=in_play,
        past=started.exclude(pk__in=[event.pk for event in in_play]).order_by("-starts_at")[:3],
        catalogues=catalogues if organises else catalogues.exclude(catalogue__current=None),
        page=page_of(request, forces.filtered(club, request.GET)),
        way_back=None if organises else _way_back(club, guests.visitor(request)),
        withdrawn=organises and club.forces.exclude(withdrawn_at=None).exists(),
        scenarios=versions.listed(club, with_drafts=organises),
        put_away=versions.put_away(club) if organises else (),
    )


@never_cache
@require_safe
def events(request: HttpRequest, key: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=key)
    page = page_of(request, _events_of(club).order_by("-starts_at", "-pk"))
    return show(request, "events", club=club, page=page, organises=club.is_run_by(guests.visitor(request)))


def _events_of(club: Club) -> QuerySet[Event]:
    """Each with the number of its `latest_round`."""
    return club.events.select_related("revision").annotate(latest_round=Max("rounds__number"))


def _still_in_play(started: QuerySet[Event]) -> list[Event]:
    """Those with a recent round, or with lists still due for a later one."""
    now = timezone.now()
    with_rounds = started.annotate(last_paired=Max("rounds__paired_at")).filter(last_paired__isnull=False)
    is_recent = Q(last_paired__gte=now - _BETWEEN_ROUNDS)
    awaits_lists = Q(deadline__gte=now)
    return list(with_rounds.filter(is_recent | awaits_lists, cancelled=False).order_by("-last_paired")[:20])


def _way_back(club: Club, user: User | None) -> Invitation | None:
    """For an organiser who has left."""
    if user is None or user.is_guest:
        return None
    return club.invitations.filter(invitee=user, expires_at__gt=timezone.now()).first()
