"""A game day, and the sides that may be taken in it."""

from datetime import datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import dateformat, timezone

from units.models import CatalogueRevision
from units.models.keys import new_key
from units.rules import registry, scenarios
from units.rules.game import Game
from units.rules.scenarios import Scenario

from .clubs import Club


class Event(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="events", db_index=False)
    key = models.CharField(max_length=32, unique=True, default=new_key)
    name = models.CharField(max_length=100)
    about = models.TextField(blank=True)
    venue = models.CharField(max_length=200, blank=True)
    revision = models.ForeignKey(CatalogueRevision, models.PROTECT, related_name="+")
    #: Its own copy of the scenario that it was made from, if any, as `units.rules.scenarios` writes one.
    scenario_document = models.JSONField(null=True, blank=True)
    places = models.PositiveIntegerField(null=True, blank=True)
    #: Names, one to a line. Only organisers see them.
    invitees = models.TextField(blank=True)
    time_zone = models.CharField(max_length=64)
    starts_at = models.DateTimeField()
    deadline = models.DateTimeField()
    #: When the lists reveal themselves, if they do.
    reveal_at = models.DateTimeField(null=True, blank=True)
    #: Set by the button, and by any change after `reveal_at`, so that a reveal is never taken back.
    revealed_at = models.DateTimeField(null=True, blank=True)
    #: The first round that the deadline, the reveal and the sides' limits are for. See `rounds.deadlines`.
    lists_for_round = models.PositiveIntegerField(default=1)
    cancelled = models.BooleanField(default=False)
    #: Organisers who see only verdicts until the reveal.
    blind = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="blind_in")
    #: How often it has been changed. Calendars take the copy with the highest.
    edits = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["club", "starts_at"], name="a_clubs_events_by_date")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:event", args=[self.key])

    @property
    def game(self) -> Game:
        return registry.game(self.revision.ruleset)

    @cached_property
    def scenario(self) -> Scenario | None:
        """As it was when the event was made. `events.scenarios.as_played` has the sides as they are now."""
        return scenarios.read(self.scenario_document) if self.scenario_document else None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def revealed(self) -> bool:
        return bool(self.revealed_at or (self.reveal_at and self.reveal_at <= timezone.now()))

    @property
    def revealed_since(self) -> datetime | None:
        return (self.revealed_at or self.reveal_at) if self.revealed else None

    @property
    def lists_name(self) -> str:
        """What pages call the lists that are being taken."""
        return "Lists" if self.lists_for_round == 1 else f"Round {self.lists_for_round} lists"

    def when(self, moment: datetime) -> str:
        """A moment as the clocks at the event show it."""
        local = moment.astimezone(self.zone)
        return f"{dateformat.format(local, 'D j M Y, H:i')} {local.tzname()}"

    def due(self, extended_until: datetime | None = None) -> datetime:
        """The last moment at which a list is taken. An early reveal brings it forward. An extension outlasts both."""
        due = self.deadline
        if self.revealed_since:
            due = min(due, self.revealed_since)
        if extended_until:
            due = max(due, extended_until)
        return due

    def closed(self, extended_until: datetime | None = None) -> str:
        """Why lists are no longer taken, or ""."""
        if self.cancelled:
            return "The event is cancelled."
        due = self.due(extended_until)
        if due == self.revealed_since and due < self.deadline:
            return "The lists have been revealed."
        if timezone.now() > due:
            return f"The deadline passed on {self.when(due)}."
        return ""


class Side(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="sides")
    name = models.CharField(max_length=100)
    #: Every setting of the game, as a list file writes them, so that a later default changes nothing.
    settings = models.JSONField()
    #: The key of the side that it plays in the event's scenario, whose fixed units it has. Set once, if at all.
    role = models.CharField(max_length=100, blank=True)
    places = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
