"""A game's rules page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from units.rules.odds.combat import combat_of

from ..lookup import game_or_404


@require_safe
def rules_page(request: HttpRequest, ruleset: str) -> HttpResponse:
    game = game_or_404(ruleset)
    return render(request, "games/rules.html", {"game": game, "combat": combat_of(game)})
