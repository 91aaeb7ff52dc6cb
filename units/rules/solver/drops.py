"""Options that a unit could do without, and what to call a change."""

from ..catalogue import Catalogue
from ..fields import Count, Values, is_taken
from ..force import Piece
from ..numbers import Exact
from ..report import Report
from .choices import Standing

#: A count is tried this many steps down, and then at its lowest.
_STEPS_DOWN = 30


def lesser(piece: Piece, key: str, catalogue: Catalogue, *, trim: bool) -> list[object]:
    """Smaller values of one option, nearest first. With `trim`, a count may go below its default."""
    field, value = catalogue.options_of(piece.item)[key], piece.options[key]
    if not isinstance(field, Count):
        return [] if value == field.default else [field.default]
    if field.default and not trim:
        return []
    return list(dict.fromkeys([*range(value - 1, field.least, -1)[:_STEPS_DOWN], field.least])) if value else []


def with_values(piece: Piece, catalogue: Catalogue, values: Values) -> Values:
    """The entry's options with some changed. One at its default, or that it may not take, is left out."""
    own = catalogue.options_of(piece.item)
    options = {**piece.entry.options, **values}
    return {k: v for k, v in options.items() if k not in values or (k in own and v != own[k].default)}


def refit_words(piece: Piece, catalogue: Catalogue, values: Values, number: int) -> str:
    return f"Change {number} × {piece.name}: {option_words(piece, catalogue, values)}"


def option_words(piece: Piece, catalogue: Catalogue, values: Values) -> str:
    parts = []
    for key, value in values.items():
        field, was = catalogue.options[key], piece.options.get(key, piece.entry.options.get(key))
        if value == was:
            continue
        if value is True:
            parts.append(f"take {field.label}")
        elif is_taken(value) or type(value) is int:
            parts.append(f"{field.label} from {field.show(was)} to {field.show(value)}")
        else:
            parts.append(f"drop {field.label}" if was is True else f"drop {field.label}: {field.show(was)}")
    return ", ".join(parts)


def worth(standing: Standing, report: Report) -> tuple[Exact, ...]:
    """What the size of a change is measured in: the budgets, then the game's totals in their order."""
    totals = report.totals.values()
    return (*(budget.use(report.force) for budget in standing.budgets), *totals)


def chief_measures(standing: Standing) -> int:
    """How many of those come before all else: the budgets, or with none the first total."""
    return len(standing.budgets) or 1


def loss(standing: Standing, before: Report, after: Report) -> tuple[Exact, ...]:
    return tuple(
        max(was - now, now - was) for was, now in zip(worth(standing, before), worth(standing, after), strict=True)
    )
