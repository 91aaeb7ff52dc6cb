"""Starting a battle, and giving it its sides."""

from django.db import transaction

from armybuilder.accounts.models import User
from armybuilder.lists import freezing
from armybuilder.lists.sources import Source

from .models import Battle, BattleSide


@transaction.atomic
def start(player: User, own: Source, enemy: Source | None = None) -> Battle:
    """An `enemy` is played on the same phone."""
    battle = Battle.objects.create(ruleset=own.report.game.key)
    _add_side(battle, 1, own, player)
    if enemy:
        _add_side(battle, 2, enemy, None)
    return battle


def _add_side(battle: Battle, number: int, source: Source, player: User | None) -> BattleSide:
    frozen = freezing.freeze(source.report, source.revision)
    return BattleSide.objects.create(battle=battle, number=number, player=player, frozen=frozen)
