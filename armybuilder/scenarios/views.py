"""The scenarios that each game ships."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.games.lookup import game_or_404

from . import page
from .published import Published


@require_safe
def of_game(request: HttpRequest, ruleset: str) -> HttpResponse:
    return render(request, "scenarios/of_game.html", {"game": game_or_404(ruleset)})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def shipped(request: HttpRequest, ruleset: str, scenario: str) -> HttpResponse:
    game = game_or_404(ruleset)
    found = game.scenario(scenario)
    if found is None:
        raise Http404
    return page.respond(request, Published.shipped(game, found))
