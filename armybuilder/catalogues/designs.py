"""The ready-made units that a player may use."""

from django.db.models import Q, QuerySet

from units.models import Design
from units.rules.catalogue import Catalogue
from units.rules.evaluation import evaluate
from units.rules.fields import Values
from units.rules.problems import Problem
from units.rules.report import Line
from units.rules.tree import ArmyList, Entry


def available(owner_id: int | None, ruleset: str) -> QuerySet[Design]:
    """The built-in designs, then the player's own."""
    return with_deleted(owner_id, ruleset).filter(deleted=False)


def with_deleted(owner_id: int | None, ruleset: str) -> QuerySet[Design]:
    built_in_or_own = Q(owner=None) | Q(owner_id=owner_id)
    return Design.objects.filter(built_in_or_own, ruleset=ruleset).order_by("position", "pk")


def checked(entry: Entry, catalogue: Catalogue, settings: Values) -> tuple[Line, list[Problem]]:
    """A design priced under a list's settings, and the problems that are its own and not the force's."""
    workshop = catalogue.game.workshop(entry.unit)
    beside = [Entry(unit) for unit in workshop.beside] if workshop else []
    report = evaluate(ArmyList(catalogue.game.key, (entry, *beside), settings), catalogue)
    line = report.lines[0]
    return line, [problem for problem in report.problems if problem.piece is line.piece]
