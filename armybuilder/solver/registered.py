"""The links to the solver's pages."""

from collections.abc import Iterator

from django.urls import reverse

from armybuilder.lists.pages import ACTIONS, ListPage
from armybuilder.web.registry import GAME_LINKS, Link
from units.rules.game import Game
from units.rules.solver.solving import solving_of


@ACTIONS.register("build", order=10)
def finish(page: ListPage) -> Iterator[Link]:
    if page.draft:
        yield Link("Finish for me", reverse("solver:finish", args=[page.draft.saved.key]))


@GAME_LINKS.register("tools", order=20)
def find_and_surprise(game: Game) -> Iterator[Link]:
    if finder := solving_of(game).finder:
        yield Link(finder.title, reverse("solver:find", args=[game.key]))
    yield Link("Surprise me", reverse("solver:surprise", args=[game.key]), nofollow=True)
