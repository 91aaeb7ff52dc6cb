"""Who plays in an event, and what they handed in. Only `events.entries` and `events.rulings` write these."""

import json
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.lists.models import FrozenList, SavedList
from units.models.keys import new_key

from .events import Event, Side


class Entrant(models.Model):
    class State(models.TextChoices):
        MISSING = "missing"
        SUBMITTED = "submitted"
        RETURNED = "returned"
        APPROVED = "approved"

    class Left(models.TextChoices):
        WITHDRAWN = "withdrawn"
        REMOVED = "removed"

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants")
    side = models.ForeignKey(Side, models.RESTRICT, related_name="entrants")
    #: Names it in addresses, and opens nothing.
    key = models.CharField(max_length=32, unique=True, default=new_key)
    #: The private link's key. Whoever follows it becomes a holder.
    secret = models.CharField(max_length=32, unique=True, default=new_key)
    #: Empty once its player's account is deleted.
    name = models.CharField(max_length=100, blank=True)
    state = models.CharField(max_length=16, choices=State, default=State.MISSING)
    #: Empty while it holds a place.
    left = models.CharField(max_length=16, choices=Left, blank=True)
    #: The last of its receipts, which is the one that counts.
    receipt = models.ForeignKey("Receipt", models.SET_NULL, null=True, blank=True, related_name="+")
    #: Why its list was returned.
    comment = models.TextField(blank=True)
    #: Why it may hand in a list that is not legal.
    waiver = models.TextField(blank=True)
    extended_until = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name or "A former player"

    def get_absolute_url(self) -> str:
        return reverse("clubs:entry", args=[self.key])

    @property
    def private_url(self) -> str:
        return reverse("clubs:entry-link", args=[self.secret])

    @property
    def standing(self) -> str:
        return (self.left or self.state).title()

    @property
    def fielded(self) -> bool:
        """Whether it has a list that stands. No other is ever revealed."""
        return not self.left and self.state in (self.State.SUBMITTED, self.State.APPROVED)

    @property
    def closed(self) -> str:
        return self.event.closed(self.extended_until)

    @property
    def due(self) -> str:
        return self.event.when(max(self.event.deadline, self.extended_until or self.event.deadline))


class Receipt(models.Model):
    """A list as the event took it. A row never changes: a resubmission, a waiver or a new check makes the next."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="receipts", db_index=False)
    key = models.CharField(max_length=32, unique=True, default=new_key)
    number = models.PositiveIntegerField()
    frozen = models.ForeignKey(FrozenList, models.PROTECT, related_name="receipts")
    side = models.CharField(max_length=100)
    #: What made it, such as "Submitted by the player".
    cause = models.CharField(max_length=100)
    waiver = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant", "number"], name="one_receipt_to_a_number")]

    def __str__(self) -> str:
        return f"Receipt {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("clubs:receipt", args=[self.key])


class Holder(models.Model):
    """A user who may act as an entrant. The first is the player; later ones are their other devices."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="holders", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holding")
    #: The list that they are building for it.
    saved = models.ForeignKey(SavedList, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "event entries"
        constraints = [models.UniqueConstraint(fields=["entrant", "user"], name="a_user_holds_an_entry_once")]

    def __str__(self) -> str:
        return f"Holder {self.pk}"

    @classmethod
    def personal_data(cls, user: User) -> list[dict[str, Any]]:
        return [
            {
                "club": entrant.event.club.name,
                "event": entrant.event.name,
                "name": entrant.name,
                "side": entrant.side.name,
                "state": entrant.standing,
                "comment": entrant.comment,
                "waiver": entrant.waiver,
                "receipts": [
                    {"number": r.number, "made": r.created_at.isoformat(), "list": json.loads(r.frozen.file)}
                    for r in entrant.receipts.select_related("frozen").order_by("number")
                ],
            }
            for entrant in Entrant.objects.filter(holders__user=user).select_related("event__club", "side")
        ]

    @classmethod
    def before_merging_users(cls, guest: User, into: User) -> None:
        for kept in cls.objects.filter(user=into, entrant__holders__user=guest):
            twin = cls.objects.get(user=guest, entrant=kept.entrant_id)
            first, second = sorted((kept, twin), key=lambda holder: holder.pk)
            first.user = into
            first.saved_id = twin.saved_id or kept.saved_id
            second.delete()
            first.save()

    @classmethod
    def before_deleting_user(cls, user: User) -> None:
        """A revealed list stays, with no name. Any other entry goes, with all that it handed in."""
        for entrant in Entrant.objects.filter(holders__user=user).select_related("event"):
            if entrant.holders.all()[0].user_id != user.pk:
                continue
            handed_in = list(entrant.receipts.values_list("frozen", flat=True))
            if entrant.event.revealed and entrant.fielded:
                Entrant.objects.filter(pk=entrant.pk).update(name="", comment="", secret=new_key())
                entrant.holders.all().delete()
                entrant.receipts.exclude(pk=entrant.receipt_id or 0).delete()
            else:
                entrant.delete()
            FrozenList.unused().filter(pk__in=handed_in).delete()
