"""Who may open a battle. Every page of one asks here, and so none shows a sealed list to the wrong person."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.http import Http404, HttpRequest

from armybuilder.accounts import guests
from armybuilder.accounts.models import User
from armybuilder.web.registry import Registry

from . import seals
from .models import Battle, BattleSide


@dataclass(frozen=True)
class Seat:
    """Someone's place at a battle."""

    battle: Battle
    #: The number of their side. None for a spectator, who may not mark.
    side: int | None
    #: Both sides, for `state_of`, which otherwise fetches them.
    sides: Sequence[BattleSide] = ()


@dataclass(frozen=True)
class Unseated:
    """Someone who asks for a battle in which neither side is theirs."""

    user: User
    battle: Battle


#: An app that starts battles yields the number of a side that the user may share, as a player's second device does.
SHARED_SIDES: Registry[Unseated, int] = Registry("events")


def as_player(request: HttpRequest, key: str) -> Seat:
    """To anyone else the battle is absent."""
    user = guests.visitor(request)
    if user is None:
        raise Http404
    sides = sides_of(key=key)
    own = side_of(user, sides)
    if own is None:
        shared = SHARED_SIDES.parts(Unseated(user, sides[0].battle))
        if not shared or is_sealed_to(user, sides):
            raise Http404
        return Seat(sides[0].battle, shared[0], sides)
    if own.removed_at or is_sealed_to(user, sides):
        raise Http404
    return Seat(own.battle, own.number, sides)


def as_spectator(request: HttpRequest, key: str) -> Seat:
    sides = sides_of(watch_key=key)
    if any(side.sealed_as for side in sides) and is_sealed_to(guests.visitor(request), sides):
        raise Http404
    return Seat(sides[0].battle, None, sides)


def sides_of(**keys: str) -> Sequence[BattleSide]:
    """Those of the battle that has this key, with the battle, in one query. This checks nobody's right to them."""
    lookups = {f"battle__{name}": key for name, key in keys.items()}
    sides = list(BattleSide.objects.select_related("battle").filter(**lookups))
    if not sides:
        raise Http404
    for side in sides:
        side.battle = sides[0].battle
    return sides


def side_of(user: User | None, sides: Iterable[BattleSide]) -> BattleSide | None:
    return next((side for side in sides if user and side.player_id == user.pk), None)


def has_two_players(sides: Iterable[BattleSide]) -> bool:
    return sum(side.player_id is not None for side in sides) > 1


def is_sealed_to(user: User | None, sides: Iterable[BattleSide]) -> bool:
    """A battle is shut, whole, to whoever may not read one of its lists: even the score tells of a list."""
    return bool(seals.shut_to(user, (side.sealed_as for side in sides)))
