"""The service worker's script, and the page that it shows when there is no signal."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe
from rjsmin import jsmin

from armybuilder.web.offline import OFFLINE_PAGE, kept_offline


@require_safe
@cache_control(no_cache=True)
@conditional_page
def worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only the addresses beside and under its own, and is upgraded only if that stays the same."""
    return HttpResponse(_script(), content_type="text/javascript; charset=utf-8")


@cache
def _script() -> str:
    return str(jsmin((settings.ASSETS / "static/js/offline-worker.js").read_text("utf-8")))


@kept_offline(OFFLINE_PAGE)
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    """Its masthead looks at the session, so the worker also asks for it to learn who is signed in."""
    return render(request, "server/offline.html")
