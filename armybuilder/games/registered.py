"""The links to a game's own pages."""

from collections.abc import Iterator

from django.urls import reverse

from armybuilder.lists.pages import ACTIONS, ListPage
from armybuilder.web.registry import GAME_LINKS, Link
from units.rules.game import Game

from .tabs import DESIGN, RULES, UNITS, TabLink


@GAME_LINKS.register("tabs", order=10)
def catalogue(game: Game) -> Iterator[Link]:
    yield TabLink("All", reverse("games:catalogue", args=[game.key]), tab=UNITS)


@GAME_LINKS.register("tabs", order=20)
def workshops(game: Game) -> Iterator[Link]:
    for workshop in game.workshops:
        yield TabLink(workshop.title, reverse("games:workshop", args=[game.key, workshop.unit]), tab=DESIGN)


@GAME_LINKS.register("tabs", order=15)
def home_made_units(game: Game) -> Iterator[Link]:
    if game.designer:
        yield TabLink(game.designer.title, reverse("games:unit-workshop", args=[game.key]), tab=DESIGN)
        yield TabLink("My units", reverse("games:my-units", args=[game.key]), tab=UNITS)


@ACTIONS.register("build", order=35)
def design_a_unit(page: ListPage) -> Iterator[Link]:
    if page.draft and page.game.designer:
        query = {"list": page.draft.saved.key}
        yield Link("Design a unit", reverse("games:unit-workshop", args=[page.game.key], query=query))


@GAME_LINKS.register("tabs", order=30)
def rules(game: Game) -> Iterator[Link]:
    yield TabLink("Summary", reverse("games:rules", args=[game.key]), tab=RULES)
