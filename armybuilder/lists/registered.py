"""A list's own actions, and the addresses at which this app finds a list."""

from collections.abc import Iterator

from django.urls import reverse

from armybuilder.web.registry import GAME_LINKS, SITE_LINKS, Link
from units.rules.game import Game

from . import addresses, sources
from .locations import OWN, SHARED
from .pages import ACTIONS, ListPage

addresses.register(OWN, sources.own)
addresses.register(SHARED, sources.shared)


@SITE_LINKS.register("main", order=10)
def my_lists(_: None) -> Iterator[Link]:
    yield Link("My lists", reverse("lists:mine"))


@GAME_LINKS.register("start", order=5)
def paste_a_list(game: Game) -> Iterator[Link]:
    yield Link("Paste a list", reverse("lists:paste", query={"ruleset": game.key}))


@ACTIONS.register("build", order=20)
def paste_units(page: ListPage) -> Iterator[Link]:
    if page.draft:
        yield Link("Paste a list", reverse("lists:paste-into", args=[page.draft.saved.key]))


@ACTIONS.register("share", order=10)
def share(page: ListPage) -> Iterator[Link]:
    if page.draft:
        yield Link("Share", reverse("lists:share", args=[page.draft.saved.key]))


@ACTIONS.register("files", order=10)
def files(page: ListPage) -> Iterator[Link]:
    yield Link("Download JSON", page.location.url_of("file"))
    yield Link("Download .xlsx", page.location.url_of("xlsx"), nofollow=True)
    yield Link("Download CSV", page.location.url_of("csv"), nofollow=True)
