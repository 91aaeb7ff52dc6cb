"""Who plays in an event, what they handed in, and what was decided.

Only `events.entries` and `events.rulings` write these.
"""

from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.lists.models import FrozenList
from units.models.keys import new_key
from units.rules import limits
from units.rules.game import Game
from units.rules.scenarios import EITHER_SIDE

from .events import Event, Side

#: What the one side is called in a game or a scenario that has none of its own.
_NO_SIDES = (Game.sides[0].name, EITHER_SIDE)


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
    #: This and `comment` follow from its receipt, decision and faults. `settle` works them out.
    state = models.CharField(max_length=16, choices=State, default=State.MISSING)
    #: Empty while it holds a place.
    left = models.CharField(max_length=16, choices=Left, blank=True)
    #: The last of its receipts, which is the one that counts.
    receipt = models.ForeignKey("Receipt", models.SET_NULL, null=True, blank=True, related_name="+")
    #: Why its list is returned: the organiser's words, then `faults`.
    comment = models.TextField(blank=True)
    #: Why it may hand in a list that is not legal.
    waiver = models.TextField(blank=True)
    #: The receipt whose errors the waiver was given for.
    waived = models.ForeignKey("Receipt", models.SET_NULL, null=True, blank=True, related_name="+")
    #: The approval or return of the list last handed in. Only another, or another list, replaces it.
    decision = models.ForeignKey("Ruling", models.SET_NULL, null=True, blank=True, related_name="+")
    #: What is wrong with its list under today's limits, and is not waived.
    faults = models.TextField(blank=True)
    extended_until = models.DateTimeField(null=True, blank=True)
    #: When and why its player's last try at handing in a list was refused, unless one has been taken since.
    refused_at = models.DateTimeField(null=True, blank=True)
    refused_because = models.TextField(blank=True)
    #: Whose it is: the user who signed up, and those of their devices that have handed in its list. See `owners`.
    players = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="playing")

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
    def takes_a_side(self) -> bool:
        return self.side.name not in _NO_SIDES

    def list_name(self, side_name: str) -> str:
        """What its list is called until its player names it. Where there are no sides, the event stands in."""
        return f"{self}: {self.event if side_name in _NO_SIDES else side_name}"[: limits.NAME]

    @property
    def fielded(self) -> bool:
        """Whether it has a list that stands. No other is ever revealed."""
        return not self.left and self.state in (self.State.SUBMITTED, self.State.APPROVED)

    @cached_property
    def was_paired(self) -> bool:
        return self.pairings_as_first.exists() or self.pairings_as_second.exists()

    @property
    def closed(self) -> str:
        return self.event.closed(self.extended_until)

    @property
    def due(self) -> str:
        return self.event.when(self.event.due(self.extended_until))

    @property
    def extended(self) -> bool:
        """Whether its extension gives it more time than the others have."""
        return self.event.due(self.extended_until) > self.event.due()

    def settle(self) -> None:
        """A list with faults is returned whatever was decided, and has that decision again when they go."""
        returned = self.decision if self.decision and self.decision.kind == Ruling.Kind.RETURNED else None
        reasons = [returned.text if returned else "", self.faults]
        self.comment = "\n".join(filter(None, reasons))
        if self.receipt_id is None:
            self.state = self.State.MISSING
        elif returned or self.faults:
            self.state = self.State.RETURNED
        elif self.decision:
            self.state = self.State.APPROVED
        else:
            self.state = self.State.SUBMITTED

    def owners(self) -> list[User]:
        """Any account first. Until a walk-in hands in a list, they are the first to have opened the link."""
        if players := list(self.players.order_by("is_guest", "pk")):
            return players
        first = self.holders.filter(helps=False).select_related("user").first()
        return [first.user] if first else []


class Receipt(models.Model):
    """A list as the event took it. It never changes: a resubmission, a waiver or a new check makes the next."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="receipts", db_index=False)
    key = models.CharField(max_length=32, unique=True, default=new_key)
    number = models.PositiveIntegerField()
    frozen = models.ForeignKey(FrozenList, models.PROTECT, related_name="receipts")
    side = models.CharField(max_length=100)
    #: What made it, such as "Submitted by the player".
    cause = models.CharField(max_length=100)
    waiver = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    #: Set once the reveal has shown it to everyone, so that its address goes on working. See `events.seal`.
    was_public = models.BooleanField(default=False)
    #: Set once a round has kept it as a list that was played, so that it stays on show if its player drops out.
    was_played = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant", "number"], name="one_receipt_to_a_number")]

    def __str__(self) -> str:
        return f"Receipt {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("clubs:receipt", args=[self.key])

    @property
    def is_named(self) -> bool:
        """Whether the player named the list. This goes by the title, so that a page of many loads no list."""
        return self.frozen.title != f"Untitled {self.frozen.game} list"

    @property
    def title(self) -> str:
        return self.frozen.title if self.is_named else self.entrant.list_name(self.side)


class Ruling(models.Model):
    """One decision by an organiser. A row never changes, and no later check of the list removes it."""

    class Kind(models.TextChoices):
        APPROVED = "approved"
        RETURNED = "returned"
        WAIVED = "waived", "Waiver recorded"
        UNWAIVED = "unwaived", "Waiver taken back"

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=16, choices=Kind)
    #: The comment on a return, or the reason for a waiver.
    text = models.TextField(blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    #: None for one that release 0.1.0 stored.
    created_at = models.DateTimeField(null=True, blank=True, default=timezone.now)

    def __str__(self) -> str:
        return self.get_kind_display()
