"""The scenarios that each game ships."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from units.rules import registry
from units.rules.game import Game
from units.rules.refusal import Refusal

from . import page
from .published import Published


@require_safe
def of_game(request: HttpRequest, ruleset: str) -> HttpResponse:
    return render(request, "scenarios/of_game.html", {"game": _game(ruleset)})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def shipped(request: HttpRequest, ruleset: str, scenario: str) -> HttpResponse:
    game = _game(ruleset)
    found = game.scenario(scenario)
    if found is None:
        raise Http404
    return page.respond(request, Published.shipped(game, found))


def _game(ruleset: str) -> Game:
    try:
        return registry.game(ruleset)
    except Refusal:
        raise Http404 from None
