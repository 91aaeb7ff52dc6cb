"""A player's battles at a glance. No list is loaded, so a page of them takes the same few queries as one."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse

from armybuilder.accounts.models import User

from . import naming, seals
from .models import Battle


@dataclass(frozen=True)
class Row:
    battle: Battle
    title: str
    #: Empty while the battle is sealed to this player.
    url: str

    @property
    def scenario(self) -> str:
        linked = self.battle.scenario
        return linked.scenario.name if linked else ""


def battles_of(user: User | None) -> QuerySet[Battle]:
    """The last played first."""
    if user is None:
        return Battle.objects.none()
    theirs = Battle.objects.filter(sides__player=user, sides__removed_at=None)
    return theirs.order_by("-changed_at", "-pk").prefetch_related("sides")


def rows(user: User | None, battles: Iterable[Battle]) -> list[Row]:
    listed = list(battles)
    shut = seals.shut_to(user, (side.sealed_as for battle in listed for side in battle.sides.all()))
    return [_row(battle, shut) for battle in listed]


def _row(battle: Battle, shut: frozenset[str]) -> Row:
    sides = battle.sides.all()
    if any(side.sealed_as in shut for side in sides):
        return Row(battle, "A battle with a hidden list", "")
    page = "battles:result" if battle.ended_at else "battles:battle"
    return Row(battle, naming.versus(sides), reverse(page, args=[battle.key]))
