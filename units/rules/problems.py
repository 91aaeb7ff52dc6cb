"""One shape for everything that can be wrong with a list."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from .force import Piece
from .numbers import Exact
from .tree import ArmyList


@dataclass(frozen=True, slots=True)
class Remedy:
    """The one way to mend a problem, which the builder offers as a button."""

    #: What the button says, as "Add a Helicopter Base".
    label: str
    #: From the list that has the problem to the mended one.
    edit: Callable[[ArmyList], ArmyList]


@dataclass(frozen=True, slots=True)
class Problem:
    #: An error is forbidden by the rules. A warning is legal, but probably not meant.
    severity: Literal["error", "warning"]
    code: str
    #: What is wrong, by how much, and what would mend it.
    message: str
    rule: str
    #: The piece at fault, or None for the whole list.
    piece: Piece | None
    #: How far past its limit it is, if it has a size.
    excess: Exact = 0
    #: If `message` suggests changing a setting: the same without that, for a player whose settings an event fixes.
    fixed_message: str = ""
    remedy: Remedy | None = field(default=None, compare=False)
    #: If `message` quotes exact fractions: that part of it, and the same part with the figures rounded.
    rounding: tuple[str, str] | None = None
    #: The one remedy that is left to a player who reads `fixed_message`.
    fixed_remedy: Remedy | None = field(default=None, compare=False)
    #: Whether more units could mend it, so that it is no fault in part of a force.
    is_shortfall: bool = field(default=False, compare=False)

    @property
    def text(self) -> str:
        """The message as a page shows it."""
        return self.message.replace(*self.rounding) if self.rounding else self.message

    @property
    def is_in_its_summary(self) -> bool:
        """Whether its unit's row says as much already, as that of a home-made unit does."""
        return self.code == "modified-catalogue" and self.piece is not None and self.piece.item.home_made

    def with_settings_fixed(self) -> "Problem":
        """Without the advice to change a setting, and with the remedy that is then left."""
        return replace(self, message=self.fixed_message or self.message, remedy=self.fixed_remedy or self.remedy)

    @property
    def path(self) -> tuple[int, ...]:
        return self.piece.path if self.piece else ()

    @property
    def kind(self) -> tuple[str, str]:
        """What is wrong and with which sort of unit, whatever the wording and wherever it is in the list."""
        return self.code, self.piece.entry.unit if self.piece else ""


def error(
    code: str,
    message: str,
    *,
    rule: str,
    piece: Piece | None = None,
    excess: Exact = 0,
    fixed_message: str = "",
    remedy: Remedy | None = None,
    fixed_remedy: Remedy | None = None,
) -> Problem:
    return Problem("error", code, message, rule, piece, excess, fixed_message, remedy, fixed_remedy=fixed_remedy)


def warning(code: str, message: str, *, rule: str, piece: Piece | None = None, remedy: Remedy | None = None) -> Problem:
    return Problem("warning", code, message, rule, piece, remedy=remedy)


def shortfall(problem: Problem) -> Problem:
    return replace(problem, is_shortfall=True)


def beyond(problems: Iterable[Problem], allowed: Iterable[Problem]) -> list[Problem]:
    """Those of a kind that `allowed` lacks, or has less of."""
    problems = list(problems)
    number, excess = _sizes(problems)
    number_allowed, excess_allowed = _sizes(allowed)
    return [
        each
        for each in problems
        if number[each.kind] > number_allowed[each.kind] or excess[each.kind] > excess_allowed[each.kind]
    ]


def _sizes(problems: Iterable[Problem]) -> tuple[Counter[tuple[str, str]], dict[tuple[str, str], Exact]]:
    """By kind: how many pieces are at fault, and by how much in all."""
    number: Counter[tuple[str, str]] = Counter()
    excess: dict[tuple[str, str], Exact] = defaultdict(int)
    for problem in problems:
        number[problem.kind] += problem.piece.copies if problem.piece else 1
        excess[problem.kind] += problem.excess
    return number, excess
