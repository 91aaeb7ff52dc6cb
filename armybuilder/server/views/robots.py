"""robots.txt. Crawlers may read the games, the clubs and what clubs publish, and nothing that is private or costly."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from armybuilder import list_views

_PRIVATE = ("account", "admin", "designs", "entries", "entry-links", "invitations", "lists", "me", "receipts", "s")
_COSTLY = (
    "/api/",
    # The solver.
    "/games/*/surprise/",
    "/games/*/find/",
    # Searches, filters and designs, of which there is no end.
    "/*?",
    "/games/wwii/mine/",
    "/games/wwii/spreadsheet/",
    # Whatever is under one club, catalogue, event or force: its files, and its organisers' pages.
    *(f"/{top}/*/*/" for top in ("clubs", "club-catalogues", "events", "forces")),
    *(f"/*.{extension}$" for extension in ("csv", "ics", "json", "svg", "xlsx", "zip")),
)


@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def robots(request: HttpRequest) -> HttpResponse:
    # Print, exports and odds, wherever the list is from.
    of_a_list = dict.fromkeys(f"/*/*/{str(view.pattern).partition('<')[0]}" for view in list_views.urlpatterns)
    barred = [*(f"/{top}/" for top in _PRIVATE), *of_a_list, *_COSTLY]
    lines = ["User-agent: *", "Allow: /static/", *(f"Disallow: {path}" for path in barred)]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")
