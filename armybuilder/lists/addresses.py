"""Finding a list from a link that someone pasted. Only the path is read: nothing is ever fetched."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest
from django.urls import resolve

from units.rules.refusal import Refusal

from .locations import Mount
from .sources import Finder, Source

_NOT_FOUND = "No list on this site has that link. It may have been revoked, or be from another site."
#: By the name of the route of a list's page.
_finders: dict[str, Finder] = {}


def register(mount: Mount, finder: Finder) -> None:
    _finders[mount.page] = finder


def find(request: HttpRequest, link: str) -> Source:
    """The link may be to the list's page or to one just under it. The asker gets only what they could open."""
    path = _path_of(link)
    parent = path.rpartition("/")[0]
    for page in (path, parent):
        with suppress(Http404):
            route = resolve(f"{page}/")
            if finder := _finders.get(route.view_name):
                return finder(request, route.kwargs["key"])
    raise Refusal(_NOT_FOUND)


def _path_of(link: str) -> str:
    starts_with_host = "//" not in link and not link.startswith("/")
    try:
        parts = urlsplit(f"//{link}" if starts_with_host else link)
    except ValueError:
        raise Refusal(_NOT_FOUND) from None
    return parts.path.rstrip("/")
