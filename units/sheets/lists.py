"""A list of any game as a workbook or as CSV, from its report."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..rules.celltext import guarded
from ..rules.evaluation import add_up
from ..rules.fields import is_taken
from ..rules.force import Piece
from ..rules.numbers import Exact
from ..rules.report import Line, Report, every_line
from . import output


def to_csv(report: Report) -> bytes:
    return output.to_csv([*_units(report), [], *_about(report)])


def to_xlsx(report: Report) -> bytes:
    book = output.Workbook()
    _write(book, report.title, report)
    return book.finish()


def many_to_xlsx(reports: Iterable[tuple[str, Report]], more: Mapping[str, Sequence[str]] | None = None) -> bytes:
    """A summary sheet, then a sheet to each report under the name given with it. `more` adds summary columns."""
    more = more or {}
    book = output.Workbook()
    summary = book.sheet("Summary")
    named = list(reports)
    labels = list(dict.fromkeys(total.label for _, report in named for total in report.game.totals))
    output.put_row(summary, 0, ["Name", "List", "Game", "Verdict", *labels, *more, "Sheet"], book.head)
    for row, (name, report) in enumerate(named, 1):
        totals = {total.label: report.totals[total.key] for total in report.game.totals}
        about = [name, report.title, report.game.name, report.verdict]
        added = [column[row - 1] for column in more.values()]
        output.put_row(summary, row, [*about, *map(totals.get, labels), *added, _write(book, name, report).name])
    summary.set_column(0, 1, 28)
    summary.set_column(2, 4 + len(labels) + len(more), 16)
    summary.freeze_panes(1, 1)
    return book.finish()


def _write(book: output.Workbook, title: str, report: Report) -> Any:
    sheet = book.sheet(title)
    units = list(_units(report))
    for row, values in enumerate([*units, [], *_about(report)]):
        style = book.head if not row else book.bold if row == len(units) - 1 else None
        output.put_row(sheet, row, map(_keeping_apostrophes, values), style)
    sheet.set_column(0, 0, 30)
    sheet.set_column(1, 1, 9)
    sheet.set_column(2, 4, 26)
    sheet.set_column(5, len(units[0]), 15)
    sheet.freeze_panes(1, 1)
    return sheet


def _keeping_apostrophes(value: object) -> object:
    """A workbook needs no guard, but an apostrophe that was typed must not be read back as one."""
    return guarded(value) if isinstance(value, str) and value.startswith("'") else value


def _units(report: Report) -> Iterator[list[object]]:
    """A row's number and amounts are for all its copies without what they hold, so each column sums to the total."""
    totals = report.game.totals

    def amounts(given: Mapping[str, Exact]) -> list[object]:
        # A cell cannot hold 2 10/33, so the exact amounts follow in words.
        return [*(given.get(total.key, 0) for total in totals), report.game.price(given, whole=True, exact=True)]

    yield ["Unit", "Number", "Inside", "Figures", "Options", *(t.label for t in totals), "Exactly", "Key", "Notes"]
    for line in every_line(report.lines):
        piece = line.piece
        name = f"{piece.name} ({piece.item.name})" if line.entry.name.strip() else piece.item.name
        described = [_inside(piece), line.card.summary, "; ".join([*line.options, *_given_up(line)])]
        own = add_up((charge.amounts for charge in line.charges), piece.copies)
        yield [name, piece.copies, *described, *amounts(own), line.entry.unit, line.entry.notes]
    for charge in report.shared_charges:
        yield [charge.label, "", "", charge.working, "", *amounts(charge.amounts)]
    yield ["Total", "", "", "", "", *amounts(report.totals)]


def _inside(piece: Piece) -> str:
    """Its holder's name. If another row that could hold it has that name too, the level tells them apart."""
    holder = piece.parent
    if holder is None:
        return ""
    # These are open when the row is read: the row above, and all that it is inside.
    above = holder
    if place := piece.path[-1]:
        above = holder.children[place - 1]
        while above.children:
            above = above.children[-1]
    open_names = [_name_of(above)]
    while above.parent:
        above = above.parent
        open_names.append(_name_of(above))
    name = _name_of(holder)
    return f"{name} (level {len(holder.path)})" if open_names.count(name) > 1 else name


def _name_of(piece: Piece) -> str:
    return piece.entry.name.strip() or piece.item.name.strip()


def _given_up(line: Line) -> Iterator[str]:
    """The options that the unit has by default, and this entry does without."""
    own = line.force.catalogue.options_of(line.piece.item) if line.piece.known else {}
    for key, option in own.items():
        value = line.piece.options[key]
        if is_taken(option.default) and not is_taken(value):
            yield f"{option.label}: {option.show(value)}"


def _about(report: Report) -> Iterator[list[object]]:
    yield ["List", report.title]
    yield ["Game", report.game.name]
    yield ["Verdict", report.verdict]
    yield ["Catalogue", report.catalogue.title]
    for meter in report.meters:
        yield [meter.label, meter.exact_text]
    for label, text in report.settings:
        yield [f"Setting: {label}", text]
    for problem in report.problems:
        yield [problem.severity.title(), problem.message]
    for label, text in (("Notes", report.army.notes), ("About the figures", report.game.manual.caveat)):
        if text:
            yield [label, text]
