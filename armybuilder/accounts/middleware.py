"""Keeps a player's browser and their user together: on a first visit, and for as long as they come back."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from django.contrib.sessions.backends.base import UpdateError
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from . import guests
from .models import User
from .sessions import SessionStore

View = Callable[[HttpRequest], HttpResponse]


class ResumeFirstVisit:
    """A form from a browser that never got its guest's cookie is that guest's. See `guests.browser_of`."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: View, *_: Any) -> None:
        passed_csrf_check = request.method == "POST" and not getattr(view, "csrf_exempt", False)
        if passed_csrf_check and not request.user.is_authenticated:
            user = guests.made_by(guests.browser_of(request))
            if user and user.is_guest:
                guests.enter(request, user)


def renew_visit(get_response: View) -> View:
    """Start the cookie's 400 days again, at most once a day, on pages that looked at the session anyway."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.session.accessed and response.status_code < 500:
            # With a full database, lists can still be read.
            with suppress(Error, UpdateError):
                if user := guests.visitor(request):
                    _renew(user, cast(SessionStore, request.session))
        return response

    return middleware


def _renew(user: User, session: SessionStore) -> None:
    if user.first_browser and session.came_from_browser:
        User.objects.filter(pk=user.pk).update(first_browser=None)
    today = timezone.localdate()
    if session.get("renewed") == today.isoformat() and not session.came_in_other_cookie:
        return
    User.objects.filter(pk=user.pk).update(last_seen=today)
    modified = session.modified
    session["renewed"] = today.isoformat()
    if not modified:
        # Tried here first, because a fault in the session middleware's own save would cost the page.
        session.modified = False
        session.save()
        session.modified = True
