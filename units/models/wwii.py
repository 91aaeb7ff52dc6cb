"""The built-in GEV-WWII vehicles."""

from typing import Any

from django.db import models

from ..rules import limits
from ..rules.wwii import kinds
from .rows import CatalogueRow


def _override() -> "models.PositiveSmallIntegerField[int | None, int | None]":
    return models.PositiveSmallIntegerField(null=True, blank=True, help_text="Leave empty for our rating.")


class WWIIVehicle(CatalogueRow):
    """A vehicle's facts, and any ratings that override ours. The rest are worked out, and never stored."""

    nation = models.CharField(max_length=limits.NAME, blank=True)
    type = models.CharField(max_length=limits.NAME, blank=True)
    year = models.PositiveSmallIntegerField(null=True, blank=True)
    gun_mm = models.FloatField(default=0)
    gun_class = models.CharField(max_length=16, blank=True, choices=kinds.GUN_CLASSES)
    guns = models.PositiveSmallIntegerField(default=1)
    second_gun_mm = models.FloatField(default=0)
    second_guns = models.PositiveSmallIntegerField(default=0)
    fires_all = models.BooleanField(default=False)
    mg = models.BooleanField("machine gun", default=False)
    armour_mm = models.FloatField(default=0)
    speed_mph = models.FloatField(default=0)
    front = models.BooleanField("front arc", default=False)
    rear = models.BooleanField("rear arc", default=False)
    turntable = models.BooleanField(default=False)
    open = models.BooleanField(default=False)
    amphibious = models.BooleanField(default=False)
    skirts = models.BooleanField(default=False)
    light_chassis = models.BooleanField(default=False)
    carries = models.PositiveSmallIntegerField(default=0)
    tows = models.CharField(max_length=16, default="none", choices=kinds.TOWS)
    offense = _override()
    range = _override()
    defense = _override()
    moves = _override()
    second_move = _override()
    points = models.FloatField(null=True, blank=True, help_text="Leave empty to follow from the ratings.")
    figures = models.CharField(max_length=16, blank=True, choices=dict(kinds.FIGURES.choices))
    also_called = models.CharField(max_length=kinds.ALSO_CALLED.most, blank=True, help_text=kinds.ALSO_CALLED.help)

    class Meta(CatalogueRow.Meta):
        verbose_name = "WWII vehicle"

    def kind_and_stats(self) -> tuple[str, dict[str, Any]]:
        stats = {stat.key: getattr(self, stat.key) for stat in kinds.VEHICLE.stats}
        return "vehicle", stats | {"gun_class": self.gun_class or None, "figures": self.figures or None}
