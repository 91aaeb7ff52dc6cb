"""A game's catalogue page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from units import catalogues

from ..lookup import game_or_404
from ..tables import groups


@require_safe
def catalogue_page(request: HttpRequest, ruleset: str) -> HttpResponse:
    game = game_or_404(ruleset)
    query = request.GET.get("q", "")
    sort = request.GET.get("sort", "")
    tables = groups(catalogues.built_in(game.key), query, sort, request.GET.get("page", ""))
    context = {"game": game, "groups": tables, "query": query, "sort": sort}
    return render(request, "games/catalogue.html", context)
