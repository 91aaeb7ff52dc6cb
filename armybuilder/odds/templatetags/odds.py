from django import template

from units.rules.game import Game
from units.rules.odds.combat import combat_of

register = template.Library()


@register.filter
def has_odds(game: Game) -> bool:
    return combat_of(game) is not None
