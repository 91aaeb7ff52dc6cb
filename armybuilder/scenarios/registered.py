"""A game's scenarios among its pages."""

from collections.abc import Iterator

from django.urls import reverse

from armybuilder.games.tabs import RULES, TabLink
from armybuilder.web.registry import GAME_LINKS, Link
from units.rules.game import Game


@GAME_LINKS.register("tabs", order=31)
def scenarios(game: Game) -> Iterator[Link]:
    if game.scenarios:
        yield TabLink("Scenarios", reverse("scenarios:game", args=[game.key]), tab=RULES)


@GAME_LINKS.register("start", order=3)
def start_from_a_scenario(game: Game) -> Iterator[Link]:
    if game.scenarios:
        yield Link("From a scenario", reverse("scenarios:game", args=[game.key], fragment="scenarios"))
