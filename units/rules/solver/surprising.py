"""Making up a force from nothing."""

from collections.abc import Sequence

from ..catalogue import Catalogue
from ..evaluation import evaluate
from ..fields import Values
from ..report import Report
from ..tree import ArmyList
from .choices import Choice, Standing
from .complete import Completion, Suggestion
from .work import Work


def new_list(catalogue: Catalogue, settings: Values) -> Report:
    game = catalogue.game
    opening = game.opening_units()
    return evaluate(ArmyList(game.key, opening, settings), catalogue)


def made_up(standing: Standing, choices: Sequence[Choice], seed: int) -> Suggestion | None:
    """A sound force, or failing that a legal one. None if there is no budget or no legal force."""
    if not standing.budgets:
        return None
    usual = [choice for choice in choices if choice.usual]
    return Completion(standing, usual, Work(), seed, sound=True, offered=choices).varied()
