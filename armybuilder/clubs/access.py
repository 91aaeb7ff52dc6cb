"""Decorators that turn the key in an address into what it names, for those who may have it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.cache import never_cache

from armybuilder.accounts import guests
from armybuilder.accounts.models import User
from armybuilder.web.faults import refuse

from .models import Club, ClubCatalogue, ClubScenario, Entrant, Event, PublishedForce

View = Callable[..., HttpResponse]

CATALOGUES = ClubCatalogue.objects.select_related("club", "catalogue__current")
EVENTS = Event.objects.select_related("club", "revision")
SCENARIOS = ClubScenario.objects.select_related("club", "revision")
ENTRANTS = Entrant.objects.select_related("event__club", "event__revision", "side")


def account(request: HttpRequest) -> User:
    """Inside a view that has one of these decorators."""
    return cast(User, request.user)


def _has_account(request: HttpRequest) -> bool:
    user = guests.visitor(request)
    return user is not None and not user.is_guest


def _is_told_to_sign_in(request: HttpRequest) -> bool:
    """Once, and only for a page that was asked for."""
    return not _has_account(request) and request.method == "GET" and not messages.get_messages(request)


def with_account(view: View) -> View:
    """A guest is signed in as far as Django knows, so `login_required` would let one through."""

    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, **keys: Any) -> HttpResponse:
        if _is_told_to_sign_in(request):
            messages.info(request, "Organising a club needs an account. Sign in or sign up to go on.")
        if not _has_account(request):
            return redirect_to_login(request.get_full_path())
        return view(request, **keys)

    return guarded


def _organisers_only(rows: QuerySet[Any], column: str, club_of: Callable[[Any], Club]) -> Callable[[View], View]:
    def decorator(view: View) -> View:
        @wraps(view)
        @with_account
        def guarded(request: HttpRequest, key: str, **more: str) -> HttpResponse:
            found: Model = get_object_or_404(rows, **{column: key})
            if not (club := club_of(found)).is_run_by(account(request)):
                return refuse(request, f"Only the organisers of {club} can open this page.", 403)
            return view(request, found, **more)

        return guarded

    return decorator


runs_club = _organisers_only(Club.objects.all(), "slug", lambda club: club)
runs_catalogue = _organisers_only(CATALOGUES, "catalogue__key", lambda row: row.club)
runs_force = _organisers_only(PublishedForce.objects.select_related("club"), "key", lambda force: force.club)
runs_scenario = _organisers_only(SCENARIOS, "key", lambda row: row.club)
runs_entry = _organisers_only(ENTRANTS, "key", lambda entrant: entrant.event.club)
_runs_event = _organisers_only(EVENTS, "key", lambda event: event.club)


def runs_event(view: View) -> View:
    """Organisers pass on the address that they are at, so a player who is sent it is shown the way to the event."""
    guarded = _runs_event(view)

    @wraps(view)
    def signposted(request: HttpRequest, key: str, **more: str) -> HttpResponse:
        if _is_told_to_sign_in(request):
            words = 'This page is for organisers. Playing? <a href="{}">Go to the event</a>, which needs no account.'
            messages.info(request, format_html(words, reverse("clubs:event", args=[key])))
        return guarded(request, key=key, **more)

    return signposted
