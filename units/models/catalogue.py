"""Catalogues and their frozen revisions. Only `units.catalogues` writes these."""

from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.query_utils import DeferredAttribute

from ..rules import limits
from ..rules.catalogue import revision_title
from .keys import new_key

# Django's queries cannot recurse. SQLite and PostgreSQL both take this one.
_LINEAGE = """
    WITH RECURSIVE lineage (digest, parent_id, steps_back) AS (
        SELECT digest, parent_id, 0 FROM units_snapshot WHERE digest = %s
        UNION ALL
        SELECT earlier.digest, earlier.parent_id, lineage.steps_back + 1
        FROM units_snapshot earlier JOIN lineage ON earlier.digest = lineage.parent_id
    )
    SELECT step.digest, step.base_id, step.parent_id, step.changed, step.removed
    FROM units_snapshot step JOIN lineage ON step.digest = lineage.digest
    ORDER BY lineage.steps_back DESC
"""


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
        found = []
        for series in cls.objects.filter(owner=user.pk).select_related("current__snapshot"):
            entries = series.current.snapshot.entries if series.current else []
            found.append({"ruleset": series.ruleset, "name": series.name, "entries": entries})
        return found

    @property
    def built_in(self) -> bool:
        return self.key == self.ruleset


class Catalogue(CatalogueSeries):
    """The series under the name and label that release 0.1.0 gave it. New code means the rules' class by this word."""

    class Meta:
        proxy = True


class _AllEntries(DeferredAttribute):
    """Gives all of a snapshot's entries, whether its row has them or only what changed."""

    def __get__(self, instance: Any, cls: Any = None) -> Any:
        if instance is not None and instance.parent_id is not None:
            return instance._assembled_entries
        return super().__get__(instance, cls)

    def __set__(self, instance: Any, value: Any) -> None:
        vars(instance)["entries"] = value


class _EntriesField(models.JSONField):
    descriptor_class = _AllEntries

    def pre_save(self, model_instance: Any, add: bool) -> Any:
        return model_instance.entries if model_instance.parent_id is None else None

    def deconstruct(self) -> Any:
        """To a migration it is a plain column."""
        name, _, arguments, options = super().deconstruct()
        return name, "django.db.models.JSONField", arguments, options


class Snapshot(models.Model):
    """Items, named by their content, so that any process may cache them for ever.

    A row holds them whole, or holds how they differ from its `parent`'s. The name is the same either way.
    """

    digest = models.CharField(primary_key=True, max_length=64)
    #: The built-in items that these are laid over, if they are not themselves the built-in ones.
    base = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    #: The attribute always gives them all. The column is null in a row that has a parent.
    entries = _EntriesField(null=True)
    parent = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    #: The keys to take out of the parent's entries.
    removed = models.JSONField(default=list, blank=True)
    #: The entries to put in after that: each in the place of the one with its key, or else at the end.
    changed = models.JSONField(default=list, blank=True)
    #: How many rows, keys and entries must be read on top of a whole snapshot to get this one.
    backlog = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.digest

    def lineage(self) -> list["Snapshot"]:
        """The whole snapshot that this one stems from, and each step from that to this one. It is one query."""
        return list(Snapshot.objects.using(self._state.db).raw(_LINEAGE, [self.digest]))

    @cached_property
    def _assembled_entries(self) -> list[dict[str, Any]]:
        whole, *steps = self.lineage()
        by_key = {entry["key"]: entry for entry in whole.entries or ()}
        for step in steps:
            for key in step.removed:
                del by_key[key]
            for entry in step.changed:
                by_key[entry["key"]] = entry
        return list(by_key.values())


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
        return revision_title(self.name, self.number_shown, self.label)

    @property
    def number_shown(self) -> int | None:
        """One that was made to keep a dropped unit goes by the number of the revision that it otherwise equals."""
        return self.origin.number if self.origin else self.number

    @property
    def house_rules(self) -> str:
        """A publisher's notes are for players. A player's own only say what they changed."""
        return self.notes if self.vouched else ""
