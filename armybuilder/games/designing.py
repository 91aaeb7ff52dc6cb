"""A unit being designed: what the workshop's form or address says, priced and checked."""

from dataclasses import dataclass
from functools import cached_property

from django.http import QueryDict

from armybuilder.web.controls import Control, control
from armybuilder.web.forms import GameForm
from units.models import Design
from units.rules.catalogue import Catalogue, Item
from units.rules.evaluation import evaluate
from units.rules.fields import NAME
from units.rules.game import Workshop
from units.rules.numbers import rounded, shown
from units.rules.problems import Problem
from units.rules.refusal import Refusal
from units.rules.report import Line, Report
from units.rules.tree import ArmyList, Entry


@dataclass(frozen=True)
class WorkshopDesign:
    workshop: Workshop
    catalogue: Catalogue
    item: Item
    entry: Entry
    #: What could not be read. The other values are kept.
    refusals: tuple[Refusal, ...]

    @classmethod
    def read(cls, workshop: Workshop, catalogue: Catalogue, data: QueryDict, design: Design | None) -> "WorkshopDesign":
        """The design's options, or the defaults, under whatever `data` gives."""
        item = catalogue.units[workshop.unit]
        own = catalogue.options_of(item)
        values = {"name": design.name, **design.options} if design else {}
        form = GameForm([NAME, *own.values(), *catalogue.game.controls(item, catalogue)], data)
        values |= form.sent
        options = {key: value for key, value in values.items() if key in own and value != own[key].default}
        entry = Entry(item.key, options=options, name=values.get("name", ""))
        return cls(workshop, catalogue, item, entry, tuple(form.refusals))

    @cached_property
    def report(self) -> Report:
        entries = (self.entry, *(Entry(unit) for unit in self.workshop.beside))
        return evaluate(ArmyList(self.catalogue.game.key, entries), self.catalogue)

    @property
    def line(self) -> Line:
        return self.report.lines[0]

    @property
    def problems(self) -> list[Problem]:
        return [problem for problem in self.report.problems if problem.piece is self.line.piece]

    @property
    def legal(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)

    @property
    def gauges(self) -> list[tuple[str, str, str]]:
        """The figures kept in view: each one's label, its exact value, and a decimal if that is a fraction."""
        totals = []
        for total in self.catalogue.game.totals:
            amount = self.line.amounts.get(total.key, 0)
            if not amount:
                continue
            fits_two_decimals = 100 % amount.denominator == 0
            decimal = "" if fits_two_decimals else rounded(amount)
            totals.append((total.label, shown(amount), decimal))
        wanted = self.workshop.gauges
        if not wanted:
            return totals
        stats = [(stat.label, stat.value, "") for stat in self.line.card.stats]
        return [(label, exact, decimal) for label, exact, decimal in (*stats, *totals) if label in wanted]

    @property
    def controls(self) -> list[Control]:
        fields = self.catalogue.game.controls(self.item, self.catalogue)
        return [control(field, self.line.piece.options) for field in fields]
