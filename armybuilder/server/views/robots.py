"""robots.txt. Crawlers may read the games, the clubs and what clubs publish, and nothing that is private or costly."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from armybuilder import list_views

_PRIVATE = (
    *("account", "admin", "designs", "entries", "entry-links", "invitations", "lists", "me", "receipts", "s"),
    *("battles", "join", "watch"),
)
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
    private = [f"/{top}/" for top in _PRIVATE]
    lines = ["User-agent: *", "Allow: /static/"]
    for path in (*private, *_list_view_paths(), *_COSTLY):
        lines.append(f"Disallow: {path}")
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")


def _list_view_paths() -> list[str]:
    """Print, exports and odds, wherever the list is from."""
    paths = []
    for view in list_views.urlpatterns:
        fixed_part = str(view.pattern).partition("<")[0]
        path = f"/*/*/{fixed_part}"
        if path not in paths:
            paths.append(path)
    return paths
