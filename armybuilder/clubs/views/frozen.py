"""The pages and files of frozen lists. None of these evaluates anything: they show what was stored."""

import io
from collections.abc import Callable

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import conditional_page, require_safe

from armybuilder.accounts import guests
from armybuilder.web.downloads import download
from armybuilder.web.links import to_pass_on
from units.rules import registry

from .. import seal, sources
from ..access import View
from ..models import FrozenList, PublishedForce, Receipt
from .pages import show

#: How long a proxy may go on showing a force that has been withdrawn.
CACHED_SECONDS = 60

Finder = Callable[[HttpRequest, str], PublishedForce | Receipt]


def public(view: View) -> View:
    """For an answer that is the same for everyone. It must not look at the session, or it would vary by cookie."""
    return cache_control(public=True, max_age=CACHED_SECONDS)(conditional_page(require_safe(view)))


def _links(shown: PublishedForce | Receipt) -> dict[str, object]:
    """As much of a `Source` as the links to readers need, with nothing evaluated."""
    return {"url": shown.get_absolute_url(), "report": {"game": registry.game(shown.frozen.ruleset)}}


@public
def force(request: HttpRequest, key: str) -> HttpResponse:
    found = get_object_or_404(PublishedForce.objects.select_related("club", "frozen"), key=key)
    if found.withdrawn_at:
        context = {"club": found.club, "key": key, "when": found.withdrawn_at, "because": found.withdrawn_because}
        return render(request, "clubs/withdrawn.html", context, status=410)
    versions = list(found.versions) if found.number > 1 or not found.latest else []
    frozen = found.frozen
    about = (frozen.game, found.player, frozen.verdict + (", waived" if found.waiver else ""), frozen.summary)
    context = {"versions": versions, "description": " · ".join(filter(None, about)), "source": _links(found)}
    return show(request, "force", None, force=found, frozen=frozen, **context)


@public
def qr_code(request: HttpRequest, key: str) -> HttpResponse:
    address = to_pass_on(sources.standing_force(request, key).get_absolute_url(), request)
    image = io.BytesIO()
    segno.make_qr(address, error="m").save(image, kind="png", scale=12)
    return HttpResponse(image.getvalue(), content_type="image/png")


@never_cache
@require_safe
def copy(request: HttpRequest, key: str) -> HttpResponse:
    """Holds the form that a cached page cannot. static/clubs.js fetches and sends it, which makes copying one tap."""
    response = show(request, "copy", force=sources.standing_force(request, key))
    response["X-Robots-Tag"] = "noindex"
    return response


@never_cache
@require_safe
def receipt(request: HttpRequest, key: str) -> HttpResponse:
    found = sources.readable_receipt(request, key)
    entrant = found.entrant
    viewer = seal.Viewer(guests.visitor(request), entrant.event)
    context = {"entrant": entrant, "event": entrant.event, "viewer": viewer, "public": seal.is_public(found)}
    return show(request, "receipt", None, receipt=found, frozen=found.frozen, source=_links(found), **context)


@never_cache
@require_safe
def file(request: HttpRequest, key: str, find: Finder, part: str) -> HttpResponse:
    """`part` is "file" or "report"."""
    frozen: FrozenList = find(request, key).frozen
    title = frozen.title if part == "file" else f"{frozen.title} report"
    response = download(getattr(frozen, part).encode(), title, "json", "application/json")
    response["X-Robots-Tag"] = "noindex"
    return response
