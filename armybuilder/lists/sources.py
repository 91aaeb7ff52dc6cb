"""A list to be read, wherever it comes from.

A list view is a view of any list, such as its file or its roster. `armybuilder.list_views` gathers them, and
they are included under each address that names a list, with the function that finds it there.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from armybuilder.accounts import guests
from armybuilder.catalogues import personal
from armybuilder.web.links import to_pass_on
from units import catalogues
from units.models import CatalogueRevision
from units.rules.report import Report

from . import drafts
from .locations import OWN, SHARED, Location
from .scenarios import Assignment


@dataclass(frozen=True)
class Source:
    report: Report
    revision: CatalogueRevision
    location: Location
    #: The path that anyone may open, or "" if it is private.
    public_url: str
    #: In the zone that it should be shown in.
    changed_at: datetime
    #: Set when it is the asker's own list.
    draft: drafts.Draft | None = None
    #: The side of a scenario that it was built for.
    assignment: Assignment | None = None

    @property
    def url(self) -> str:
        """The path of its page."""
        return self.location.url

    def prices(self) -> str:
        """Cards and short texts have no warnings, so an added unit that has no mark is told of here."""
        if self.report.has_unmarked_changes:
            return f"Priced by {self.revision}"
        return priced_by(self.revision)

    def address(self, request: HttpRequest) -> str:
        """Where anyone may open the list, or "" if it is private."""
        return to_pass_on(self.public_url, request) if self.public_url else ""


#: Given the request and the key in the address, finds the list or raises `Http404`.
Finder = Callable[[HttpRequest, str], Source]


def priced_by(revision: CatalogueRevision) -> str:
    """Whose prices and figures these are, or "" if they are today's built-in ones.

    A player's catalogue that only adds units goes unnamed, since a list that has one of them warns of it.
    """
    standard = catalogues.built_in_revision(revision.ruleset)
    if revision.snapshot_id == standard.snapshot_id:
        return ""
    if revision.name == personal.NAME and not revision.vouched and catalogues.only_adds_to(revision, standard):
        return ""
    return f"Priced by {revision}"


def of_draft(draft: drafts.Draft, *, own: bool) -> Source:
    saved = draft.saved
    share_link = SHARED.at(saved.share_key or "")
    public_url = share_link.url if saved.share_key else ""
    changed_at = timezone.localtime(saved.updated_at)
    if own:
        return Source(draft.report, draft.revision, OWN.at(saved.key), public_url, changed_at, draft, draft.assignment)
    return Source(draft.report, draft.revision, share_link, public_url, changed_at, assignment=draft.assignment)


def own(request: HttpRequest, key: str) -> Source:
    return of_draft(drafts.own(guests.visitor(request), key), own=True)


def shared(request: HttpRequest, key: str) -> Source:
    return of_draft(drafts.shared(key), own=False)


def list_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Make a list view of `view(request, source)`. It is never cached, so that revoking a link takes effect."""

    def mounted(request: HttpRequest, key: str, find: Finder, **more: Any) -> HttpResponse:
        response = view(request, find(request, key), **more)
        add_never_cache_headers(response)
        response.headers.setdefault("X-Robots-Tag", "noindex")
        return response

    return mounted
