"""Ready-made groups of units."""

from django.core.exceptions import ValidationError
from django.db import models

from ..rules import limits, listfile, registry
from ..rules.catalogue import Catalogue
from ..rules.refusal import Refusal
from ..rules.tree import ArmyList, Entry, check_size, walk
from .rows import ShippedRow


class Platoon(ShippedRow):
    """Several entries that are added at once. A `Design` is one unit, and a list remembers it; this leaves no trace."""

    units = models.JSONField(default=list, help_text="Entries, as in a list file.")
    note = models.TextField(blank=True, max_length=limits.NOTE)
    source = models.CharField(max_length=40, blank=True, help_text="Shown beside it, such as Model-labelled.")
    retired = models.BooleanField(default=False, help_text="No longer offered.")

    def entries(self, catalogue: Catalogue) -> tuple[Entry, ...]:
        """New entries. Raises `Refusal` if the catalogue does not offer one of its units or options."""
        entries = listfile.read_entries(self.units, catalogue, "units")
        if not entries:
            raise Refusal("A platoon needs at least one unit.")
        for entry in walk(entries):
            item = catalogue.units.get(entry.unit)
            if item is None or item.retired:
                raise Refusal(f'The catalogue does not offer the unit "{entry.unit}".')
        return entries

    def clean(self) -> None:
        # `catalogues` is built on these models, so it cannot be imported before them.
        from .. import catalogues

        if self.retired:
            return
        try:
            catalogue = catalogues.built_in(registry.game(self.ruleset).key)
            check_size(ArmyList(self.ruleset, self.entries(catalogue)))
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None
