"""The built-in designs and platoons. Players' own designs are theirs alone, and are not listed."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from .. import catalogues
from ..models import Design, HelicopterDesign, Platoon
from .forms import declared_form
from .rows import ShippedRowAdmin


@admin.register(Design)
class DesignAdmin(ShippedRowAdmin):
    list_display = ["name", "ruleset", "unit", "deleted", "edited"]
    exclude = ["owner"]
    fixed = ("ruleset", "key", "unit")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Design]:
        return Design.objects.filter(owner=None)

    def get_form(self, request: HttpRequest, obj: Design | None = None, change: bool = False, **kwargs: Any) -> Any:
        if obj:
            catalogue = catalogues.built_in(obj.ruleset)
            options = catalogue.options_of(catalogue.units[obj.unit]).values()
            kwargs |= {"form": declared_form("options", options), "exclude": ["owner", "options", *self.fixed]}
        return super().get_form(request, obj, change, **kwargs)


@admin.register(HelicopterDesign)
class HelicopterDesignAdmin(DesignAdmin):
    def get_queryset(self, request: HttpRequest) -> QuerySet[Design]:
        return HelicopterDesign.objects.filter(owner=None, unit=HelicopterDesign.UNIT)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, str | list[str]]:
        return {"unit": HelicopterDesign.UNIT}


@admin.register(Platoon)
class PlatoonAdmin(ShippedRowAdmin):
    list_display = ["name", "ruleset", "source", "retired", "edited"]
