"""A list to be read, wherever it comes from.

A reader is a view of any list, such as its file or its roster. `armybuilder.readers` gathers them, and
they are mounted under each address that names a list, with the function that finds it there.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from armybuilder.accounts import guests
from armybuilder.web.links import to_pass_on
from units.models import CatalogueRevision
from units.rules.report import Report

from . import drafts


@dataclass(frozen=True)
class Source:
    report: Report
    revision: CatalogueRevision
    #: The path of its page, ending in a slash. Its readers are under it.
    url: str
    #: The path that anyone may open, or "" if it is private.
    public_url: str
    changed_at: datetime
    #: Set when it is the asker's own list.
    draft: drafts.Draft | None = None

    def address(self, request: HttpRequest) -> str:
        """Where anyone may open the list, or "" if it is private."""
        return to_pass_on(self.public_url, request) if self.public_url else ""


#: Given the request and the key in the address, finds the list or raises `Http404`.
Finder = Callable[[HttpRequest, str], Source]


def of_draft(draft: drafts.Draft, *, own: bool) -> Source:
    saved = draft.saved
    public = reverse("lists:shared", args=[saved.share_key]) if saved.share_key else ""
    url = saved.get_absolute_url() if own else public
    return Source(draft.report, draft.revision, url, public, saved.updated_at, draft if own else None)


def own(request: HttpRequest, key: str) -> Source:
    return of_draft(drafts.own(guests.visitor(request), key), own=True)


def shared(request: HttpRequest, key: str) -> Source:
    return of_draft(drafts.shared(key), own=False)


def reader(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Make a reader of `view(request, source)`. It is never cached, so that revoking a link takes effect."""

    def mounted(request: HttpRequest, key: str, find: Finder, **more: Any) -> HttpResponse:
        response = view(request, find(request, key), **more)
        add_never_cache_headers(response)
        response.headers.setdefault("X-Robots-Tag", "noindex")
        return response

    return mounted
