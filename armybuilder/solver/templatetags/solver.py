from django import template

from units.rules import names
from units.rules.solver.choices import Choice
from units.rules.solver.solving import solving_of

register = template.Library()


@register.filter
def words(choice: Choice) -> str:
    line = choice.line
    return names.folded(f"{line.name} {solving_of(line.game).family(line.piece.item)}")


@register.filter
def priced(choice: Choice) -> str:
    """From its totals, which have what is paid for in bulk, and need no card to be drawn up."""
    report, count = choice.report, choice.line.entry.count
    return f"{f'{count} for ' if count > 1 else ''}{report.game.price(report.totals) or 'Free'}"
