"""A unit being designed: what the workshop's form or address says, priced and checked."""

from dataclasses import dataclass, field
from functools import cached_property

from django.http import QueryDict

from armybuilder.catalogues import designs
from armybuilder.web.controls import Control, control
from armybuilder.web.forms import GameForm
from units.models import Design
from units.rules.catalogue import Catalogue, Item
from units.rules.fields import NAME, Values
from units.rules.game import Workshop
from units.rules.numbers import figure
from units.rules.problems import Problem
from units.rules.refusal import Refusal
from units.rules.report import Line
from units.rules.tree import Entry


@dataclass(frozen=True)
class WorkshopDesign:
    workshop: Workshop
    catalogue: Catalogue
    item: Item
    entry: Entry
    #: What could not be read. The other values are kept.
    refusals: tuple[Refusal, ...] = ()
    #: Those of the list that it is meant for, which may round its price.
    settings: Values = field(default_factory=dict)

    @classmethod
    def read(
        cls,
        workshop: Workshop,
        catalogue: Catalogue,
        data: QueryDict,
        design: Design | Entry | None,
        settings: Values | None = None,
    ) -> "WorkshopDesign":
        """Whatever `data` gives, over the design that it starts from. With neither, the workshop's own start."""
        item = catalogue.units[workshop.unit]
        own = catalogue.options_of(item)
        form = GameForm([NAME, *own.values(), *catalogue.game.controls(item, catalogue)], data)
        if design:
            values = {"name": design.name, **design.options}
        elif form.sent.keys() & own.keys():
            values = {}
        else:
            values = dict(workshop.start)
        values |= form.sent
        options = {key: value for key, value in values.items() if key in own and value != own[key].default}
        entry = Entry(item.key, options=options, name=values.get("name", ""))
        return cls(workshop, catalogue, item, entry, tuple(form.refusals), settings or {})

    def of_saved(self, design: Design) -> "WorkshopDesign":
        """Another design, under the same settings."""
        return self.read(self.workshop, self.catalogue, QueryDict(), design, self.settings)

    @cached_property
    def _checked(self) -> tuple[Line, list[Problem]]:
        return designs.checked(self.entry, self.catalogue, self.settings)

    @property
    def line(self) -> Line:
        return self._checked[0]

    @property
    def problems(self) -> list[Problem]:
        """Errors first."""
        return self._checked[1]

    @property
    def legal(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)

    @property
    def gauges(self) -> list[tuple[str, str]]:
        """The label and value of each figure that is kept in view."""
        totals = []
        for total in self.catalogue.game.totals:
            if amount := self.line.amounts.get(total.key):
                totals.append((total.label, figure(amount)))
        wanted = self.workshop.gauges
        if not wanted:
            return totals
        stats = [(stat.label, stat.value) for stat in self.line.card.stats]
        return [(label, value) for label, value in (*stats, *totals) if label in wanted]

    @property
    def controls(self) -> list[Control]:
        fields = self.catalogue.game.controls(self.item, self.catalogue)
        return [control(each, self.line.piece.options) for each in fields]

    def matches(self, design: Design) -> bool:
        return self.catalogue.options_in_force(self.item, design.options) == self.line.piece.options
