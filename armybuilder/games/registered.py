"""The links to a game's own pages."""

from collections.abc import Iterator

from django.urls import reverse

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


@GAME_LINKS.register("tabs", order=30)
def rules(game: Game) -> Iterator[Link]:
    yield TabLink("Summary", reverse("games:rules", args=[game.key]), tab=RULES)
