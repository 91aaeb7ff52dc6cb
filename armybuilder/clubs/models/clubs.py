"""A club and the people who run it."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models, transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from armybuilder.accounts.models import User
from units.models.keys import new_key
from units.rules.refusal import Refusal

INVITATION_DAYS = 14


class Club(models.Model):
    #: It never changes, because it is on posters.
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=100, db_index=True)
    about = models.TextField(blank=True)
    #: Its dates are shown in this, and its new events start from it.
    time_zone = models.CharField(max_length=64, default="UTC")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:club", args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def lock(self) -> None:
        """Until the transaction ends, nobody else changes its organisers or what it has published."""
        list(Club.objects.select_for_update().filter(pk=self.pk))

    def is_run_by(self, user: User | None) -> bool:
        return user is not None and not user.is_guest and self.organisers.filter(user=user).exists()


class Organiser(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="organisers", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="organising")
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="an_organiser_joins_once")]

    def __str__(self) -> str:
        return f"{self.user} of {self.club}"

    @transaction.atomic
    def step_down(self) -> None:
        """Open invitations lapse, so that nobody who was removed can let themselves back in."""
        self.club.lock()
        if not self.club.organisers.exclude(pk=self.pk).exists():
            raise Refusal(f"{self.club} would have no organiser. Invite another first, or delete the club.")
        self.club.invitations.filter(Q(invitee=None) | Q(invitee=self.user)).delete()
        self.delete()

    @transaction.atomic
    def leave(self) -> None:
        """Step down by one's own choice, with a way back."""
        self.step_down()
        self.club.invitations.create(invitee=self.user)

    @classmethod
    def personal_data(cls, user: User) -> list[dict[str, Any]]:
        roles = cls.objects.filter(user=user).select_related("club")
        return [
            {"club": r.club.name, "address": r.club.get_absolute_url(), "since": r.since.isoformat()} for r in roles
        ]

    @classmethod
    @transaction.atomic
    def before_deleting_user(cls, user: User) -> None:
        for role in cls.objects.filter(user=user).select_related("club").order_by("club_id"):
            role.step_down()


def _expiry() -> datetime:
    return timezone.now() + timedelta(days=INVITATION_DAYS)


class Invitation(models.Model):
    """A link that makes one person an organiser."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    key = models.CharField(max_length=32, unique=True, default=new_key)
    expires_at = models.DateTimeField(default=_expiry)
    #: Set if it is the way back for an organiser who left, and works for nobody else.
    invitee = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("clubs:invitation", args=[self.key])
