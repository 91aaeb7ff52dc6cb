"""A list's settings, as they are given beside its totals."""

from units.rules.numbers import figure
from units.rules.report import Report


def beyond_the_meters(report: Report) -> list[tuple[str, str]]:
    """Each setting's label and value, but for a limit that a meter shows already, as in "6 of 10"."""
    settings = report.catalogue.settings
    shown = {
        (settings[meter.setting].label, figure(meter.limit))
        for meter in report.meters
        if meter.setting and meter.limit is not None
    }
    return [setting for setting in report.settings if setting not in shown]
