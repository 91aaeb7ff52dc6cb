"""A published force's pages. None of them evaluates anything: they show what was stored."""

import io

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import conditional_page, require_safe

from armybuilder.clubs.access import View
from armybuilder.clubs.models import PublishedForce
from armybuilder.clubs.pages import show
from armybuilder.lists.pages import ACTIONS, ListPage
from armybuilder.web.links import to_pass_on
from armybuilder.web.offline import LIST, kept_offline
from units.rules import registry

from .. import sources

#: How long a proxy may go on showing a force that has been withdrawn.
CACHED_SECONDS = 60


def public(view: View) -> View:
    """For an answer that is the same for everyone. It must not look at the session, or it would vary by cookie."""
    return cache_control(public=True, max_age=CACHED_SECONDS)(conditional_page(require_safe(view)))


@kept_offline(LIST)
@public
def force(request: HttpRequest, key: str) -> HttpResponse:
    found = get_object_or_404(PublishedForce.objects.select_related("club", "frozen"), key=key)
    if found.withdrawn_at:
        gone = show(
            request,
            "publishing/withdrawn",
            club=found.club,
            key=key,
            when=found.withdrawn_at,
            because=found.withdrawn_because,
        )
        gone.status_code = 410
        return gone
    frozen = found.frozen
    has_other_versions = found.number > 1 or not found.latest
    verdict = f"{frozen.verdict}, waived" if found.waiver else frozen.verdict
    context = {
        "force": found,
        "frozen": frozen,
        "versions": list(found.versions) if has_other_versions else [],
        "description": " · ".join(filter(None, (frozen.game, found.player, verdict, frozen.summary))),
        "actions": ACTIONS.parts(ListPage(sources.PUBLISHED.at(key), registry.game(frozen.ruleset))),
    }
    return show(request, "publishing/force", None, club=found.club, **context)


@public
def qr_code(request: HttpRequest, key: str) -> HttpResponse:
    return qr_image(request, sources.standing_force(request, key).get_absolute_url())


def qr_image(request: HttpRequest, path: str) -> HttpResponse:
    address = to_pass_on(path, request)
    image = io.BytesIO()
    segno.make_qr(address, error="m").save(image, kind="png", scale=12)
    return HttpResponse(image.getvalue(), content_type="image/png")


@never_cache
@require_safe
def copy(request: HttpRequest, key: str) -> HttpResponse:
    """Holds the form that a cached page cannot. static/js/clubs.js fetches and sends it, so copying is one tap."""
    response = show(request, "publishing/copy", force=sources.standing_force(request, key))
    response["X-Robots-Tag"] = "noindex"
    return response
