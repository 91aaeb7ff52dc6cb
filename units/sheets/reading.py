"""From a book's cells to rows of values. Every filled row is a heading, is read, or is passed over for a reason."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..rules.refusal import quoted
from . import grid, tables
from .bulk import uncollected
from .cells import COLUMNS, plain_text
from .grid import Book, Cell, Fault, Problem, Sheet
from .heading_rows import filled, is_figure, is_rule
from .layout import Layout, find_all, is_table
from .rows import Row, RowReader

__all__ = ["ColumnChoices", "Place", "Reading", "Row", "read"]

#: The user's choice of what columns hold: by a table's key and a column from 0, as `Layout.choose` takes it.
ColumnChoices = Mapping[int, Mapping[int, str]]

_SUMS = re.compile(r"((grand |sub-?)?totals?|sum|average|mean)( points)?:?", re.I)
#: No unit's name starts with a sign or such a word, or is so long.
_FOOTNOTE = re.compile(r"[*†‡¹²³#]|(notes?|sources?|nb)\b|(\S+ ){7}", re.I)


class Place(NamedTuple):
    """A filled row: its sheet's index, and its own number."""

    sheet: int
    number: int


@dataclass
class Reading:
    #: Every table, read or not.
    layouts: list[Layout] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    #: The stats of the thresholds that the workbook gives, by item key.
    tables: dict[str, dict[str, object]] = field(default_factory=dict)
    #: Those that belong to no row that was read.
    problems: list[Problem] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    headings: set[Place] = field(default_factory=set)
    #: The rows of thresholds, and whether each could be read.
    thresholds: dict[Place, bool] = field(default_factory=dict)
    #: Each is a warning if the row might be a unit, and a note if not.
    passed_over: dict[Place, Problem] = field(default_factory=dict)

    @property
    def lacking(self) -> list[Problem]:
        """For each table in use that lacks a needed column, which. Its rows can still update vehicles that exist."""
        in_use = [each for each in self.layouts if each.is_read]
        return [
            Problem("error", each.cell(), f"No column was recognised as {' or '.join(each.missing)}.")
            for each in [each for each in in_use if each.named] or in_use[:1]
            if each.missing
        ]


@uncollected()
def read(book: Book, choices: ColumnChoices | None = None, kinds: Mapping[int, str] | None = None) -> Reading:
    """`kinds` is the user's word on which tables hold vehicles and which infantry. With "", one is not read."""
    found = Reading(sheets=book.sheets)
    found.problems += [Problem("warning", book.sheets[0].cell(1, 0), note) for note in book.notes]
    for index, sheet in enumerate(book.sheets):
        if tables.holds_tables(sheet):
            _read_thresholds(index, sheet, found)
        elif sheet.rows and sheet.hidden:
            _pass_over_hidden(index, sheet, found)
        elif is_table(sheet) or len(book.sheets) == 1:
            found.layouts += find_all(index, sheet)
    _select(found.layouts)
    for layout in found.layouts:
        _take_users_word(layout, (choices or {}).get(layout.key, {}), (kinds or {}).get(layout.key))
        found.headings |= {Place(layout.index, n) for n, _ in layout.sheet.rows[layout.heading_row : layout.start]}
        if layout.is_read and layout.named:
            _read_table(layout, found)
        else:
            _pass_over_table(layout, found)
    _pass_over_the_rest(found)
    _check_length(found.rows)
    if not found.rows and not found.lacking and not found.problems and book.sheets:
        where = found.layouts[0].cell() if found.layouts else book.sheets[0].cell(1, 0)
        found.problems.append(Problem("warning", where, "There are no rows under the headings."))
    return found


def _read_thresholds(index: int, sheet: Sheet, found: Reading) -> None:
    stats, problems = tables.read(sheet)
    found.tables |= stats
    found.problems += problems
    for number, cells in sheet.rows:
        if key := tables.key_of(cells):
            found.thresholds[Place(index, number)] = key in stats


def _select(layouts: list[Layout]) -> None:
    """A table that lacks columns is read if it is on a sheet of vehicles, or if no table of vehicles is whole."""
    sheets_of_vehicles = {each.index for each in layouts if each.kind == "vehicle" and not each.missing}
    for layout in layouts:
        belongs = layout.index in sheets_of_vehicles or not sheets_of_vehicles
        layout.is_read = not layout.missing or (belongs and layout.named and len(layout.columns) > 1)
    if layouts and not any(each.is_read for each in layouts):
        likeliest = max(layouts, key=lambda each: (len(each.columns), len(each.body)))
        likeliest.is_read = True


def _take_users_word(layout: Layout, columns: Mapping[int, str], kind: str | None) -> None:
    if kind in COLUMNS and kind != layout.kind:
        layout.take_as(kind)
    before = dict(layout.columns)
    layout.choose(columns)
    if kind == "" and layout.columns == before:
        layout.is_read = False
    elif kind in COLUMNS or layout.columns != before:
        layout.is_read = True


