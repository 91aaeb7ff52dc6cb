"""The force as the builder draws it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from armybuilder.catalogues import designs
from armybuilder.web.caching import cached_up_to
from units.rules import card
from units.rules.force import Piece
from units.rules.problems import Problem
from units.rules.report import Line, every_line

from ..drafts import Draft
from . import labels


class Flag(NamedTuple):
    """A problem, as its row shows it."""

    severity: str
    text: str
    #: The label of its remedy, if it has one that the row does not offer already.
    remedy: str


@dataclass(frozen=True, slots=True)
class RowContent:
    """All that a row shows. Drawing is most of an edit's time, so it is cached by this."""

    id: str
    name: str
    count: int
    price: str
    summary: str
    counter: card.Counter
    #: How full it is, if it holds anything.
    hold: str
    noted: bool
    open: bool
    #: How many identical holders it is in, each of which has `count` of it.
    holders: int
    #: For one that holds others: its name, and all that would be removed with it.
    with_load: str
    problems: tuple[Flag, ...]
    design_changed: bool
    children: tuple["RowContent", ...]
    #: Whether what it holds is in a fold, as it is when that holds more in turn, and whether the fold starts open.
    folds: bool
    unfolded: bool

    @property
    def holds_the_open_row(self) -> bool:
        return self.open or any(child.holds_the_open_row for child in self.children)


def draw(draft: Draft, problems: Iterable[Problem], open_id: str, panel: str) -> list[SafeString]:
    """The HTML of each outermost row, with that of `panel` under the open one."""
    rows = _Contents(draft, problems, open_id).of(draft.report.lines)
    return [_drawn(row, panel) for row in rows]


class _Contents:
    def __init__(self, draft: Draft, problems: Iterable[Problem], open_id: str) -> None:
        self.open_id = open_id
        self.changed_designs = _changed_designs(draft)
        self.problems: dict[Piece | None, list[Flag]] = defaultdict(list)
        for problem in problems:
            if problem.is_in_its_summary:
                continue
            flags = self.problems[problem.piece]
            remedy = problem.remedy.label if problem.remedy else ""
            is_offered = any(flag.remedy == remedy for flag in flags)
            flags.append(Flag(problem.severity, problem.text, "" if is_offered else remedy))

    def of(self, lines: Iterable[Line]) -> tuple[RowContent, ...]:
        return tuple(self._row(line) for line in lines)

    def _row(self, line: Line) -> RowContent:
        entry = line.entry
        hold = line.hold if entry.children else None
        folds = any(child.children for child in entry.children)
        return RowContent(
            id=entry.id,
            name=line.name,
            count=entry.count,
            price=line.price,
            summary=line.card.summary,
            counter=line.card.counter,
            hold=hold.text if hold else "",
            noted=bool(entry.notes),
            open=entry.id == self.open_id,
            holders=line.piece.copies // entry.count,
            with_load=labels.with_load(line.piece) if entry.children else "",
            problems=tuple(self.problems.get(line.piece, ())),
            design_changed=entry.id in self.changed_designs,
            children=self.of(line.children),
            folds=folds,
            unfolded=folds and self._starts_unfolded(line),
        )

    def _starts_unfolded(self, line: Line) -> bool:
        """Inner levels start folded, unless they hold the open entry or a problem."""
        if line.piece.parent is None:
            return True
        return any(each.entry.id == self.open_id or each.piece in self.problems for each in every_line([line]))


def _changed_designs(draft: Draft) -> set[str]:
    """The ids of entries whose design has been edited since they were copied from it."""
    copies = [piece for piece in draft.report.force.pieces if piece.entry.design]
    if not copies:
        return set()
    options_now = dict(designs.available(draft.saved.owner_id, draft.army.ruleset).values_list("key", "options"))
    changed = set()
    for piece in copies:
        options = options_now.get(piece.entry.design)
        if options is not None and draft.catalogue.options_in_force(piece.item, options) != piece.options:
            changed.add(piece.entry.id)
    return changed


def _drawn(row: RowContent, panel: str) -> SafeString:
    # The panel has tokens in it, so what holds it is never drawn the same way twice.
    return _render(row, panel) if row.holds_the_open_row else _cached(row)


@cached_up_to(megabytes=8)
def _cached(row: RowContent) -> SafeString:
    return _render(row, "")


def _render(row: RowContent, panel: str) -> SafeString:
    children = [_drawn(child, panel) for child in row.children]
    return render_to_string("lists/builder/_entry.html", {"row": row, "panel": panel, "children": children})
