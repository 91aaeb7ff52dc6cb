"""Catalogue rows. Saving one freezes a new revision."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from .. import catalogues
from ..models import CatalogueRevision, HeavyWeapon, ShippedRow, UnitType
from ..rules import registry
from .forms import declared_form


class ShippedRowAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_filter = ["ruleset"]
    search_fields = ["name", "key"]
    #: What identifies a row, and so cannot change once lists may name it.
    fixed: tuple[str, ...] = ("ruleset", "key")

    def get_readonly_fields(self, request: HttpRequest, obj: ShippedRow | None = None) -> tuple[str, ...]:
        return self.fixed if obj else ()

    def has_delete_permission(self, request: HttpRequest, obj: ShippedRow | None = None) -> bool:
        """A deleted row would come back from its fixture, so rows are retired instead."""
        return False

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> forms.Field | None:
        if db_field.name == "ruleset":
            return forms.ChoiceField(choices=[(key, game.name) for key, game in registry.games().items()])
        return super().formfield_for_dbfield(db_field, request, **kwargs)


class CatalogueRowAdmin(ShippedRowAdmin):
    def save_model(self, request: HttpRequest, obj: ShippedRow, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        catalogues.freeze_built_in(registry.game(obj.ruleset))


@admin.register(UnitType)
class UnitTypeAdmin(CatalogueRowAdmin):
    """A new unit starts with its kind's default stats. Once it is saved, each stat has its own input."""

    list_display = ["name", "ruleset", "kind", "retired", "edited"]
    list_filter = ["ruleset", "kind", "retired"]
    fixed = ("ruleset", "key", "kind")

    def get_form(self, request: HttpRequest, obj: UnitType | None = None, change: bool = False, **kwargs: Any) -> Any:
        if obj:
            kwargs |= {
                "form": declared_form("stats", registry.game(obj.ruleset).kind(obj.kind).stats),
                "exclude": ["stats", *self.fixed],
            }
        return super().get_form(request, obj, change, **kwargs)


@admin.register(HeavyWeapon)
class HeavyWeaponAdmin(CatalogueRowAdmin):
    list_display = ["name", "points", "attack", "range", "retired", "edited"]


@admin.register(CatalogueRevision)
class CatalogueRevisionAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """For looking only: a revision never changes."""

    list_display = ["name", "ruleset", "number", "label", "created_at"]
    list_filter = ["ruleset"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: CatalogueRevision | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: CatalogueRevision | None = None) -> bool:
        return False
