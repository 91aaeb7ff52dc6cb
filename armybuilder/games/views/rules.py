"""A game's rules page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from units import catalogues
from units.rules.odds.combat import combat_of

from ..lookup import game_or_404


@require_safe
def rules_page(request: HttpRequest, ruleset: str) -> HttpResponse:
    game = game_or_404(ruleset)
    manual = game.manual.under(catalogues.built_in(game.key))
    return render(request, "games/rules.html", {"game": game, "manual": manual, "combat": combat_of(game)})
