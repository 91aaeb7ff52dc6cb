"""Remembers an invitation while its guest goes to build, paste or upload a list, so that Play leads back to it."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest
from django.urls import reverse

from armybuilder.accounts import guests

from . import access, starting
from .models import Battle

WAY_BACK = "When your list is ready, choose Play in its menu to join the battle."
_IN_SESSION = "invited_to_battle"


@dataclass(frozen=True)
class Invitation:
    battle: Battle
    host: str

    @property
    def url(self) -> str:
        return reverse("battles:join", args=[self.battle.join_key])


def remember(request: HttpRequest, battle: Battle) -> None:
    request.session[_IN_SESSION] = battle.join_key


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
    return Invitation(sides[0].battle, sides[0].name)
