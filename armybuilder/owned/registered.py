"""The links to Models I own, and to a list's shopping list."""

from collections.abc import Iterator

from django.urls import reverse

from armybuilder.games.tabs import TabLink
from armybuilder.lists.pages import ACTIONS, ListPage
from armybuilder.web.registry import GAME_LINKS, Link
from units.rules.game import Game


@GAME_LINKS.register("tabs", order=50)
def models_i_own(game: Game) -> Iterator[Link]:
    yield TabLink("Models I own", reverse("owned:counts", args=[game.key]), tab="Models")


@ACTIONS.register("build", order=50)
def shopping_list(page: ListPage) -> Iterator[Link]:
    if page.draft:
        yield Link("Shopping list", reverse("owned:shopping", args=[page.draft.saved.key]))
