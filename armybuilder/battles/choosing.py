"""Choosing a list for a side: one of the visitor's own, a scenario's force, the game's starter, or one at a link."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils import timezone

from armybuilder.accounts import guests
from armybuilder.lists import addresses, drafts
from armybuilder.lists.drafts import Draft
from armybuilder.lists.locations import Mount
from armybuilder.lists.scenarios import Assignment, shipped_sides
from armybuilder.lists.sources import Source
from armybuilder.odds.opponents import STARTER
from units import catalogues
from units.rules.evaluation import evaluate
from units.rules.game import Game
from units.rules.refusal import Refusal

from . import starting
from .copies import Playable, ReadyForce
from .models import Battle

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


@dataclass(frozen=True)
class Opposed:
    """The side of a scenario that the chosen list will face."""

    scenario_url: str
    side_key: str

    @classmethod
    def of_battle(cls, battle: Battle) -> "Opposed | None":
        linked = battle.scenario
        return cls(linked.url, battle.first_side_key) if linked and battle.first_side_key else None

    @classmethod
    def of_list(cls, source: Source) -> "Opposed | None":
        own = source.assignment
        return cls(own.linked.url, own.side.key) if own and own.is_one_side_of(own.linked) else None

    def is_faced_by(self, assignment: Assignment | None) -> bool:
        if assignment is None:
            return False
        return assignment.linked.url == self.scenario_url and assignment.side.key != self.side_key


def chooser(request: HttpRequest, game: Game, playing: Source | None = None, opposed: Opposed | None = None) -> Chooser:
    """`playing` is the list that the other side has, which is offered last."""
    versions = drafts.versions_of(guests.visitor(request)).filter(saved__ruleset=game.key)
    own = [Draft.of(version) for version in versions[:_MOST_OFFERED]]
    choices = _for_another_side(game, own, opposed) if opposed else {}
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


def _for_another_side(game: Game, own: list[Draft], opposed: Opposed) -> dict[str, str]:
    """The first choice is the one picked. It must not be a second force for the side that is taken."""
    choices = {}
    for draft in own:
        if draft.army.units and opposed.is_faced_by(draft.assignment):
            choices[draft.saved.get_absolute_url()] = _described(draft)
    for address, assignment in _ready_sides(game).items():
        if opposed.is_faced_by(assignment):
            choices[address] = f"{assignment.side.name} (the scenario's force)"
    return choices or {"": "Choose a list"}


def _ready_sides(game: Game) -> dict[str, Assignment]:
    """Those of the game's own scenarios that have nothing to choose, by what the menu calls them."""
    ready = [each for each in shipped_sides(game) if each.side.can_be_played]
    return {f"side:{each.key_in(game)}": each for each in ready}


def _described(draft: Draft) -> str:
    """Untitled lists are told apart by their first units."""
    if draft.army.name:
        return draft.army.name
    first_units = [piece.name for piece in draft.force.pieces if len(piece.path) == 1][:3]
    return f"Untitled: {', '.join(first_units)}"


def chosen(request: HttpRequest, game: Game) -> Playable:
    """A pasted link wins over the menu."""
    address = request.POST.get("link", "").strip() or request.POST.get("list", "")
    if not address:
        raise Refusal("Choose a list to play.")
    if assignment := _ready_sides(game).get(address):
        return _ready_force(game, assignment)
    source = _starter(game) if address == STARTER else addresses.find(request, address)
    starting.check(source, game)
    return source


def _starter(game: Game) -> Source:
    revision = catalogues.built_in_revision(game.key)
    location = _GAME.at(game.key)
    return Source(evaluate(game.starter, catalogues.load(revision)), revision, location, location.url, timezone.now())


def _ready_force(game: Game, assignment: Assignment) -> ReadyForce:
    revision = catalogues.built_in_revision(game.key)
    army = assignment.side.army(game.key, assignment.side.name)
    return ReadyForce(evaluate(army, catalogues.load(revision)), revision, assignment)
