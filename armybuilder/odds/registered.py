"""The links to the odds and the match-up, for a game that has combat rules."""

from collections.abc import Iterator

from django.urls import reverse

from armybuilder.games.tabs import TabLink
from armybuilder.lists.pages import ACTIONS, ListPage
from armybuilder.web.registry import GAME_LINKS, Link
from units.rules.game import Game
from units.rules.odds.combat import combat_of


@ACTIONS.register("play", order=20)
def odds_of_a_list(page: ListPage) -> Iterator[Link]:
    if combat_of(page.game):
        yield Link("Odds", page.location.url_of("odds"))
        yield Link("Match-up", page.location.url_of("match-up"))


@GAME_LINKS.register("tabs", order=40)
def odds_of_a_game(game: Game) -> Iterator[Link]:
    if combat_of(game):
        yield TabLink("Odds", reverse("odds:game", args=[game.key]), tab="Odds")
