"""How the list that a player is building stands with their event."""

from dataclasses import dataclass, replace
from functools import cached_property

from armybuilder.lists import documents
from armybuilder.lists.drafts import Draft

from ..models import Entrant
from . import naming
from .terms import Terms


@dataclass(frozen=True)
class Progress:
    entrant: Entrant
    draft: Draft

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.entrant.event, self.entrant.side)

    @cached_property
    def as_set(self) -> bool:
        """Whether the builder's verdict is the event's."""
        return self.terms.hold_for(self.draft.army, self.draft.revision)

    @property
    def other_side(self) -> str:
        """The name of the side that the list was built for, if that is another of the event's scenario."""
        scenario, assignment = self.entrant.event.scenario, self.draft.assignment
        if scenario is None or assignment is None or len(scenario.sides) == 1:
            return ""
        built_for = assignment.side
        return built_for.name if scenario.side(built_for.key) and built_for.key != self.terms.role.key else ""

    @cached_property
    def unsent(self) -> bool:
        """Whether it differs from the list that the event has."""
        receipt = self.entrant.receipt
        if receipt is None:
            return True
        sent = documents.read(receipt.frozen.document)
        army = self.draft.army
        if not sent.name and naming.looks_given(army.name, self.entrant):
            army = replace(army, name="")
        return replace(sent, settings={}) != replace(army, settings={})

    @property
    def is_worth_submitting(self) -> bool:
        """Not if it counts already, or is the very list that the event's limits have returned."""
        return self.unsent or not (self.entrant.fielded or self.entrant.faults)

    @cached_property
    def other_limits(self) -> list[str]:
        """Each of the event's limits that the list does not have, in words. Empty if its prices differ too."""
        if self.draft.revision != self.terms.revision:
            return []
        own = self.terms.catalogue.settings_in_words(self.draft.army.settings)
        differences = []
        for (label, wanted), (_, had) in zip(self.terms.shown, own, strict=True):
            if wanted != had:
                differences.append(f"{label}: {wanted} at the event, but your list is set to {had}")
        return differences
