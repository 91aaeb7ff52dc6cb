"""The editable rows of the built-in catalogues."""

from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from ..rules import itemfile, limits, registry
from ..rules.catalogue import Item
from ..rules.refusal import Refusal


class ShippedRow(models.Model):
    """A row that may come from `fixtures/`, where it is found by rule set and key."""

    ruleset = models.CharField(max_length=64)
    key = models.SlugField(max_length=limits.NAME)
    name = models.CharField(max_length=limits.NAME)
    position = models.PositiveIntegerField(default=1000, help_text="Lower numbers are listed first.")
    #: The fingerprint of the values as they were loaded. If the row no longer has it, someone edited it.
    shipped = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        abstract = True
        ordering = ["ruleset", "position", "key"]
        constraints = [models.UniqueConstraint(fields=["ruleset", "key"], name="%(class)s_key_is_unique")]

    def __str__(self) -> str:
        return self.name

    def fingerprint(self) -> str:
        """Of the values that are not defaults, so that a column added later does not look like an edit."""
        columns = (each for each in self._meta.concrete_fields if each.name not in {"id", "shipped", "key"})
        values = {each.name: each.value_from_object(self) for each in columns if not each.is_relation}
        given = {name: value for name, value in values.items() if value != self._meta.get_field(name).get_default()}  # type: ignore[union-attr]
        return itemfile.digest([given])

    @property
    def edited(self) -> bool:
        return self.shipped != self.fingerprint()


class CatalogueRow(ShippedRow):
    """A row that becomes an item of its game's built-in catalogue. Each subclass is found by itself."""

    note = models.TextField(blank=True, max_length=limits.NOTE)
    source = models.CharField(max_length=limits.NAME, blank=True)
    retired = models.BooleanField(default=False, help_text="No longer offered. Lists that have it keep it.")

    class Meta(ShippedRow.Meta):
        abstract = True

    def kind_and_stats(self) -> tuple[str, dict[str, Any]]:
        """The item's kind, and its stats as JSON."""
        raise NotImplementedError

    def item(self) -> Item:
        kind, stats = self.kind_and_stats()
        raw = {name: getattr(self, name) for name in ("key", "name", "note", "source", "retired")}
        item = itemfile.read_item({**raw, "kind": kind, "stats": stats}, registry.game(self.ruleset))
        # A built-in item has none to inherit from: a stat that its row leaves out is at its default.
        return replace(item, unstated=())

    def clean(self) -> None:
        try:
            self.item()
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None
        for model in CatalogueRow.__subclasses__():
            others = model._default_manager.filter(ruleset=self.ruleset, key=self.key)
            if (others.exclude(pk=self.pk) if isinstance(self, model) else others).exists():
                raise ValidationError(f'This catalogue already has the key "{self.key}".')


class UnitType(CatalogueRow):
    """A unit of any game. Its game declares its stats, so a new game needs no migration."""

    kind = models.CharField(max_length=64)
    stats = models.JSONField(default=dict, blank=True)

    def kind_and_stats(self) -> tuple[str, dict[str, Any]]:
        return self.kind, self.stats

    def clean(self) -> None:
        self.stats = self.stats or {}
        super().clean()


class HeavyWeapon(CatalogueRow):
    """An infantry heavy weapon."""

    points = models.PositiveSmallIntegerField("heavy weapon points")
    attack = models.PositiveSmallIntegerField()
    range = models.PositiveSmallIntegerField()
    doubles_in_overrun = models.BooleanField(default=False)

    def kind_and_stats(self) -> tuple[str, dict[str, Any]]:
        return "heavy-weapon", {
            name: getattr(self, name) for name in ("points", "attack", "range", "doubles_in_overrun")
        }
