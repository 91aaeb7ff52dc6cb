"""Heavy requests take turns, so that they cannot have every thread or most of the processor.

A request is heavy if its view is marked with `heavy`, or if the same browser's last request for that address was slow.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.encoding import escape_uri_path

from .htmx import is_htmx
from .retry import try_again

View = TypeVar("View", bound=Callable[..., HttpResponse])

#: Each holds a thread, so `serve` has many more than this.
MOST_WAITING = 8
#: In seconds of processor time.
SLOW = 0.25
#: How long a browser waits before it is shown that it is waiting, and how long anything waits.
_SHORT_WAIT, _LONG_WAIT = 1.0, 120.0
_RETRY_SECONDS = 5
#: Set by the waiting page. The browser shows that page while its next request waits for as long as it takes.
_COOKIE = "waiting"
_BUSY = "The site is busy with other large jobs. Try again in a few seconds."


def heavy(*methods: str) -> Callable[[View], View]:
    """Mark a view whose requests by these methods always take a turn."""

    def mark(view: View) -> View:
        vars(view)["heavy_methods"] = methods
        return view

    return mark


class Turns:
    """A lock that is given in the order in which it was asked for, with a bound on how many may wait."""

    def __init__(self) -> None:
        #: The first has the turn.
        self._queue: deque[object] = deque()
        self._changed = threading.Condition()

    @property
    def is_full(self) -> bool:
        return len(self._queue) > MOST_WAITING

    def take(self, patience: float) -> bool:
        place = object()
        with self._changed:
            if self.is_full:
                return False
            self._queue.append(place)
            if self._changed.wait_for(lambda: self._queue[0] is place, patience):
                return True
            self._queue.remove(place)
            return False

    def give_back(self) -> None:
        with self._changed:
            self._queue.popleft()
            self._changed.notify_all()


turns = Turns()


class TakeTurns:
    """It must come before any middleware that starts a transaction, so that no lock is held while waiting."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._was_slow: LRUCache[Hashable, bool] = LRUCache(maxsize=2_000)
        self._lock = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = time.thread_time()
        try:
            response = self.get_response(request)
        finally:
            if vars(request).get("has_turn"):
                turns.give_back()
        if "Retry-After" not in response:
            self._remember(request, is_slow=time.thread_time() - started > SLOW)
        return response

    def process_view(self, request: HttpRequest, view: Callable[..., HttpResponse], *_: Any) -> HttpResponse | None:
        is_marked = request.method in getattr(view, "heavy_methods", ())
        # An edit or a sign-in never waits. The JSON routes are POSTs, but only read.
        only_reads = request.method in ("GET", "HEAD") or getattr(view, "csrf_exempt", False)
        if not is_marked and not (only_reads and _key_of(request) in self._was_slow):
            return None
        must_be_told = _is_navigation(request) and _COOKIE not in request.COOKIES
        if turns.take(_SHORT_WAIT if must_be_told else _LONG_WAIT):
            vars(request)["has_turn"] = True
            return None
        return _not_yet(request)

    def _remember(self, request: HttpRequest, *, is_slow: bool) -> None:
        with self._lock:
            if is_slow:
                self._was_slow[_key_of(request)] = True
            else:
                self._was_slow.pop(_key_of(request), None)


def _key_of(request: HttpRequest) -> int:
    """A hash, since both an address and a cookie may be long."""
    return hash((request.method, request.path, request.COOKIES.get(settings.SESSION_COOKIE_NAME)))


def _is_navigation(request: HttpRequest) -> bool:
    return request.method == "GET" and "text/html" in request.headers.get("Accept", "") and not is_htmx(request)


def _not_yet(request: HttpRequest) -> HttpResponse:
    response: HttpResponse
    if _is_navigation(request):
        response = HttpResponse(render_to_string("web/waiting.html"), status=503)
        response["Refresh"] = _RETRY_SECONDS if turns.is_full else 0
        response.set_cookie(
            _COOKIE, "1", max_age=2 * _RETRY_SECONDS, path=escape_uri_path(request.path), samesite="Lax"
        )
    elif request.path_info.startswith("/api/"):
        response = JsonResponse({"error": _BUSY}, status=503)
    else:
        response = try_again(request, _BUSY, 503)
    response["Retry-After"] = _RETRY_SECONDS
    add_never_cache_headers(response)
    return response
