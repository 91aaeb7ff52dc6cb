"""The game that an address names."""

from django.http import Http404

from units.rules import registry
from units.rules.game import Game


def game_or_404(ruleset: str) -> Game:
    if ruleset not in registry.games():
        raise Http404
    return registry.game(ruleset)
