"""A scenario as its page shows it, whether a game ships it or a club wrote it."""

from dataclasses import dataclass

from armybuilder.lists.scenarios import LinkedScenario
from units import catalogues
from units.models import CatalogueRevision
from units.rules import registry
from units.rules.evaluation import evaluate
from units.rules.game import Game
from units.rules.report import Report
from units.rules.scenarios import Scenario, ScenarioSide


@dataclass(frozen=True)
class ShownSide:
    side: ScenarioSide
    #: Of its fixed units, under its settings.
    report: Report
    #: Each setting that matters to it: its label, and its value in words.
    limits: list[tuple[str, str]]


@dataclass(frozen=True)
class Published:
    scenario: Scenario
    #: The catalogue that prices its sides.
    revision: CatalogueRevision
    #: The path of its page.
    url: str

    @classmethod
    def shipped(cls, game: Game, scenario: Scenario) -> "Published":
        return cls(scenario, catalogues.built_in_revision(game.key), LinkedScenario.shipped(game, scenario).url)

    @property
    def game(self) -> Game:
        return registry.game(self.revision.ruleset)

    @property
    def is_shipped(self) -> bool:
        return self.scenario in self.game.scenarios

    @property
    def linked(self) -> LinkedScenario:
        """As a list or a battle remembers it."""
        return LinkedScenario(self.scenario, self.url)

    def shown(self, side: ScenarioSide) -> ShownSide:
        catalogue = catalogues.load(self.revision)
        report = evaluate(side.army(self.game.key, side.name), catalogue)
        return ShownSide(side, report, limits_that_matter(report))


def limits_that_matter(report: Report) -> list[tuple[str, str]]:
    """The settings that limit the force, and any other that is not as usual."""
    catalogue = report.catalogue
    stated = report.game.stated(report.force.settings)
    metered = {meter.setting for meter in report.meters if meter.limit is not None}
    limits = []
    for key, setting in catalogue.settings.items():
        is_a_number = stated[key] is not None and not isinstance(stated[key], bool | str | tuple)
        is_unusual = stated[key] != setting.default and key not in report.game.headline
        if key in metered or is_a_number or is_unusual or _is_needed_headline(report, key):
            limits.append((setting.label, setting.show(stated[key])))
    return limits


def _is_needed_headline(report: Report, key: str) -> bool:
    """A setting such as the side goes without saying where the side is named for it."""
    if key not in report.game.headline:
        return False
    return report.catalogue.settings[key].show(report.force.settings[key]) != report.army.name
