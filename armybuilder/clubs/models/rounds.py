"""An event's rounds, who meets whom in each, and what was said of each game. Only `clubs.rounds` writes these."""

from fractions import Fraction
from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone

from armybuilder.battles.models import Battle
from units.models.keys import new_key
from units.rules.numbers import Exact, simplest

from .entries import Entrant, Receipt
from .events import Event


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    #: The organiser's word to the players, such as when it is played.
    note = models.CharField(max_length=200, blank=True)
    paired_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_to_a_number")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Pairing(models.Model):
    """Two players at a table, or one with a bye."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    #: Names it in addresses, and opens nothing.
    key = models.CharField(max_length=32, unique=True, default=new_key)
    #: None for a bye, as `second` is.
    table = models.PositiveIntegerField(null=True, blank=True)
    first = models.ForeignKey(Entrant, models.RESTRICT, related_name="pairings_as_first")
    second = models.ForeignKey(Entrant, models.RESTRICT, null=True, blank=True, related_name="pairings_as_second")
    #: Until this is set, each player's list is whichever of theirs stands. See `rounds.played_lists`.
    lists_kept = models.BooleanField(default=False)
    first_receipt = models.ForeignKey(Receipt, models.SET_NULL, null=True, blank=True, related_name="+")
    second_receipt = models.ForeignKey(Receipt, models.SET_NULL, null=True, blank=True, related_name="+")
    #: The names of the players' sides, kept with the lists. Until then they are empty: ask `side_of`.
    first_side = models.CharField(max_length=100, blank=True)
    second_side = models.CharField(max_length=100, blank=True)
    #: Its side 1 is `first`, and its side 2 is `second`.
    battle = models.OneToOneField(Battle, models.SET_NULL, null=True, blank=True, related_name="pairing")

    class Meta:
        ordering = [models.F("table").asc(nulls_last=True), "pk"]

    def __str__(self) -> str:
        return f"Table {self.table}" if self.table else "Bye"

    @property
    def is_bye(self) -> bool:
        return self.second_id is None

    @property
    def players(self) -> list[Entrant]:
        return [self.first, self.second] if self.second else [self.first]

    def side_of(self, entrant: Entrant) -> str:
        """The side that they had at this table, whichever they have taken since."""
        kept = self.first_side if entrant.pk == self.first_id else self.second_side
        return kept or entrant.side.name

    @property
    def players_and_sides(self) -> list[tuple[Entrant, str]]:
        return [(entrant, self.side_of(entrant)) for entrant in self.players]

    @property
    def has_two_sides(self) -> bool:
        return len({self.side_of(entrant) for entrant in self.players}) > 1

    def claimant(self, entrant: Entrant) -> "Claim.By":
        return Claim.By.FIRST if entrant.pk == self.first_id else Claim.By.SECOND

    def opponent_of(self, entrant: Entrant) -> Entrant | None:
        return self.second if entrant.pk == self.first_id else self.first


class Claim(models.Model):
    """What one person said of a game. A row never changes, and `rounds.results` works out which of them count."""

    class By(models.TextChoices):
        FIRST = "first"
        SECOND = "second"
        ORGANISER = "organiser"

    class Outcome(models.TextChoices):
        FIRST_WON = "first"
        DRAW = "draw"
        SECOND_WON = "second"
        #: Only an organiser says this. Neither player scores, and they have not met.
        NOT_PLAYED = "unplayed"
        #: Only a player says this: the other's result is wrong.
        DISPUTED = "disputed"

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="claims")
    by = models.CharField(max_length=16, choices=By)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    outcome = models.CharField(max_length=16, choices=Outcome)
    #: Exact, as `str` writes a fraction. Both are empty, or neither is.
    first_score = models.CharField(max_length=100, blank=True)
    second_score = models.CharField(max_length=100, blank=True)
    #: Whether the scores are those of the pairing's finished battle.
    from_battle = models.BooleanField(default=False)
    #: For the two players and the organisers.
    comment = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Claim {self.pk}"

    @cached_property
    def scores(self) -> tuple[Exact, Exact] | None:
        if not self.first_score:
            return None
        return simplest(Fraction(self.first_score)), simplest(Fraction(self.second_score))
