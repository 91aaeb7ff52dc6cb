"""Choosing a list for a side: one of the visitor's own, the game's starter, or one at a pasted link."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils import timezone

from armybuilder.accounts import guests
from armybuilder.lists import addresses, drafts
from armybuilder.lists.drafts import Draft
from armybuilder.lists.locations import Mount
from armybuilder.lists.sources import Source
from armybuilder.odds.opponents import STARTER
from units import catalogues
from units.rules.evaluation import evaluate
from units.rules.game import Game
from units.rules.refusal import Refusal

from . import starting

_MOST_OFFERED = 50
#: A starter list has no page of its own, so its game's stands for it.
_GAME = Mount("games:catalogue", "games")


@dataclass(frozen=True)
class Chooser:
    """What battles/_chooser.html draws."""

    #: The visitor's own, whose waiting edits the page sends first.
    drafts: list[Draft]
    #: Each choice's words, by its address.
    choices: dict[str, str]
    #: What a refused form had.
    picked: str
    link: str


def chooser(request: HttpRequest, game: Game, playing: Source | None = None) -> Chooser:
    """`playing` is the list that the other side has, which is offered last."""
    versions = drafts.versions_of(guests.visitor(request)).filter(saved__ruleset=game.key)
    own = [Draft.of(version) for version in versions[:_MOST_OFFERED]]
    choices = {}
    for draft in own:
        if draft.army.units:
            choices[draft.saved.get_absolute_url()] = _described(draft)
    choices[STARTER] = f"{game.starter.name} (starter list)"
    if playing:
        choices.pop(playing.url, None)
        choices[playing.url] = "This same list"
        if playing.draft and all(draft.saved.pk != playing.draft.saved.pk for draft in own):
            own.append(playing.draft)
    return Chooser(own, choices, request.POST.get("list", ""), request.POST.get("link", ""))


def _described(draft: Draft) -> str:
    """Untitled lists are told apart by their first units."""
    if draft.army.name:
        return draft.army.name
    first_units = [piece.name for piece in draft.force.pieces if len(piece.path) == 1][:3]
    return f"Untitled: {', '.join(first_units)}"


def chosen(request: HttpRequest, game: Game) -> Source:
    """A pasted link wins over the menu, which always has something picked."""
    address = request.POST.get("link", "").strip() or request.POST.get("list", "")
    if not address:
        raise Refusal("Choose a list to play.")
    source = _starter(game) if address == STARTER else addresses.find(request, address)
    starting.check(source, game)
    return source


def _starter(game: Game) -> Source:
    revision = catalogues.built_in_revision(game.key)
    location = _GAME.at(game.key)
    return Source(evaluate(game.starter, catalogues.load(revision)), revision, location, location.url, timezone.now())
