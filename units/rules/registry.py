"""Finds the games: each folder of this package that names a `GAME`."""

import pkgutil
from functools import cache
from importlib import import_module

from .game import Game
from .refusal import unknown


@cache
def games() -> dict[str, Game]:
    package = import_module(__name__.rpartition(".")[0])
    folders = (each.name for each in pkgutil.iter_modules(package.__path__) if each.ispkg)
    modules = (import_module(f"{package.__name__}.{folder}") for folder in folders)
    found = [module.GAME for module in modules if hasattr(module, "GAME")]
    return {game.key: game for game in sorted(found, key=lambda game: (game.order, game.key))}


def game(key: object) -> Game:
    if not isinstance(key, str) or key not in games():
        raise unknown("rule set", key, games())
    return games()[key]