def _read_table(layout: Layout, found: Reading) -> None:
    found.problems += [Problem("warning", layout.cell(column), said) for column, said in layout.warnings.items()]
    reader = RowReader(layout)
    hidden = set(layout.sheet.hidden_rows)
    rows = layout.rows
    for position, (number, cells) in enumerate(rows):
        place = Place(layout.index, number)
        if layout.is_heading(cells):
            found.headings.add(place)
            continue
        if is_rule(cells):
            continue
        if _stands_alone(layout, cells):
            reader.start_section(plain_text(cells[-1]))
            if not _is_the_next_tables_title(layout, rows, position) and not _FOOTNOTE.match(plain_text(cells[-1])):
                _pass_over(found, place, cells, "warning", "stands alone, so it was taken for a heading or a note")
            continue
        row = reader.read(number, cells)
        if _SUMS.fullmatch(row.name) and not row.values.get("key"):
            _pass_over(found, place, cells, "note", "was taken for a sum")
            found.problems.append(
                Problem("warning", row.cell(), f"{quoted(row.name)} was taken for a sum, and not read.")
            )
        elif row.problems or any(value is not None for value in row.values.values()):
            _keep(row, found, is_hidden=number in hidden)


def _stands_alone(layout: Layout, cells: list[Cell]) -> bool:
    if filled(cells) > 1 or len(layout.columns) < 3:
        return False
    heading = layout.columns.get(len(cells) - 1)
    return heading is not None and heading.key in ("name", "nation", "type")


def _is_the_next_tables_title(layout: Layout, rows: list[tuple[int, list[Cell]]], position: int) -> bool:
    """It has a gap above it, and headings under it."""
    has_gap = position > 0 and rows[position - 1][0] + 1 < rows[position][0]
    return has_gap and position == len(rows) - 1 and layout.end is not None


def _keep(row: Row, found: Reading, *, is_hidden: bool) -> None:
    if not row.name and not any(problem.cell == row.cell() for problem in row.problems):
        row.problems.append(Problem("error", row.cell(), "Name is empty. Give the row a name."))
    if is_hidden:
        message = f"{quoted(row.name)} is on a hidden row, and was read all the same."
        row.problems.append(Problem("warning", row.cell(), message))
    found.rows.append(row)


def _pass_over_table(layout: Layout, found: Reading) -> None:
    if layout.named and layout.missing:
        reason = f"it has no column for {' or '.join(layout.missing)}"
    elif layout.named:
        reason = "you chose so"
    else:
        reason = "its columns were not recognised"
    if len(found.layouts) > 1 or layout.named:
        message = f"A table on the sheet {quoted(layout.sheet.name)} was not read, as {reason}."
        found.problems.append(Problem("warning", layout.cell(), message))
    for number, cells in layout.rows:
        found.passed_over[Place(layout.index, number)] = _about(
            layout.sheet, number, cells, "warning", f"is in a table that was not read, as {reason}"
        )


def _pass_over_hidden(index: int, sheet: Sheet, found: Reading) -> None:
    message = f"The sheet {quoted(sheet.title)} is hidden, so it was not read. To import it, unhide it."
    found.problems.append(Problem("warning", sheet.cell(sheet.rows[0][0], 0), message))
    for number, cells in sheet.rows:
        found.passed_over[Place(index, number)] = _about(sheet, number, cells, "warning", "is on a hidden sheet")


def _pass_over_the_rest(found: Reading) -> None:
    """Whatever nothing above has claimed, so that no row can go missing."""
    claimed = found.headings | found.thresholds.keys() | found.passed_over.keys()
    claimed |= {Place(row.layout.index, row.number) for row in found.rows}
    for index, sheet in enumerate(found.sheets):
        for number, cells in sheet.rows:
            place = Place(index, number)
            if place in claimed:
                continue
            if is_rule(cells):
                _pass_over(found, place, cells, "note", "is a ruled line")
            elif all(cell is None or isinstance(cell, Fault) for cell in cells):
                _pass_over(found, place, cells, "note", "is on a row that has only formulas")
            elif filled(cells) > 1 and any(map(is_figure, cells)):
                _pass_over(
                    found, place, cells, "warning", "is on a row whose figures are under no heading that we read"
                )
            else:
                _pass_over(found, place, cells, "note", "is a title or a note")
    found.passed_over = dict(sorted(found.passed_over.items()))


def _pass_over(found: Reading, place: Place, cells: list[Cell], severity: Literal["warning", "note"], why: str) -> None:
    problem = _about(found.sheets[place.sheet], place.number, cells, severity, why)
    found.passed_over[place] = problem
    if severity == "warning":
        found.problems.append(problem)


def _about(sheet: Sheet, number: int, cells: list[Cell], severity: Literal["warning", "note"], why: str) -> Problem:
    column, first = next((column, cell) for column, cell in enumerate(cells) if cell is not None)
    return Problem(severity, sheet.cell(number, column), f"{quoted(plain_text(first))} {why}.")


def _check_length(rows: list[Row]) -> None:
    """Our export of a full catalogue has the built-in rows too. It is known by its keys, and has room for them."""
    for kind in COLUMNS:
        if sum(row.layout.kind == kind and not row.values.get("key") for row in rows) > grid.ROWS:
            raise grid.too_many_rows()
