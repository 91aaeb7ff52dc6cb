"""The links to a game's own pages."""

from collections.abc import Iterator

from django.urls import reverse

from armybuilder.web.registry import GAME_LINKS, Link
from units.rules.game import Game


@GAME_LINKS.register("reference", order=10)
def catalogue_and_rules(game: Game) -> Iterator[Link]:
    yield Link("Catalogue", reverse("games:catalogue", args=[game.key]))
    yield Link("Rules", reverse("games:rules", args=[game.key]))


@GAME_LINKS.register("tools", order=10)
def workshops_and_pages(game: Game) -> Iterator[Link]:
    for workshop in game.workshops:
        yield Link(workshop.title, reverse("games:workshop", args=[game.key, workshop.unit]))
    for page in game.pages:
        yield Link(page.title, page.url)
