"""What other apps may add to the pages of lists. See `web.registry`."""

from dataclasses import dataclass

from django.http import HttpRequest

from armybuilder.web.registry import Menu, Panel, Registry
from units.rules.game import Game
from units.rules.problems import Problem

from .drafts import Draft
from .locations import Location
from .sources import Source


@dataclass(frozen=True)
class ListPage:
    """The page of one list. It holds no report, since a frozen list's page evaluates nothing."""

    location: Location
    game: Game
    #: Set in the builder. Any other page may be cached for everyone, so its actions must not depend on who asks.
    draft: Draft | None = None

    @classmethod
    def of(cls, source: Source) -> "ListPage":
        return cls(source.location, source.report.game, source.draft)


@dataclass(frozen=True)
class Opening:
    """The builder's page of a list, as it loads."""

    request: HttpRequest
    draft: Draft


ACTIONS: Menu[ListPage] = Menu(build="Build", play="Play", share="Show others", club="Show others", files="Keep a file")
BUILDER_PANELS: Registry[Draft, Panel] = Registry("head")
#: Asked only as the builder's page loads, and never for an edit.
OPENING_PANELS: Registry[Opening, Panel] = Registry("head")
#: The home page has room for two links from these.
HOME_PANELS: Registry[HttpRequest, Panel] = Registry("after the lists")
MY_LISTS_PANELS: Registry[HttpRequest, Panel] = Registry("after the lists")
#: Whether someone else sets the limits that a list is being built to, so that its owner is not told to raise them.
SETTINGS_FIXED: Registry[Draft, bool] = Registry("events")
#: For such a list, what its owner is told before anything else.
FIXED_SETTINGS_WARNINGS: Registry[Draft, Problem] = Registry("events")
