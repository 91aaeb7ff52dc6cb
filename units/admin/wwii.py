"""The built-in GEV-WWII vehicles."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from ..models import WWIIVehicle
from ..rules.wwii import GAME, kinds
from .rows import CatalogueRowAdmin


@admin.register(WWIIVehicle)
class WWIIVehicleAdmin(CatalogueRowAdmin):
    list_display = [
        "name",
        "nation",
        "type",
        "year",
        "gun_mm",
        "armour_mm",
        "speed_mph",
        "figures",
        "retired",
        "edited",
    ]
    list_filter = ["nation", "type", "figures", "retired"]
    fieldsets = [
        (None, {"fields": ["ruleset", "key", "name", "also_called", "position", "note", "source", "retired"]}),
        ("Facts", {"fields": [*(each.key for each in kinds.FACTS), "figures"]}),
        ("Ratings that override ours", {"fields": kinds.RATINGS}),
    ]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field: Any = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.name == "ruleset":
            field.choices = [(GAME.key, GAME.name)]
        return field
