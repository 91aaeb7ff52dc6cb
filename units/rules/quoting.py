"""Asking a game's formula for a price."""

from collections.abc import Callable

from . import fields, registry
from .catalogue import Catalogue
from .fields import Field, Values
from .pricing import Formula, Quote
from .refusal import Refusal, at


def answer(raw: object, built_in: Callable[[str], Catalogue]) -> dict[str, object]:
    """The answer to `POST /api/v1/price`."""
    given = fields.read_object(raw, ("ruleset", "stats"), required=("ruleset", "stats"))
    with at("ruleset"):
        game = registry.game(given["ruleset"])
        if game.formula is None:
            with_one = ", ".join(key for key, each in registry.games().items() if each.formula)
            raise Refusal(f"{game.name} has no formula for a unit's price. Use one of: {with_one}.")
    catalogue = built_in(game.key)
    with at("stats"):
        stats = fields.read_values(given["stats"], _accepted(game.formula, catalogue), "stat")
    quoted = quote(game.formula, stats, catalogue)
    return {"price": {key: str(amount) for key, amount in quoted.amounts.items()}, "working": list(quoted.working)}


def quote(formula: Formula, stats: Values, catalogue: Catalogue) -> Quote:
    """The working ends with whatever the unit has that the formula does not pay for."""
    read = fields.by_key(formula.stats)
    found = formula.quote({**fields.defaults(read), **stats}, catalogue)
    unpriced = []
    for key, stat in _accepted(formula, catalogue).items():
        is_counted = key in read or key in formula.passed_over
        if not is_counted and stats.get(key):
            unpriced.append(stat.label)
    if not unpriced:
        return found
    return Quote(found.amounts, (*found.working, f"The formula does not count: {', '.join(unpriced)}"))


def _accepted(formula: Formula, catalogue: Catalogue) -> dict[str, Field]:
    """The formula's stats, and every other that one of the game's units may have."""
    accepted = fields.by_key(formula.stats)
    for kind in catalogue.game.kinds:
        if kind.fielded:
            for stat in kind.stats:
                accepted.setdefault(stat.key, stat)
    return accepted
