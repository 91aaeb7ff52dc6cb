"""A draft as the solver sees it: its limits, and what could be added to it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from .. import limits
from ..catalogue import Item
from ..evaluation import evaluate
from ..force import Force, Piece
from ..numbers import Exact
from ..problems import Problem
from ..report import Line, Report
from ..tree import Entry
from .box import Box, copies_by_unit, fits
from .solving import Limit, Solving, at_most, solving_of

#: Each has to be priced, so a larger catalogue is cut short and its results are not proven.
MOST_CHOICES = 2_000
_OWN = "own:"


@dataclass(frozen=True, eq=False)
class Choice:
    """Something that could be added, priced by itself."""

    key: str
    report: Report
    #: Whether it is allowed unless the player says otherwise.
    usual: bool
    #: Whether the list has it already.
    familiar: bool

    @property
    def line(self) -> Line:
        return self.report.lines[0]

    @property
    def own(self) -> bool:
        """Whether it is a design taken from the list itself."""
        return self.key.startswith(_OWN)


class Standing:
    """Where a list stands against its limits. Rows are numbered as in `limits`, with the budgets first."""

    def __init__(self, report: Report, box: Box | None = None) -> None:
        self.report, self.box, self.solving = report, box, solving_of(report.game)
        declared = sorted(self.solving.limits(report.force), key=lambda limit: not limit.budget)
        self.budgets = [limit for limit in declared if limit.budget]
        self._summed = [
            *declared,
            Limit("at least one unit", -1, lambda force: -pieces(force)),
            *at_most(limits.PIECES, "pieces in a list", pieces),
        ]
        capped = [item for item in report.catalogue.units.values() if item.cap]
        self._cap_rows = {item.key: row for row, item in enumerate(capped, len(self._summed))}
        self.limits = [*self._summed]
        for item in capped:
            self.limits += at_most(item.cap, f"of {item.name}", _copies_of(item.key))
        #: By unit key: how many more the box has. One that is not here has no limit.
        self.in_the_box = box.left(report.force) if box else {}
        #: By unit key. There is no row for a unit that is not owned at all, since no choice with one is searched.
        self.box_rows: dict[str, int] = {}
        if box:
            self._add_box_rows(box)

    def _add_box_rows(self, box: Box) -> None:
        held = copies_by_unit(self.report.force)
        for key, owned in box.counts.items():
            if 0 < owned < limits.PIECES:
                self.box_rows[key] = len(self.limits)
                words = f"{owned} × {self.report.catalogue.units[key].name} owned"
                self.limits.append(Limit(words, max(owned, held[key]), _copies_of(key)))

    def after(self, report: Report) -> "Standing":
        """Where the list stands once it has been changed."""
        return Standing(report, self.box)

    def within_the_box(self, choices: Iterable[Choice]) -> list[Choice]:
        """Those that the box has the models left for."""
        return [choice for choice in choices if not self.box or fits(choice.report.force, self.in_the_box)]

    def ceilings(self, item: Item) -> list[int]:
        """Its cap and what the box has left of it, where it has those."""
        return [most for most in (item.cap, self.in_the_box.get(item.key)) if most]

    def uses(self, force: Force) -> dict[int, Exact]:
        uses = {row: use for row, limit in enumerate(self._summed) if (use := limit.use(force))}
        for rows in filter(None, (self._cap_rows, self.box_rows)):
            for piece in force.pieces:
                if (row := rows.get(piece.item.key)) is not None:
                    uses[row] = uses.get(row, 0) + piece.copies
        return uses

    @cached_property
    def rooms(self) -> list[Exact]:
        used = self.uses(self.report.force)
        return [limit.most - used.get(row, 0) for row, limit in enumerate(self.limits)]

    def alone(self, *entries: Entry) -> Report:
        """Some entries by themselves, under the list's settings."""
        return evaluate(replace(self.report.army, units=entries), self.report.catalogue)

    def keeps_to_the_box(self, changed: Report) -> bool:
        return not self.box or self.box.allows(self.report.force, changed.force)

    def faults(self, report: Report) -> list[Problem]:
        """The errors that lie in a unit, which no amount of adding can clear."""
        return [problem for problem in report.errors if not self.solving.is_limit(problem)]


def pieces(force: Force) -> int:
    return sum(piece.copies for piece in force.everything)


def _copies_of(key: str) -> Callable[[Force], Exact]:
    return lambda force: force.number(lambda piece: piece.item.key == key)


def likeness(piece: Piece, solving: Solving) -> object:
    """Pieces are more of the same if they are one unit and, where a workshop designs it, one design."""
    designed = solving.game.workshop(piece.item.key)
    return (piece.item.key, *piece.options.values()) if designed else piece.item.key


def fielded(force: Force, solving: Solving) -> Counter[object]:
    counts: Counter[object] = Counter()
    for piece in force.pieces:
        counts[likeness(piece, solving)] += piece.copies
    return counts


def choices(standing: Standing, offered: Iterable[tuple[str, Entry]]) -> tuple[list[Choice], bool]:
    """What the list's settings and catalogue allow of the offers and of its own designs, and whether that is all."""
    report, solving = standing.report, standing.solving
    game, catalogue, settings = report.game, report.catalogue, report.force.settings
    have = fielded(report.force, solving)
    allowed = []
    for key, entry in (*_own_designs(report, solving), *offered):
        item = catalogue.units[entry.unit]
        if not (item.retired or item.cap == 0 or game.unit_barred(item, settings)) and solving.addable(
            entry, catalogue
        ):
            allowed.append((key, entry, item))
    whole = len(allowed) <= MOST_CHOICES
    if not whole:
        allowed = sorted(allowed, key=lambda each: each[1].unit not in have)[:MOST_CHOICES]
    found, own = [], set()
    for key, entry, item in allowed:
        lot = solving.lot(item, settings)
        alone = standing.alone(entry if lot == 1 else replace(entry, count=lot))
        top, inside = alone.force.top[0], alone.force.pieces
        # One that needs a home is out of place until it is given one.
        sound = all(fault.piece is top and game.home(item) for fault in standing.faults(alone))
        if sound and likeness(top, solving) not in own and not any(piece.item.retired for piece in inside):
            familiar = all(likeness(piece, solving) in have for piece in inside)
            found.append(Choice(key, alone, solving.usual(alone.lines[0]), familiar))
            if found[-1].own:
                own.add(likeness(top, solving))
    return found, whole


def _own_designs(report: Report, solving: Solving) -> Iterator[tuple[str, Entry]]:
    designed = (piece for piece in report.force.pieces if report.game.workshop(piece.item.key))
    for piece in {likeness(piece, solving): piece for piece in designed}.values():
        yield f"{_OWN}{piece.entry.id}", replace(piece.entry, count=1, children=(), notes="")
