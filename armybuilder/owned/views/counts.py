"""Setting counts from the catalogue."""

from dataclasses import asdict, replace
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import replace_url

from armybuilder.accounts import guests
from armybuilder.catalogues import owned, personal
from armybuilder.games.lookup import game_or_404
from armybuilder.web.htmx import is_htmx
from units import catalogues
from units.rules import registry
from units.rules.game import Game
from units.rules.refusal import Refusal

from ..shelf import Shelf, View
from ..typed import Typed, changes_in


@never_cache
@require_safe
def games(request: HttpRequest) -> HttpResponse:
    totals = []
    for game in registry.games().values():
        totals.append((game, sum(owned.counts_of(request.user.pk, game.key).values())))
    return render(request, "owned/games.html", {"totals": totals})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def counts(request: HttpRequest, ruleset: str) -> HttpResponse:
    """Searching and paging send the page's one form, so they save whatever has been typed."""
    game = game_or_404(ruleset)
    shelf = _shelf_of(request, game)
    if request.method != "POST":
        return render(request, "owned/counts.html", _page(request, shelf, View.of(request.GET), Typed()))

    typed = changes_in(request.POST, shelf)
    if typed.counted:
        _save(request, shelf, typed)
    if is_htmx(request) and request.headers.get("HX-Trigger") == "counting":
        # The fields are left as they are, since the player may have tapped again by now.
        return render(request, "owned/_saved.html", _state(shelf, typed))

    view = View.of(request.POST, "shown_") if typed.problems else _asked_for(request.POST)
    if is_htmx(request):
        answer = render(request, "owned/_found.html", _page(request, shelf, view, typed))
        return replace_url(answer, _address(request, view))
    if typed.problems:
        return render(request, "owned/counts.html", _page(request, shelf, view, typed), status=400)
    if typed.counted:
        messages.success(request, "Saved.")
    return redirect(_address(request, view))


@require_POST
def undo(request: HttpRequest, ruleset: str) -> HttpResponse:
    game = game_or_404(ruleset)
    if user := guests.visitor(request):
        try:
            owned.undo(user, game.key, request.POST.get("change", ""))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, "Undone. Those counts are back as they were.")
    return redirect(reverse("owned:counts", args=[game.key]))


def _shelf_of(request: HttpRequest, game: Game) -> Shelf:
    catalogue = catalogues.load(personal.revision_in_use(request.user.pk, game.key))
    return Shelf(catalogue, owned.collection_of(guests.visitor(request), game.key))


def _save(request: HttpRequest, shelf: Shelf, typed: Typed) -> None:
    user, ruleset = guests.owner(request), shelf.catalogue.game.key
    try:
        owned.set_by_hand(user, ruleset, typed.counted)
    except Refusal as refusal:
        typed.problems.append(str(refusal))
        typed.refused |= {each.unit: str(each.count) for each in typed.counted}
        typed.counted = []
    shelf.collection = owned.collection_of(user, ruleset)


def _asked_for(form: QueryDict) -> View:
    """A new search starts at its first page. Otherwise the page stays, unless a button names another."""
    asked, shown = View.of(form), View.of(form, "shown_")
    if (asked.q, asked.mine) != (shown.q, shown.mine):
        return replace(asked, page="")
    return replace(asked, page=asked.page or shown.page)


def _address(request: HttpRequest, view: View) -> str:
    query = urlencode({name: value for name, value in asdict(view).items() if value})
    return f"{request.path}?{query}" if query else request.path


def _state(shelf: Shelf, typed: Typed) -> dict[str, Any]:
    return {"typed": typed, "total": sum(shelf.collection.counts.values())}


def _page(request: HttpRequest, shelf: Shelf, view: View, typed: Typed) -> dict[str, Any]:
    page = shelf.page(view)
    collection = shelf.collection
    return {
        **_state(shelf, typed),
        "game": shelf.catalogue.game,
        "view": view,
        "query": View.of(request.POST).q if typed.problems else view.q,
        "page": page,
        "rows": shelf.rows(page, typed.refused, with_headings=not view.q),
        "most": owned.MOST_OWNED,
        "changes": owned.last_changes(collection),
        "last_change": collection.last_change,
        "has_just_changed": request.GET.get("changed") == collection.last_change,
    }
