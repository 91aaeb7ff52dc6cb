"""Remembers an invitation while its guest goes to build, paste or upload a list, so that Play leads back to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import Http404, HttpRequest
from django.urls import reverse

from armybuilder.accounts import guests
from armybuilder.lists.models import SavedList
from armybuilder.lists.scenarios import Assignment
from units.rules.game import Game

from . import access, starting
from .models import Battle, BattleSide

WAY_BACK = "When your list is ready, choose Play in its menu to join the battle."
_IN_SESSION = "invited_to_battle"
_NAME_IN_SESSION = "invited_as"
_LIST_IN_SESSION = "building_for_battle"


@dataclass(frozen=True)
class Invitation:
    battle: Battle
    host: str
    #: What the guest typed as their name before they went for a list.
    guest: str = ""
    #: The key of the list that they started for it, if any.
    building: str = ""

    @property
    def url(self) -> str:
        return reverse("battles:join", args=[self.battle.join_key])

    def host_has(self, assignment: Assignment | None) -> bool:
        if assignment is None or not assignment.is_one_side_of(self.battle.scenario):
            return False
        return assignment.side.key == self.battle.first_side_key


def remember(request: HttpRequest, battle: Battle, name: str = "") -> None:
    request.session[_IN_SESSION] = battle.join_key
    request.session[_NAME_IN_SESSION] = name
    request.session.pop(_LIST_IN_SESSION, None)


def remember_list(request: HttpRequest, saved: SavedList) -> None:
    """Its builder then leads to the battle."""
    request.session[_LIST_IN_SESSION] = saved.key


def waiting(request: HttpRequest) -> Invitation | None:
    """The one remembered, for as long as it has room for the visitor's list."""
    key = request.session.get(_IN_SESSION)
    if not key:
        return None
    try:
        sides = access.sides_of(join_key=key)
    except Http404:
        return None
    if len(sides) > 1 or starting.why_shut(guests.visitor(request), sides):
        return None
    guest, building = request.session.get(_NAME_IN_SESSION, ""), request.session.get(_LIST_IN_SESSION, "")
    return Invitation(sides[0].battle, sides[0].name, guest, building)


def news_of_lapse(request: HttpRequest, game: Game) -> str:
    """Why the one remembered no longer has room, or "". It is then forgotten, so that this is said once."""
    key = request.session.get(_IN_SESSION)
    if not key:
        return ""
    try:
        sides = access.sides_of(join_key=key)
    except Http404:
        del request.session[_IN_SESSION]
        return "The invitation that you had to a battle no longer works. Ask your opponent for a new one."
    if sides[0].battle.game is not game or access.side_of(guests.visitor(request), sides):
        return ""
    cause = _why_lapsed(sides)
    if cause:
        del request.session[_IN_SESSION]
    return cause


def _why_lapsed(sides: Sequence[BattleSide]) -> str:
    if access.has_two_players(sides):
        return "Someone else has joined the battle that you were invited to, so it has no room for you."
    if sides[0].battle.ended_at:
        return "The battle that you were invited to has ended. If its player reopens it, your link will work again."
    if len(sides) > 1:
        return "The battle that you were invited to now has both its lists. Open your link again to play one of them."
    return ""
