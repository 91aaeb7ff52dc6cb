"""A game's catalogue page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.accounts import guests
from armybuilder.catalogues import personal
from units import catalogues
from units.rules.picking import hints_found

from ..lookup import game_or_404
from ..tables import groups


@never_cache
@require_safe
def catalogue_page(request: HttpRequest, ruleset: str) -> HttpResponse:
    """The units that the visitor's next list would have: the built-in ones, and any of their own."""
    game = game_or_404(ruleset)
    user = guests.visitor(request)
    query = request.GET.get("q", "")
    sort = request.GET.get("sort", "")
    catalogue = catalogues.load(personal.revision_in_use(user.pk if user else None, game.key))
    context = {
        "game": game,
        "groups": groups(catalogue, query, sort, request.GET.get("page", "")),
        "hints": hints_found(catalogue, query),
        "query": query,
        "sort": sort,
    }
    return render(request, "games/catalogue.html", context)
