"""Keeps a returning player's cookie alive."""

from collections.abc import Callable
from contextlib import suppress

from django.contrib.sessions.backends.base import UpdateError
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from .models import User

View = Callable[[HttpRequest], HttpResponse]


def renew_visit(get_response: View) -> View:
    """Start the cookie's 400 days again, at most once a day, on pages that looked at the session anyway."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.session.accessed and response.status_code < 500:
            # With a full database, lists can still be read.
            with suppress(Error, UpdateError):
                _renew(request)
        return response

    return middleware


def _renew(request: HttpRequest) -> None:
    session, today = request.session, timezone.localdate()
    if request.user.is_authenticated and session.get("renewed") != today.isoformat():
        User.objects.filter(pk=request.user.pk).update(last_seen=today)
        modified = session.modified
        session["renewed"] = today.isoformat()
        if not modified:
            # Tried here first, because a fault in the session middleware's own save would cost the page.
            session.modified = False
            session.save()
            session.modified = True
