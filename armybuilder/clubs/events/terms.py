"""A side's terms: the event's catalogue revision and the side's settings. Nothing that a list claims counts."""

from dataclasses import dataclass, replace
from functools import cached_property

from armybuilder.scenarios.published import limits_that_matter
from units import catalogues
from units.models import CatalogueRevision
from units.rules import fields, listfile, registry
from units.rules.catalogue import BUILT_IN, Catalogue
from units.rules.evaluation import evaluate
from units.rules.fields import Values
from units.rules.problems import Problem
from units.rules.refusal import Refusal
from units.rules.report import Report
from units.rules.scenarios import ScenarioSide
from units.rules.tree import ArmyList, walk

from ..models import Event, Side
from . import fixed_units


def prices_of(revision: CatalogueRevision) -> str:
    """Whose prices these are, or "" for today's standard ones."""
    if revision.name != BUILT_IN:
        return str(revision)
    if catalogues.newer(revision):
        return f"Earlier standard prices (revision {revision.number_shown})"
    return ""


def misfit(army: ArmyList, catalogue: Catalogue) -> str:
    """Why a catalogue cannot price the list at all, or "": it has a choice that only another catalogue offers."""
    for entry in walk(army.units):
        for key, value in entry.options.items():
            try:
                fields.read_values({key: value}, catalogue.options, "option")
            except Refusal:
                unit = fixed_units.name_of(entry, catalogue)
                label = catalogue.options[key].label if key in catalogue.options else key
                return f'{unit} takes {label} "{value}", which {catalogue.name} does not offer. Drop it.'
    return ""


def faults_of_fixed_units(side: ScenarioSide, catalogue: Catalogue) -> list[str]:
    """Why nobody could field them under the side's settings."""
    army = ArmyList(catalogue.game.key, side.fixed, side.settings)
    if cause := misfit(army, catalogue):
        return [cause]
    if not side.fixed:
        return []
    errors = evaluate(army, catalogue).errors
    return [problem.text for problem in errors if side.complete or not problem.is_shortfall]


def _explained(problem: Problem, built_with: Catalogue) -> Problem:
    """An unknown unit that is home-made is told by its name, with the way to have it allowed."""
    if problem.code != "unknown-unit" or problem.piece is None:
        return problem
    item = built_with.units.get(problem.piece.entry.unit)
    if item is None or not item.home_made:
        return problem
    message = (
        f"{item.name} is home-made, and the event's catalogue does not have it. Remove it, or send the organiser "
        "your list's share link and ask them to take it into the catalogue."
    )
    return replace(problem, message=message)


@dataclass(frozen=True)
class Terms:
    event: Event
    side: Side

    @property
    def revision(self) -> CatalogueRevision:
        return self.event.revision

    @property
    def catalogue(self) -> Catalogue:
        return catalogues.load(self.revision)

    @property
    def prices(self) -> str:
        return prices_of(self.revision)

    @cached_property
    def settings(self) -> Values:
        return fields.read_values(self.side.settings, self.catalogue.settings, "setting")

    @property
    def in_force(self) -> Values:
        return self.catalogue.settings_in_force(self.settings)

    @property
    def shown(self) -> list[tuple[str, str]]:
        return self.catalogue.settings_in_words(self.settings)

    @cached_property
    def limits(self) -> list[tuple[str, str]]:
        """The settings that a scenario's page would show: each one's label, and its value in words."""
        return limits_that_matter(evaluate(self.role.army(self.revision.ruleset, self.side.name), self.catalogue))

    @property
    def other_settings(self) -> list[tuple[str, str]]:
        return [each for each in self.shown if each not in self.limits]

    @cached_property
    def role(self) -> ScenarioSide:
        """The side as a scenario has one: its name and limits as they are now, with any fixed units."""
        for role in self.event.scenario.sides if self.event.scenario else ():
            if role.key == self.side.role:
                return replace(role, name=self.side.name, settings=self.settings)
        return ScenarioSide(f"side-{self.side.pk}", self.side.name, self.settings)

    @property
    def fixed_in_words(self) -> str:
        return fixed_units.in_words(self.role.fixed, self.catalogue)

    def faults_of_fixed_units(self) -> list[str]:
        return faults_of_fixed_units(self.role, self.catalogue)

    def opening(self) -> ArmyList:
        """What a new list for the side starts as."""
        game = self.event.game
        units = self.role.fixed or game.opening_units()
        return ArmyList(game.key, tuple(entry.copy() for entry in units), self.settings)

    def with_fixed_units(self, army: ArmyList) -> ArmyList:
        """The list under these settings, with the fixed units that it lacked."""
        return fixed_units.mended(self.role, self.imposed(army), self.catalogue)

    def hold_for(self, army: ArmyList, revision: CatalogueRevision) -> bool:
        """Whether the list's own verdict is the event's."""
        return revision == self.revision and self.catalogue.settings_in_force(army.settings) == self.in_force

    def imposed(self, army: ArmyList) -> ArmyList:
        """The same units under these settings."""
        if army.ruleset != self.revision.ruleset:
            raise Refusal(
                f"That list is for {registry.game(army.ruleset).name}, but {self.event.game.name} is played here."
            )
        if cause := misfit(army, self.catalogue):
            raise Refusal(cause)
        return replace(army, settings=self.settings)

    def check(self, army: ArmyList, built_with: Catalogue | None = None) -> Report:
        """`built_with` is the list's own catalogue. It prices nothing, and only tells what the event's lacks."""
        army = self.imposed(army)
        if problem := fixed_units.problem_of(self.role, army, self.catalogue):
            raise fixed_units.NotAsFixed(problem.message)
        report = evaluate(army, self.catalogue).with_settings_fixed()
        if built_with is None:
            return report
        return replace(report, problems=tuple(_explained(problem, built_with) for problem in report.problems))

    def read(self, data: bytes) -> ArmyList:
        """The list in a file. Its settings and prices are dropped."""
        return self.read_with_catalogue(data)[0]

    def read_with_catalogue(self, data: bytes) -> tuple[ArmyList, Catalogue]:
        """As `read`, with the catalogue that the file claims."""

        def base(ruleset: str) -> Catalogue:
            return self.catalogue if ruleset == self.revision.ruleset else catalogues.built_in(ruleset)

        army, claimed = listfile.loads(data, base)
        return self.imposed(army), claimed
