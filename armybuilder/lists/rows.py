"""The force as the builder draws it."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from units.rules import card
from units.rules.report import Line, every_line

from . import offers
from .drafts import Draft


@dataclass(frozen=True, slots=True)
class Face:
    """All that a row shows of itself. Drawing is most of an edit's time, so it is cached by this."""

    id: str
    name: str
    count: int
    price: str
    summary: str
    counter: card.Counter
    hold: str
    noted: bool
    open: bool
    #: Each one's severity and message.
    problems: tuple[tuple[str, str], ...]
    design_changed: bool


def draw(draft: Draft, open_id: str, panel: str) -> SafeString:
    """Every row, with the HTML of `panel` under the open one. Joining them here is twice as quick as in a template."""
    problems = defaultdict(list)
    for problem in draft.report.problems:
        problems[problem.piece].append((problem.severity, problem.message))
    changed = _changed_designs(draft)

    def drawn(lines: Iterable[Line]) -> str:
        return f'<ul class="units">{"".join(map(row, lines))}</ul>'

    def row(line: Line) -> str:
        entry = line.entry
        inside = drawn(line.children) if line.children else ""
        if any(child.children for child in line.children):
            # Inner levels start folded, unless they hold the open entry or a problem.
            wanted = any(each.entry.id == open_id or each.piece in problems for each in every_line([line]))
            state = " open" if wanted or line.piece.parent is None else ""
            summary = escape(hold.text if (hold := line.hold) else "Inside")
            inside = f'<details class="fold" id="f-{entry.id}"{state}><summary>{summary}</summary>{inside}</details>'
        return f'<li id="e-{entry.id}">{_html(face(line))}{panel if entry.id == open_id else ""}{inside}</li>'

    def face(line: Line) -> Face:
        entry = line.entry
        hold = line.hold if entry.children and not any(child.children for child in entry.children) else None
        return Face(
            entry.id,
            line.name,
            entry.count,
            line.price,
            line.card.summary,
            line.card.counter,
            hold.text if hold else "",
            bool(entry.notes),
            entry.id == open_id,
            tuple(problems.get(line.piece, ())),
            entry.id in changed,
        )

    return mark_safe(drawn(draft.report.lines))


def tally(draft: Draft) -> str:
    """How many of each offer the force has, as JSON, for the catalogue to show beside its buttons."""
    found: Counter[str] = Counter()
    for piece in draft.report.force.pieces:
        found[piece.entry.design or piece.item.key] += piece.copies
    return json.dumps(found, separators=(",", ":"))


def _changed_designs(draft: Draft) -> set[str]:
    """The ids of entries whose design has been edited since they were copied from it."""
    copies = [piece for piece in draft.report.force.pieces if piece.entry.design]
    if not copies:
        return set()
    now = dict(offers.designs(draft.saved.owner_id, draft.army.ruleset).values_list("key", "options"))
    return {
        piece.entry.id
        for piece in copies
        if piece.entry.design in now
        and draft.catalogue.options_in_force(piece.item, now[piece.entry.design]) != piece.options
    }


@lru_cache(maxsize=2048)
def _html(face: Face) -> str:
    return render_to_string("lists/_row.html", {"row": face})
