"""From a book's cells to rows of values, with the cell and the cause for each that cannot be read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..rules.refusal import Refusal, quoted
from ..rules.wwii.kinds import RATINGS
from . import cells as cell_values
from . import grid, headings, output, tables
from .bulk import uncollected
from .cells import COLUMNS
from .grid import Book, Cell, Fault, Problem, text_of
from .headings import Heading
from .layout import Layout, find, for_kind, is_figure, is_table

#: The user's choice of what columns hold: by sheet and column, each from 0, as `Layout.choose` takes it.
ColumnChoices = Mapping[int, Mapping[int, str]]

_SUMS = re.compile(r"((grand |sub-?)?totals?|sum|average|mean)( points)?:?", re.I)


@dataclass(slots=True, eq=False)
class Row:
    layout: Layout
    columns: Mapping[int, Heading]
    number: int
    cells: list[Cell]
    #: A value for each column that the sheet has; None where its cell is empty.
    values: dict[str, Any] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.values.get("name") or ""

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    def cell(self, key: str = "name") -> str:
        """The cell of a column, or of the name if the sheet lacks that column."""
        columns = {heading.key: column for column, heading in self.columns.items()}
        return self.layout.sheet.cell(self.number, columns.get(key, columns.get("name", 0)))


@dataclass
class Reading:
    #: Every sheet that looks like a table, read or not.
    layouts: list[Layout] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    #: The stats of the thresholds that the workbook gives, by item key.
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: Those that belong to no row that was read.
    problems: list[Problem] = field(default_factory=list)

    @property
    def lacking(self) -> list[Problem]:
        """For each table in use that lacks a needed column, which. Its rows can still update vehicles that exist."""
        used = [each for each in self.layouts if each.named] or self.layouts[:1]
        return [
            Problem("error", each.cell(), f"No column was recognised as {' or '.join(each.missing)}.")
            for each in used
            if each.missing
        ]


@uncollected()
def read(book: Book, choices: ColumnChoices | None = None, kinds: Mapping[int, str] | None = None) -> Reading:
    """`kinds` is the user's word on which sheets hold vehicles and which infantry."""
    found = Reading(problems=[Problem("warning", book.sheets[0].cell(1, 0), note) for note in book.notes])
    layouts = []
    for index, sheet in enumerate(book.sheets):
        if tables.holds_tables(sheet):
            stats, problems = tables.read(sheet)
            found.tables |= stats
            found.problems += problems
        elif sheet.rows:
            layouts.append(find(index, sheet))
    _select(layouts, found)
    for layout in found.layouts:
        chosen = (choices or {}).get(layout.index, {})
        doubts = _doubt_columns(layout)
        if (kind := (kinds or {}).get(layout.index)) in COLUMNS and kind != layout.kind:
            layout.kind, layout.columns = kind, for_kind(layout.columns, kind)
        layout.choose(chosen)
        if layout.named:
            found.problems += [problem for column, problem in doubts.items() if column not in layout.columns]
            _read_rows(layout, found)
        elif len(found.layouts) > 1:
            message = f"The sheet {quoted(layout.sheet.title)} was not read: its columns were not recognised."
            found.problems.append(Problem("warning", layout.cell(), message))
    if found.layouts and not found.rows and not found.lacking:
        found.problems.append(Problem("warning", found.layouts[0].cell(), "There are no rows under the headings."))
    _check_length(found.rows)
    return found


def _check_length(rows: list[Row]) -> None:
    """Our export of a full catalogue has the built-in rows too. It is known by its keys, and has room for them."""
    for kind in COLUMNS:
        if sum(row.layout.kind == kind and not row.values.get("key") for row in rows) > grid.ROWS:
            raise grid.too_many_rows()


def _select(layouts: list[Layout], found: Reading) -> None:
    """Read every whole table. If there is none for vehicles, take the likeliest sheet for one."""
    used = [each for each in layouts if not each.missing]
    if not any(each.kind == "vehicle" for each in used):
        rest = [each for each in layouts if each.missing and (not used or len(each.columns) > 1)]
        rest.sort(key=lambda each: (each.kind == "vehicle", len(each.columns), is_table(each.sheet), len(each.rows)))
        used = [*rest[-1:], *used]
    unused = [each for each in layouts if not any(each is other for other in used) and is_table(each.sheet)]
    for layout in unused:
        layout.columns = {}
    found.layouts = [*used, *unused]


