"""The links to the solver's pages."""

from collections.abc import Iterator

from django.urls import reverse

from armybuilder.games.tabs import DESIGN, TabLink
from armybuilder.lists.pages import ACTIONS, ListPage
from armybuilder.web.registry import GAME_LINKS, Link
from units.rules.game import Game
from units.rules.solver.solving import solving_of


@ACTIONS.register("build", order=10)
def finish(page: ListPage) -> Iterator[Link]:
    if page.draft:
        yield Link("Finish for me", reverse("solver:finish", args=[page.draft.saved.key]))


@GAME_LINKS.register("tabs", order=25)
def find(game: Game) -> Iterator[Link]:
    if finder := solving_of(game).finder:
        yield TabLink(finder.title, reverse("solver:find", args=[game.key]), tab=DESIGN)


@GAME_LINKS.register("start", order=10)
def surprise(game: Game) -> Iterator[Link]:
    yield Link("Surprise me", reverse("solver:surprise", args=[game.key]), nofollow=True)
