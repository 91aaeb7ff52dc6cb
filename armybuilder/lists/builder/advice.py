"""What the builder tells a list's owner, which depends on who sets the list's limits."""

from dataclasses import dataclass, replace

from units.rules.report import Report

from ..drafts import Draft
from ..pages import FIXED_SETTINGS_WARNINGS, SETTINGS_FIXED


@dataclass(frozen=True)
class Advice:
    report: Report
    settings_fixed: bool


def advice_on(draft: Draft) -> Advice:
    """Where someone else sets the limits, the player is not told to change them, but is told if they have."""
    if not any(SETTINGS_FIXED.parts(draft)):
        return Advice(draft.report, settings_fixed=False)
    report = draft.report.with_settings_fixed()
    problems = (*FIXED_SETTINGS_WARNINGS.parts(draft), *report.problems)
    return Advice(replace(report, problems=problems), settings_fixed=True)
