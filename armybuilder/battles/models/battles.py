"""A battle, and the one or two sides that fight it."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from armybuilder.lists.models import FrozenList
from units.models.keys import new_key
from units.rules import registry
from units.rules.game import Game


class Battle(models.Model):
    #: Names it in its players' addresses, and opens nothing for anyone else.
    key = models.CharField(max_length=32, unique=True, default=new_key)
    #: Whoever has this link may take the free side.
    join_key = models.CharField(max_length=32, unique=True, default=new_key)
    #: Whoever has this link may read the sheet.
    watch_key = models.CharField(max_length=32, unique=True, default=new_key)
    ruleset = models.CharField(max_length=64)
    #: Raised by every change, so that a phone can ask for news in one query.
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.game.name} battle"

    @property
    def game(self) -> Game:
        return registry.game(self.ruleset)


class BattleSide(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides", db_index=False)
    #: 1 or 2.
    number = models.PositiveSmallIntegerField()
    #: None for a side that is played on the other side's phone, or whose player has gone.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="battle_sides"
    )
    frozen = models.ForeignKey(FrozenList, models.PROTECT, related_name="battle_sides")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["battle", "number"], name="one_side_to_a_number")]

    def __str__(self) -> str:
        return self.frozen.title
