"""The other list in a match-up: one of the player's own, a shared one, or the game's starter."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest
from django.urls import resolve

from armybuilder.accounts import guests
from armybuilder.lists import drafts
from armybuilder.lists.sources import Source
from units import catalogues
from units.rules.force import Force
from units.rules.game import Game
from units.rules.refusal import Refusal

STARTER = "starter"
_MOST_OFFERED = 50
_NOT_FOUND = "No list on this site has that link. It may have been revoked, or be from another site."


@dataclass(frozen=True)
class Opponent:
    title: str
    force: Force
    #: What names it in an address.
    address: str


def asked_for(request: HttpRequest, game: Game) -> Opponent | None:
    """Of a pasted link only the path is read: nothing is ever fetched."""
    given = request.GET.get("against", "").strip()
    if not given:
        return None
    if given == STARTER:
        return Opponent(game.starter.name, Force(game.starter, catalogues.built_in(game.key)), STARTER)
    source = _at(request, given)
    report = source.report
    if report.game is not game:
        raise Refusal(f"“{report.title}” is a list for {report.game.name}, so choose one for {game.name} instead.")
    return Opponent(report.title, report.force, source.url)


def on_offer(request: HttpRequest, source: Source, chosen: Opponent | None) -> dict[str, str]:
    """Each choice's title, by its address."""
    game = source.report.game
    own = drafts.versions_of(guests.visitor(request)).filter(saved__ruleset=game.key)[:_MOST_OFFERED]
    choices = {
        version.saved.get_absolute_url(): version.document.get("name") or f"Untitled {game.name} list"
        for version in own
    }
    choices.pop(source.url, None)
    choices |= {STARTER: f"{game.starter.name} (starter list)", source.url: "This same list"}
    if chosen:
        choices.setdefault(chosen.address, chosen.title)
    return choices


def _at(request: HttpRequest, link: str) -> Source:
    """Every address of a list has readers under it, and each is mounted with the function that finds the list."""
    try:
        path = urlsplit(link if "//" in link or link.startswith("/") else f"//{link}").path.rstrip("/")
    except ValueError:
        raise Refusal(_NOT_FOUND) from None
    for base in (path, path.rpartition("/")[0]):
        try:
            found = resolve(f"{base}/odds/").kwargs
            if "find" in found:
                source: Source = found["find"](request, found["key"])
                return source
        except Http404:
            continue
    raise Refusal(_NOT_FOUND)
