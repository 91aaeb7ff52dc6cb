"""A battle, and the one or two sides that fight it."""

import json
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.lists.models import FrozenList
from armybuilder.lists.scenarios import LinkedScenario
from units.models.keys import new_key
from units.rules import limits, registry
from units.rules.game import Game

from .. import copies, seals

#: What each side is called when nothing else tells it from the other, by its number.
COLOURS = {1: "Red", 2: "Blue"}
#: How long a removed battle can be brought back.
REMOVED_KEPT = timedelta(days=30)
#: How long a battle is kept if nobody ever marks or ends it.
UNPLAYED_KEPT = timedelta(days=90)
_MARK_FIELDS = ("side", "path", "copy", "track", "marked", "turn")


class Battle(models.Model):
    #: Names it in its players' addresses, and opens nothing for anyone else.
    key = models.CharField(max_length=32, unique=True, default=new_key)
    #: Whoever has this link may take the free side.
    join_key = models.CharField(max_length=32, unique=True, default=new_key)
    #: Whoever has this link may read the sheet.
    watch_key = models.CharField(max_length=32, unique=True, default=new_key)
    ruleset = models.CharField(max_length=64)
    #: What it shows of the scenario that it is fought under, if there is one. `scenario` reads it.
    scenario_document = models.JSONField(null=True, blank=True)
    #: The address of the event that it counted for until the organiser changed the tables, or "".
    former_event_url = models.CharField(max_length=200, blank=True, default="")
    #: Raised by every change, so that a phone can ask for news in one query.
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.game.name} battle"

    def get_absolute_url(self) -> str:
        return reverse("battles:battle", args=[self.key])

    @property
    def game(self) -> Game:
        return registry.game(self.ruleset)

    @property
    def scenario(self) -> LinkedScenario | None:
        """Without its briefing and its sides, which stay on its page."""
        return LinkedScenario.read(self.scenario_document) if self.scenario_document else None

    @property
    def first_side_key(self) -> str:
        """The side of its scenario that it was started with, or "" if it had none to itself."""
        return str((self.scenario_document or {}).get("first_side", ""))

    def locked(self) -> "Battle | None":
        """Its row as it now is, held until the transaction ends."""
        return Battle.objects.select_for_update().filter(pk=self.pk).first()

    def change(self, **fields: Any) -> None:
        """Save these fields, and make it news to every phone."""
        Battle.objects.filter(pk=self.pk).update(version=F("version") + 1, changed_at=timezone.now(), **fields)

    def discard(self) -> None:
        """Delete it, with its copies of the lists."""
        frozen = list(self.sides.values_list("frozen", flat=True))
        self.delete()
        FrozenList.unused().filter(pk__in=frozen).only("pk").delete()

    @classmethod
    def personal_data(cls, user: User) -> list[dict[str, Any]]:
        battles = cls.objects.filter(sides__player=user).order_by("pk").prefetch_related("sides__frozen", "marks")
        return [battle._described_to(user) for battle in battles]

    def _described_to(self, user: User) -> dict[str, Any]:
        described: dict[str, Any] = {"game": self.ruleset, "started": self.created_at, "ended": self.ended_at}
        if self.scenario_document:
            described["scenario"] = self.scenario_document
        sides = self.sides.all()
        if seals.shut_to(user, (side.sealed_as for side in sides)):
            return described | {"sealed": True}
        described["sides"] = [side.described_to(user) for side in sides]
        in_order = sorted(self.marks.all(), key=lambda stored: stored.mark.stamp)
        described["marks"] = [{name: getattr(stored, name) for name in _MARK_FIELDS} for stored in in_order]
        return described

    @classmethod
    def before_merging_users(cls, guest: User, into: User) -> None:
        """Someone who turns out to hold both sides keeps one, and plays the other on the same phone."""
        for battle in cls.objects.select_for_update().filter(sides__player=guest).filter(sides__player=into):
            if battle.sides.filter(player=guest, removed_at=None).exists():
                battle.sides.update(removed_at=None)
            battle.sides.filter(player=guest).update(player=None, removed_at=None)
            battle.change(join_key=new_key())

    @classmethod
    def before_deleting_user(cls, user: User) -> None:
        for side in BattleSide.objects.filter(player=user).order_by("battle"):
            side.give_up()

    @classmethod
    def prune(cls) -> int:
        now = timezone.now()
        dropped = 0
        for side in BattleSide.objects.filter(removed_at__lt=now - REMOVED_KEPT):
            dropped += side.give_up()
        unplayed = cls.objects.filter(marks=None, ended_at=None, changed_at__lt=now - UNPLAYED_KEPT)
        deserted = cls.objects.exclude(sides__player__isnull=False)
        for unwanted in (unplayed, deserted):
            for battle in unwanted.all():
                with transaction.atomic():
                    # Asked again under the lock, so that one which has just been marked is kept.
                    if battle.locked() and unwanted.filter(pk=battle.pk).exists():
                        battle.discard()
                        dropped += 1
        return dropped


class BattleSide(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides", db_index=False)
    #: 1 or 2.
    number = models.PositiveSmallIntegerField()
    #: None for a side that is played on the other side's phone, or whose player has gone.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="battle_sides"
    )
    frozen = models.ForeignKey(FrozenList, models.PROTECT, related_name="battle_sides")
    #: What pages call it. The two sides' names always differ.
    name = models.CharField(max_length=limits.NAME)
    #: The key of the sealed list that it is a copy of, or "". See `seals`.
    sealed_as = models.CharField(max_length=32, blank=True)
    #: When its player took the battle off their list.
    removed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["battle", "number"], name="one_side_to_a_number")]

    def __str__(self) -> str:
        return self.name

    @property
    def colour(self) -> str:
        return COLOURS[self.number]

    def described_to(self, user: User) -> dict[str, Any]:
        return {
            "number": self.number,
            "name": self.name,
            "yours": self.player_id == user.pk,
            "list": json.loads(self.frozen.file),
        }

    @transaction.atomic
    def give_up(self) -> bool:
        """Leave it, nameless, to the other player. With none the battle goes, and the answer is true."""
        battle = self.battle.locked()
        if battle is None:
            return False
        opponent = battle.sides.exclude(pk=self.pk).exclude(player=None).first()
        if opponent is None:
            battle.discard()
            return True
        named = self.frozen
        self.frozen = copies.untitled(named)
        self.name = self.colour if opponent.name.casefold() != self.colour.casefold() else f"Side {self.number}"
        self.player = None
        self.removed_at = None
        self.save()
        named.delete()
        # The old invitation would let anyone who kept it take the side.
        battle.change(join_key=new_key())
        return False
