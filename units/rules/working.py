"""How a price is made up, line by line. Amounts are rounded, and the exact one is never left out."""

from collections.abc import Mapping
from dataclasses import dataclass

from .game import Charge, Game
from .numbers import Exact, figure, shown
from .report import Line


@dataclass(frozen=True, slots=True)
class WorkingLine:
    label: str
    amount: str
    #: One to a line.
    steps: str = ""
    rule: str = ""
    is_sum: bool = False


def of_charge(charge: Charge, game: Game, nothing: str = "Free") -> WorkingLine:
    amount = game.price(charge.amounts, whole=True) or nothing
    return WorkingLine(charge.label, amount, _with_exact(charge.working, charge.amounts, game), charge.rule)


def of_line(line: Line) -> list[WorkingLine]:
    """Its own charges, what it holds, and their sum if there is more than one thing to add."""
    working = [of_charge(charge, line.game, line.card.price or "Free") for charge in line.charges]
    for child in line.children:
        working.append(_whole(f"{child.entry.count} × {child.name}", child, is_sum=False))
    if line.entry.count > 1:
        working.append(_whole(f"All {line.entry.count}", line, is_sum=True))
    elif line.children or len(line.charges) > 1:
        working.append(_whole("In all", line, is_sum=True))
    return working


def _whole(label: str, line: Line, *, is_sum: bool) -> WorkingLine:
    return WorkingLine(label, line.total or line.price, _with_exact("", line.amounts, line.game), is_sum=is_sum)


def _with_exact(steps: str, amounts: Mapping[str, Exact], game: Game) -> str:
    """The steps, and then each amount that is rounded and that they do not reach."""
    unstated = {
        key: amount for key, amount in amounts.items() if figure(amount) != shown(amount) and shown(amount) not in steps
    }
    if not unstated:
        return steps
    return f"{steps}\nExactly {game.price(unstated, whole=True, exact=True)}".lstrip()
