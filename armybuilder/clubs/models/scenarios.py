"""A club's own scenarios. Only `clubs.scenarios.versions` writes these."""

from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from units.models import CatalogueRevision
from units.models.keys import new_key
from units.rules import registry, scenarios
from units.rules.game import Game
from units.rules.scenarios import Scenario

from .clubs import Club

#: How long a discarded draft can be brought back.
DISCARDED_KEPT = timedelta(days=30)


class ClubScenario(models.Model):
    """One version of a scenario, at an address of its own. It is a draft until it is published, and then frozen."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="scenarios")
    key = models.CharField(max_length=32, unique=True, default=new_key)
    #: The same for every version of one scenario, and for a draft that would correct it.
    series = models.CharField(max_length=32, default=new_key)
    #: A draft has the number that it will be published under, so a scenario has one correction in hand at most.
    number = models.PositiveIntegerField(default=1)
    #: Whether it is the last of its series to have been published.
    latest = models.BooleanField(default=False)
    revision = models.ForeignKey(CatalogueRevision, models.PROTECT, related_name="+")
    #: As in `document`, for pages that list scenarios.
    name = models.CharField(max_length=100)
    #: As `units.rules.scenarios` writes one.
    document = models.JSONField()
    #: What a correction mends.
    note = models.TextField(blank=True)
    published_at = models.DateTimeField(null=True, blank=True)
    #: For a draft, when it was discarded.
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    withdrawn_because = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "number"], name="one_scenario_to_a_version")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:scenario", args=[self.key])

    @property
    def game(self) -> Game:
        return registry.game(self.revision.ruleset)

    @property
    def is_in_hand(self) -> bool:
        """Whether it is a draft that has not been discarded."""
        return self.published_at is None and self.withdrawn_at is None

    @property
    def kept_until(self) -> datetime | None:
        """For a discarded draft."""
        return self.withdrawn_at + DISCARDED_KEPT if self.withdrawn_at else None

    @property
    def scenario(self) -> Scenario:
        return scenarios.read(self.document)

    @property
    def versions(self) -> "models.QuerySet[ClubScenario]":
        """Those that have been published."""
        return ClubScenario.objects.filter(series=self.series).exclude(published_at=None).order_by("number")

    @classmethod
    def prune(cls) -> int:
        """Drop the drafts that were discarded long ago, and say how many."""
        return cls.objects.filter(published_at=None, withdrawn_at__lt=timezone.now() - DISCARDED_KEPT).delete()[0]
