"""The server's side of static/js/offline-worker.js: which pages a browser keeps, and whose they are."""

import html
import json
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.crypto import salted_hmac

View = Callable[..., HttpResponse]

#: On a request, it asks for the copy to keep. On the answer, it describes that copy.
COPY_HEADER = "Offline-Copy"
USER_HEADER = "Offline-User"

_TITLE = re.compile("<title>(.*?) · Army Builder</title>", re.DOTALL)
#: Only a file that is named by its content can be kept without going stale.
_HASHED_FILE = re.compile(r'(?:src|href)="(/static/[^"]+\.[0-9a-f]{12}\.\w+)"')


@dataclass(frozen=True)
class Kind:
    """A browser keeps the latest `most` pages of each kind. The offline page links to those that have a `label`."""

    label: str
    most: int


BATTLE = Kind("Battle", most=20)
LIST = Kind("List", most=20)
OFFLINE_PAGE = Kind("", most=1)


def kept_offline(kind: Kind) -> Callable[[View], View]:
    """Have browsers keep a view's page, as it is with no query, to open when there is no signal.

    Put it outside any decorator that sets how the page is cached.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def kept(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.method != "GET":
                return view(request, *args, **kwargs)
            is_copy = COPY_HEADER in request.headers
            # For base.html.
            vars(request).update(is_kept_offline=bool(kind.label), is_offline_copy=is_copy)
            if is_copy:
                # Waiting messages are for the next page that the player sees. A copy must not use them up.
                vars(request).pop("_messages", None)
            response = view(request, *args, **kwargs)
            patch_vary_headers(response, [COPY_HEADER])
            if is_copy and response.status_code == 200:
                response[COPY_HEADER] = _description(request.path, kind, response.text)
                del response["Cache-Control"]
                add_never_cache_headers(response)
            return response

        return kept

    return decorate


def _description(path: str, kind: Kind, page: str) -> str:
    link = ""
    if kind.label and (title := _TITLE.search(page)):
        context = {"path": path, "title": html.unescape(title[1]), "label": kind.label}
        link = render_to_string("web/_kept_page.html", context)
    files = sorted(set(_HASHED_FILE.findall(page)))
    return json.dumps(
        {"path": path, "kind": kind.label, "most": kind.most, "time": time.time(), "files": files, "link": link}
    )


def name_the_user(get_response: View) -> View:
    """Say whom each page was drawn for, so that the worker drops what it kept for anyone else.

    The header is empty if the page did not look at the session. It still shows that the answer is no wi-fi portal's.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_known = request.method == "GET" and request.session.accessed and response.status_code < 500
        response[USER_HEADER] = _alias(request.session.get(SESSION_KEY, "")) if is_known else ""
        return response

    return middleware


def _alias(user_id: str) -> str:
    return salted_hmac(__name__, user_id, algorithm="sha256").hexdigest()[:16]
