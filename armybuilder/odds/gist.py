"""A match-up in one sentence, for a page that links to the whole of it."""

from collections.abc import Sequence

from units.rules.force import Force
from units.rules.game import Game
from units.rules.odds.combat import combat_of
from units.rules.odds.matchup import Column, match_up
from units.rules.refusal import Refusal

from . import picks

_MOST_NAMED = 3
_NO_VERDICT = "Each unit's chances against each of the other's."


def of_match_up(own: Force, enemy: Force, game: Game, whose: str) -> str | None:
    """In the conditions that the match-up opens on. `whose` is such as "your force". None for a game with no odds."""
    combat = combat_of(game)
    if combat is None:
        return None
    try:
        grid = match_up(own, enemy, combat, {each.key: each.default for each in combat.duel_conditions})
    except Refusal:
        return _NO_VERDICT
    if grid.immune:
        where = ", in the opening conditions" if combat.duel_conditions else ""
        return f"Nothing in {whose} can destroy{where}: {_named(grid.immune, enemy)}."
    if grid.stubborn:
        return f"{combat.last_resort} can destroy: {_named(grid.stubborn, enemy)}."
    if grid.left_out or not grid.columns:
        return _NO_VERDICT
    return f"{whose[0].upper()}{whose[1:]} has an answer to every target."


def target_name(column: Column, enemy: Force) -> str:
    name = picks.described(column.piece, enemy.catalogue)
    if column.aspect.label:
        return f"{name}: {column.aspect.label}"
    return name


def _named(columns: Sequence[Column], enemy: Force) -> str:
    names = "; ".join(target_name(column, enemy) for column in columns[:_MOST_NAMED])
    if len(columns) > _MOST_NAMED:
        return f"{names}; and {len(columns) - _MOST_NAMED} more"
    return names
