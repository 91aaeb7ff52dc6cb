"""Who may open a battle."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from armybuilder.accounts import guests

from .models import Battle, BattleSide


@dataclass(frozen=True)
class Seat:
    """Someone's place at a battle."""

    battle: Battle
    #: The number of their side. None for a spectator, who may not mark.
    side: int | None


def as_player(request: HttpRequest, key: str) -> Seat:
    """To anyone else the battle is absent."""
    user = guests.visitor(request)
    if user is None:
        raise Http404
    side = BattleSide.objects.select_related("battle").filter(battle__key=key, player=user).first()
    if side is None:
        raise Http404
    return Seat(side.battle, side.number)


def as_spectator(request: HttpRequest, key: str) -> Seat:
    return Seat(get_object_or_404(Battle, watch_key=key), None)
