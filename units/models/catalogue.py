"""Catalogues and their frozen revisions. Only `units.catalogues` writes these."""

from typing import Any

from django.conf import settings
from django.db import models

from ..rules import limits
from .keys import new_key


class CatalogueSeries(models.Model):
    """A series of revisions: a game's built-in one, or a player's or club's laid over it."""

    #: A built-in catalogue's key is its rule set's.
    key = models.CharField(max_length=64, unique=True, default=new_key)
    ruleset = models.CharField(max_length=64)
    name = models.CharField(max_length=limits.NAME)
    #: Set for a player's own catalogue, which follows the built-in one as that changes.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="catalogues"
    )
    current = models.ForeignKey("CatalogueRevision", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        db_table = "units_catalogue"
        verbose_name = "catalogue"

    def __str__(self) -> str:
        return f"{self.name} ({self.ruleset})"

    @classmethod
    def personal_data(cls, user: models.Model) -> list[dict[str, Any]]:
        own = cls.objects.filter(owner=user.pk).values_list("ruleset", "name", "current__snapshot__entries")
        return [{"ruleset": ruleset, "name": name, "entries": entries or []} for ruleset, name, entries in own]

    @property
    def built_in(self) -> bool:
        return self.key == self.ruleset


class Catalogue(CatalogueSeries):
    """The series under the name and label that release 0.1.0 gave it. New code means the rules' class by this word."""

    class Meta:
        proxy = True


class Snapshot(models.Model):
    """Items, named by their content, so that any process may cache them for ever."""

    digest = models.CharField(primary_key=True, max_length=64)
    #: The built-in items that these are laid over, if they are not themselves the built-in ones.
    base = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    entries = models.JSONField()

    def __str__(self) -> str:
        return self.digest


class CatalogueRevision(models.Model):
    """What a list pins. It never changes, and outlives its catalogue."""

    catalogue = models.ForeignKey(CatalogueSeries, models.SET_NULL, null=True, blank=True, related_name="revisions")
    ruleset = models.CharField(max_length=64)
    name = models.CharField(max_length=limits.NAME)
    #: Its place in the series. None if it was made for one list, from a file or to keep a unit that was dropped.
    number = models.PositiveIntegerField(null=True, blank=True)
    #: The revision as reports and files name it.
    label = models.CharField(max_length=limits.NAME)
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="+")
    #: For one made to keep dropped units: the numbered revision that it otherwise equals.
    origin = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    #: Its publisher answers for its differences from the built-in catalogue, so reports do not warn of them.
    vouched = models.BooleanField(default=False)
    notes = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["catalogue", "number"], name="one_revision_to_a_number")]

    def __str__(self) -> str:
        return f"{self.name}, revision {self.number or self.label}"

    @property
    def house_rules(self) -> str:
        """A publisher's notes are for players. A player's own only say what they changed."""
        return self.notes if self.vouched else ""
