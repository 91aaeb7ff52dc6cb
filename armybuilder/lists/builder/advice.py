"""What the builder tells a list's owner, which depends on the list's scenario and on who sets its limits."""

from dataclasses import dataclass, replace

from units.rules.report import Report

from ..drafts import Draft
from ..pages import FIXED_SETTINGS_WARNINGS, SETTINGS_FIXED
from ..scenarios import KEPT
from . import scenario


@dataclass(frozen=True)
class Advice:
    report: Report
    settings_fixed: bool

    @property
    def lacks_fixed_units(self) -> bool:
        return any(problem.code == scenario.LACKS_FIXED_UNITS for problem in self.report.problems)

    @property
    def breaks_its_scenario(self) -> bool:
        """Whether its units are not those that its side must field, which no verdict takes into account."""
        codes = (scenario.LACKS_FIXED_UNITS, scenario.ADDS_TO_FIXED_FORCE)
        return any(problem.code in codes for problem in self.report.problems)


def advice_on(draft: Draft) -> Advice:
    """Where an event or a scenario sets the limits, the player is not told to change them, but is told if they have."""
    settings_fixed = any(SETTINGS_FIXED.parts(draft))
    report = draft.report
    warnings = list(scenario.problems(draft, settings_fixed=settings_fixed))
    if settings_fixed or draft.assignment:
        report = report.with_settings_fixed()
    if settings_fixed:
        first = FIXED_SETTINGS_WARNINGS.parts(draft)
        said = {problem.code for problem in first}
        # The list's own copy of its side is out of date if its player has been moved to another.
        own = [] if draft.side_key == KEPT else [problem for problem in warnings if problem.code not in said]
        warnings = [*first, *own]
    if warnings:
        report = replace(report, problems=(*warnings, *report.problems))
    return Advice(report, settings_fixed)
