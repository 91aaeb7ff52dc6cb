"""From a list and a catalogue to a report."""

from collections.abc import Iterable, Mapping

from . import checks
from .catalogue import Catalogue
from .fields import Values
from .force import Force, Piece
from .numbers import Exact
from .report import Line, Report
from .tree import ArmyList, Entry


def evaluate(army: ArmyList, catalogue: Catalogue) -> Report:
    game = catalogue.game
    force = Force(army, catalogue)
    lines = tuple(_priced(piece, force) for piece in force.top)
    shared = tuple(game.shared_charges(force))
    summed = add_up([*(line.amounts for line in lines), *(charge.amounts for charge in shared)])
    force.totals = {total.key: summed.get(total.key, 0) for total in game.totals}
    problems = [problem for check in (*game.checks, *checks.COMMON) for problem in check(force)]
    problems.sort(key=lambda problem: problem.severity != "error")
    return Report(force, lines, shared, tuple(problems))


def sample(entry: Entry, catalogue: Catalogue, settings: Values | None = None) -> Line:
    """One entry priced by itself, as a catalogue shows it."""
    force = Force(ArmyList(catalogue.game.key, (entry,), settings or {}), catalogue)
    return _priced(force.top[0], force)


def add_up(amounts: Iterable[Mapping[str, Exact]], times: int = 1) -> dict[str, Exact]:
    summed: dict[str, Exact] = {}
    for each in amounts:
        for key, amount in each.items():
            summed[key] = summed[key] + amount if key in summed else amount
    return summed if times == 1 else {key: amount * times for key, amount in summed.items()}


def _priced(piece: Piece, force: Force) -> Line:
    charges = tuple(force.catalogue.game.charges(piece, force)) if piece.known else ()
    children = tuple(_priced(child, force) for child in piece.children)
    parts = [*(charge.amounts for charge in charges), *(child.amounts for child in children)]
    return Line(piece, force, charges, children, add_up(parts, piece.entry.count))
