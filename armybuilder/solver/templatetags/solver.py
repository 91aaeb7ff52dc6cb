from django import template

from armybuilder.lists import wording
from units.rules.report import Line
from units.rules.solver.choices import Choice
from units.rules.solver.finder import Finder, Found

register = template.Library()


@register.filter
def added(line: Line) -> str:
    """A formation's summary says what it holds, and a carrier's does not."""
    load = wording.load(line) if not line.game.chart else ""
    return f"+{line.entry.count} {line.marked_name}{load}"


@register.filter
def is_fitted_out(line: Line) -> bool:
    """Whether it is a catalogue's unit with an option, which then says more than its figures do."""
    return bool(line.entry.options) and not line.game.workshop(line.entry.unit)


@register.filter
def design_name(found: Found, finder: Finder) -> str:
    return f"{found.series}, {finder.column_label.lower()} {found.column}"


@register.filter
def priced(choice: Choice) -> str:
    """From its totals, which have what is paid for in bulk, and need no card to be drawn up."""
    report = choice.report
    price = report.game.price(report.totals) or "Free"
    count = choice.line.entry.count
    if count > 1:
        return f"{count} for {price}"
    return price
