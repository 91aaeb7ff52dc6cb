"""Ready-made units: shipped ones, and those that players save."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models

from ..rules import limits, listfile, registry
from ..rules.catalogue import Catalogue
from ..rules.refusal import Refusal, unknown
from ..rules.tree import Entry
from .rows import ShippedRow


class Design(ShippedRow):
    """A unit with its options and contents. A list takes a copy, so editing this changes no list."""

    #: None for a built-in design.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="designs")
    unit = models.CharField(max_length=limits.NAME)
    options = models.JSONField(default=dict, blank=True)
    children = models.JSONField(default=list, blank=True, help_text="Entries, as in a list file.")
    note = models.TextField(blank=True, max_length=limits.NOTE)
    deleted = models.BooleanField(default=False)

    @classmethod
    def personal_data(cls, user: models.Model) -> list[dict[str, Any]]:
        columns = ("ruleset", "name", "unit", "options", "children", "deleted")
        return [dict(row) for row in cls.objects.filter(owner=user.pk).values(*columns)] if cls is Design else []

    def entry(self, catalogue: Catalogue) -> Entry:
        """A new entry made to this design. Raises `Refusal` if the catalogue lacks one of its options."""
        read = listfile.read_entry({"unit": self.unit, "options": self.options, "children": self.children}, catalogue)
        return Entry(read.unit, 1, read.options, read.children, self.name, design=self.key)

    @staticmethod
    def entries_of(designs: Iterable["Design"], catalogue: Catalogue) -> Iterator[Entry]:
        """Those whose options the catalogue has."""
        for design in designs:
            with suppress(Refusal):
                yield design.entry(catalogue)

    def clean(self) -> None:
        # `catalogues` is built on these models, so it cannot be imported before them.
        from .. import catalogues

        try:
            catalogue = catalogues.built_in(registry.game(self.ruleset).key)
            if self.unit not in catalogue.units:
                raise unknown("unit", self.unit, catalogue.units)
            self.options = self.options or {}
            self.children = self.children or []
            self.entry(catalogue)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None


class HelicopterDesign(Design):
    """The helicopters among the designs, for the admin."""

    UNIT = "helicopter"

    class Meta:
        proxy = True
