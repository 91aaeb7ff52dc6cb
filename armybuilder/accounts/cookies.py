"""Cookies under names of this installation's own.

A browser sends one host's cookies to every port of it. Under Django's usual names, two sites there would share one
session cookie, and each would delete the other's.
"""

from collections.abc import Callable
from hashlib import sha256

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from units.models import CatalogueRevision

from .sessions import SessionStore

View = Callable[[HttpRequest], HttpResponse]

#: The names that release 0.1.0 used, with which ours start.
SESSION, CSRF = "sessionid", "csrftoken"
_MOST_TRIED = 10


def name_after_installation() -> None:
    """Call this once the database is ready, and before the application is built."""
    # The moment of the site's first start. Every process reads the same one, and every backup of it has it.
    began = CatalogueRevision.objects.earliest("pk").created_at
    installation = sha256(began.isoformat().encode()).hexdigest()[:10]
    settings.SESSION_COOKIE_NAME = f"{SESSION}-{installation}"
    settings.CSRF_COOKIE_NAME = f"{CSRF}-{installation}"


class Sessions(SessionMiddleware):
    """Takes up a session of ours under any session cookie's name, and deletes no cookie.

    It has another name if an earlier release set it, or if a backup was restored under a running site.
    """

    def process_request(self, request: HttpRequest) -> None:
        own = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        others = [key for name, key in request.COOKIES.items() if name.startswith(SESSION) and key != own]
        request.session = SessionStore(own, other_keys=others[:_MOST_TRIED])

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Django deletes the cookie of a session that it cannot find. But while a backup is being restored, or just
        # after another tab has signed up, that cookie may be the only way back to someone's lists.
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return super().process_response(request, response)


def take_over_csrf(get_response: View) -> View:
    """Use the secret of an earlier release, so that a page that it served can still be sent."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if CSRF in request.COOKIES:
            request.COOKIES.setdefault(settings.CSRF_COOKIE_NAME, request.COOKIES[CSRF])
        return get_response(request)

    return middleware


class _MessageCookie(cookie.CookieStorage):
    @property
    def cookie_name(self) -> str:  # type: ignore[override]
        return settings.SESSION_COOKIE_NAME.replace(SESSION, "messages")


class Messages(fallback.FallbackStorage):
    storage_classes = (_MessageCookie, session.SessionStorage)
