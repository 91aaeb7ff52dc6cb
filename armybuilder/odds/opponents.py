"""The other list in a match-up: one of the player's own, a shared one, or the game's starter."""

from dataclasses import dataclass

from django.http import HttpRequest

from armybuilder.accounts import guests
from armybuilder.lists import addresses, drafts
from armybuilder.lists.locations import Location
from armybuilder.lists.sources import Source
from units import catalogues
from units.rules.force import Force
from units.rules.game import Game
from units.rules.refusal import Refusal

STARTER = "starter"
_MOST_OFFERED = 50

_OTHER_FIGURES = ("modified-catalogue", "older-standard")


@dataclass(frozen=True)
class OwnFigures:
    """How a list's figures come not to be the standard ones."""

    title: str
    prices: str
    #: What it uses that differs, unless a club answers for that.
    differences: list[str]


def own_figures(source: Source) -> OwnFigures | None:
    prices = source.prices()
    differences = [each.message for each in source.report.problems if each.code in _OTHER_FIGURES]
    if not prices and not differences:
        return None
    return OwnFigures(source.report.title, prices, differences)


@dataclass(frozen=True)
class Opponent:
    title: str
    force: Force
    #: None for the starter list.
    location: Location | None = None
    figures: OwnFigures | None = None

    @property
    def address(self) -> str:
        """What names it in a query."""
        return self.location.url if self.location else STARTER


def address_given(request: HttpRequest) -> str:
    """The match-up's menu and its box for a link share a name. A pasted link comes last, and wins."""
    for address in reversed(request.GET.getlist("against")):
        if address.strip():
            return address.strip()
    return ""


def asked_for(request: HttpRequest, game: Game) -> Opponent | None:
    given = address_given(request)
    if not given:
        return None
    if given == STARTER:
        return Opponent(game.starter.name, Force(game.starter, catalogues.built_in(game.key)))
    source = addresses.find(request, given)
    report = source.report
    if report.game is not game:
        raise Refusal(f"“{report.title}” is a list for {report.game.name}, so choose one for {game.name} instead.")
    return Opponent(report.title, report.force, source.location, own_figures(source))


def on_offer(request: HttpRequest, source: Source, chosen: Opponent | None) -> dict[str, str]:
    """Each choice's title, by its address."""
    game = source.report.game
    own = drafts.versions_of(guests.visitor(request)).filter(saved__ruleset=game.key)
    choices = {}
    for version in own[:_MOST_OFFERED]:
        title = version.document.get("name") or f"Untitled {game.name} list"
        choices[version.saved.get_absolute_url()] = title
    # This list goes last, under a title of its own.
    choices.pop(source.url, None)
    choices[STARTER] = f"{game.starter.name} (starter list)"
    choices[source.url] = "This same list"
    if chosen:
        choices.setdefault(chosen.address, chosen.title)
    return choices