def _doubt_columns(layout: Layout) -> dict[int, Problem]:
    """Columns that were recognised and are left out, each with the reason."""
    doubts = {}
    keys = {heading.key: column for column, heading in layout.columns.items()}
    for column, title in enumerate(layout.titles):
        twin = headings.meaning(title)
        if twin and column not in layout.columns and twin.key in keys and twin.key != "name":
            message = (
                f"{quoted(title)} was left out, because column {grid.letters(keys[twin.key])} gives the same thing."
            )
            doubts[column] = Problem("warning", layout.cell(column), message)
    if keys.keys() & set(RATINGS) == {"range"}:
        column = keys["range"]
        if any(re.match(r"[2-9]\d|\d{3}", text_of(cells[column])) for _, cells in layout.rows if column < len(cells)):
            del layout.columns[column]
            message = "Range was left out: it looks like a distance by road, not a number of hexes."
            doubts[column] = Problem("warning", layout.cell(column), message)
    return doubts


def _read_rows(layout: Layout, found: Reading) -> None:
    columns, sheet = layout.columns, layout.sheet
    for number, cells in layout.rows:
        if not any(map(is_figure, cells)):
            # A second table below the first has headings of its own.
            again = for_kind(headings.recognise(cells), layout.kind)
            if len(again) > 2 and any(each.key == "name" for each in again.values()):
                if [text_of(cell).strip() for cell in cells] != layout.titles:
                    columns = again
                continue
        row = _row(layout, columns, number, cells)
        given = [key for key, value in row.values.items() if value is not None]
        if not given and not row.problems:
            continue
        if len(given) == 1 and not row.problems and given[0] in ("name", "nation", "type") and len(columns) > 2:
            message = f"{quoted(row.values[given[0]])} stands alone, so it was taken for a heading and not read."
            found.problems.append(Problem("warning", row.cell(given[0]), message))
            continue
        if _SUMS.fullmatch(row.name) and not row.values.get("key"):
            found.problems.append(Problem("warning", row.cell(), f"{row.name} was taken for a sum, and not read."))
            continue
        if not row.name and not any(problem.cell == row.cell() for problem in row.problems):
            row.problems.append(Problem("error", row.cell(), "Name is empty. Give the row a name."))
        if not sheet.title and layout.titles and len(cells) > len(layout.titles):
            _doubt_overflow(row)
        found.rows.append(row)


def _row(layout: Layout, columns: Mapping[int, Heading], number: int, cells: list[Cell]) -> Row:
    row = Row(layout, columns, number, cells)
    kind, values, width, delimited = layout.kind, row.values, len(cells), not layout.sheet.title
    implied: list[tuple[str, Any]] = []
    for column, (key, unit, _) in columns.items():
        cell = cells[column] if column < width else None
        if cell is None:
            values[key] = None
            continue
        if delimited and type(cell) is str and cell[0] == "'":
            cell = output.unguarded(cell)
        try:
            values[key], warning, implies = cell_values.read(cell, kind, key, unit)
        except Refusal as refusal:
            row.problems.append(Problem("error", row.cell(key), f"{COLUMNS[kind][key].label} {refusal}"))
            continue
        implied += implies
        if warning:
            row.problems.append(Problem("warning", row.cell(key), f"{COLUMNS[kind][key].label} {warning}"))
    for key, value in implied:
        if values.get(key) is None and key in COLUMNS[kind] and (key != "second_guns" or key in values or value > 1):
            values[key] = value
    return row


def _doubt_overflow(row: Row) -> None:
    """An unquoted 76,2 in a file of commas pushes each later figure one column along."""
    column = len(row.cells) - 1
    last = row.cells[column]
    if not isinstance(last, Fault) and re.fullmatch(r"[\d.]+", text_of(last).strip()):
        message = "The row has more figures than there are headings. Put a number with a decimal comma in quotes."
        row.problems.append(Problem("error", row.layout.sheet.cell(row.number, column), message))
