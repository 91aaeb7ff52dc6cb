"""Where the GEV-WWII pages go among that game's tabs."""

from collections.abc import Iterator

from django.urls import reverse

from armybuilder.games.tabs import DESIGN, UNITS, TabLink
from armybuilder.web.registry import GAME_LINKS, Link
from units.rules.game import Game
from units.rules.wwii import GAME


@GAME_LINKS.register("tabs", order=15)
def vehicle_pages(game: Game) -> Iterator[Link]:
    if game is GAME:
        yield TabLink("Compare", reverse("vehicles:vehicles"), tab=UNITS)
        yield TabLink("My vehicles", reverse("vehicles:mine"), tab=UNITS)
        yield TabLink("Spreadsheet", reverse("vehicles:spreadsheet"), tab=UNITS)
        yield TabLink("Rating calculator", reverse("vehicles:calculator"), tab=DESIGN)
