"""Published forces. Only `publishing.forces` writes these."""

import json
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.lists.models import FrozenList, SavedList
from units.models.keys import new_key

from .clubs import Club


class PublishedForce(models.Model):
    """One version of a force, at an address of its own."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="forces", db_index=False)
    key = models.CharField(max_length=32, unique=True, default=new_key)
    #: The same for every version of one force.
    series = models.CharField(max_length=32, default=new_key)
    number = models.PositiveIntegerField(default=1)
    latest = models.BooleanField(default=True)
    frozen = models.ForeignKey(FrozenList, models.PROTECT, related_name="forces")
    player = models.CharField(max_length=100, blank=True)
    #: Whose name `player` is, so that it goes when their account does.
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="forces")
    #: The draft that it was made from, so that publishing that again is offered as a correction.
    saved = models.ForeignKey(SavedList, models.SET_NULL, null=True, blank=True, related_name="+")
    note = models.TextField(blank=True)
    #: Why it was published though it is not legal.
    waiver = models.TextField(blank=True)
    published_at = models.DateTimeField(default=timezone.now)
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    withdrawn_because = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "number"], name="one_force_to_a_version")]
        indexes = [models.Index(fields=["club", "-published_at"], name="a_clubs_newest_forces")]

    def __str__(self) -> str:
        return f"Published force {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("clubs:force", args=[self.key])

    @property
    def versions(self) -> "models.QuerySet[PublishedForce]":
        return PublishedForce.objects.filter(series=self.series).order_by("number")

    @classmethod
    def personal_data(cls, user: User) -> list[dict[str, Any]]:
        return [
            {
                "club": force.club.name,
                "address": force.get_absolute_url(),
                "player": force.player,
                "published": force.published_at.isoformat(),
                "withdrawn": bool(force.withdrawn_at),
                "list": json.loads(force.frozen.file),
            }
            for force in cls.objects.filter(person=user).select_related("club", "frozen")
        ]

    @classmethod
    def before_deleting_user(cls, user: User) -> None:
        cls.objects.filter(person=user).update(player="")
