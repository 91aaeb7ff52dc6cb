"""The links to what can be printed."""

from collections.abc import Iterator

from django.urls import reverse

from armybuilder.games.tabs import RULES, TabLink
from armybuilder.lists.pages import ACTIONS, ListPage
from armybuilder.web.registry import GAME_LINKS, Link
from units.rules.game import Game


@ACTIONS.register("play", order=10)
def print_and_text(page: ListPage) -> Iterator[Link]:
    yield Link("Roster and print", page.location.url_of("roster"))
    yield Link("Copy as text", page.location.url_of("text"))


@GAME_LINKS.register("tabs", order=35)
def reference(game: Game) -> Iterator[Link]:
    yield TabLink("Reference to print", reverse("printing:reference", args=[game.key]), tab=RULES)
