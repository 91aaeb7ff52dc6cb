"""One row of a table as values, with the cell and the cause of each doubt."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ..rules.numbers import shown
from ..rules.refusal import Refusal, quoted
from . import cells as cell_values
from . import headings, output, quantities, synonyms
from .bare_figures import Assumed, in_words, unit_in_notes
from .cells import COLUMNS, Value
from .columns import LARGEST
from .grid import Cell, Problem, cell_at, text_of
from .headings import UNITS, Heading
from .layout import Layout

_BARE_NUMBER = re.compile(r"[\d.]+")
#: The columns that hold words, whether or not they are read.
_WORDY = ("note", "nation", "type", "figures", "also_called", "nations")
#: Calibres that a decimal comma would split into a gun and an armour.
_SPLIT_CALIBRES = {("76", "2"), ("7", "92"), ("7", "62"), ("13", "2"), ("87", "6"), ("152", "4")}
_LONE_UNITS = {"mm": "mm", "cm": "cm", "in": "in", "inch": "in", "inches": "in", "pdr": "pdr"}
_MAY_NAME_A_UNIT = re.compile(r"km|kph|mph|inch|\bcm\b", re.I)
#: In mm. A larger figure that was converted was probably in mm already.
_LARGEST_CONVERTED = {"gun_mm": 199, "second_gun_mm": 199, "armour_mm": 300}
_SMALLEST_GUN = 5
_USE_QUOTES = "Put a number with a decimal comma in quotes."


@dataclass(slots=True, eq=False)
class Row:
    layout: Layout
    columns: Mapping[int, Heading]
    number: int
    cells: list[Cell]
    #: A value for each column that the sheet has; None where its cell is empty, or says that there is nothing.
    values: dict[str, Any] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.values.get("name") or ""

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def address(self) -> tuple[int, int]:
        """Its table's key, and its number."""
        return self.layout.key, self.number

    @property
    def filled_values(self) -> dict[str, Any]:
        """`values`, without those of empty cells."""
        empty = {heading.key for column, heading in self.columns.items() if cell_at(self.cells, column) is None}
        return {key: value for key, value in self.values.items() if value is not None or key not in empty}

    def cell(self, key: str = "name") -> str:
        """The cell of a column, or of the name if the sheet lacks that column."""
        columns = {heading.key: column for column, heading in self.columns.items()}
        return self.layout.sheet.cell(self.number, columns.get(key, columns.get("name", 0)))

    def say(self, severity: Literal["error", "warning"], key: str, predicate: str) -> None:
        label = COLUMNS[self.layout.kind][key].label
        self.problems.append(Problem(severity, self.cell(key), f"{label} {predicate}"))


class RowReader:
    """Reads a table's rows in order, since a ditto mark stands for the cell above it."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._above: list[Cell] = []
        self._column_of = {heading.key: column for column, heading in layout.columns.items()}
        #: The units that the last row to stand alone gave, as "USA (mph)" does, by key.
        self._section_units: dict[str, str] = {}
        self._wordy_columns = _wordy_columns(layout) if layout.sheet.separator == "," else []

    def start_section(self, title: str) -> None:
        self._section_units = {key: unit_in_notes(key, [title]) for key in UNITS}

    def read(self, number: int, cells: list[Cell]) -> Row:
        layout = self._layout
        row = Row(layout, layout.columns, number, cells)
        has_key = "key" in self._column_of and cell_at(cells, self._column_of["key"]) is not None
        if not has_key:
            self._fill_dittos(row)
        self._above = row.cells
        implied: list[tuple[str, Any]] = []
        for column, heading in layout.columns.items():
            cell = cell_at(row.cells, column)
            if cell is None:
                row.values[heading.key] = None
            elif found := self._read_cell(row, column, cell):
                implied += found.implies
        _take_implied(row, implied)
        if not has_key:
            _doubt_sizes(row)
        if layout.sheet.separator == " ":
            _doubt_gaps(row)
        if not layout.sheet.title and layout.titles:
            self._doubt_commas(row)
        return row

    def _fill_dittos(self, row: Row) -> None:
        for column, heading in self._layout.columns.items():
            cell = cell_at(row.cells, column)
            if not isinstance(cell, str) or cell.strip().lower() not in synonyms.DITTO or heading.key == "name":
                continue
            if self._above:
                above = cell_at(self._above, column)
                row.cells = [*row.cells[:column], above, *row.cells[column + 1 :]]
                row.say("warning", heading.key, f"is a ditto mark, and was read as {quoted(text_of(above))} above it.")

    def _read_cell(self, row: Row, column: int, cell: Cell) -> Value | None:
        layout = self._layout
        key, unit, _ = layout.columns[column]
        if not layout.sheet.title and isinstance(cell, str):
            cell = output.unguarded(cell)
        assumed = layout.assumed.get(column)
        if key in UNITS and (told := self._unit_told(row, column)) not in ("", unit or UNITS[key][0]):
            unit = told
            assumed = Assumed(told, f"a note in its row or above it says {in_words(told)}")
        try:
            found = cell_values.read(cell, layout.kind, key, unit)
        except Refusal as refusal:
            row.say("error", key, str(refusal))
            return None
        row.values[key] = found.value
        if found.warning:
            row.say("warning", key, found.warning)
        if found.value and assumed:
            _doubt_unit(row, key, cell, assumed)
        return found

    def _unit_told(self, row: Row, column: int) -> str:
        """By the next cell, by a remark in the row, or by the title of its section."""
        columns = self._layout.columns
        key = columns[column].key
        if len(row.cells) > len(columns):
            beside = cell_at(row.cells, column + 1)
            if column + 1 not in columns and isinstance(beside, str) and beside.strip().lower() in _LONE_UNITS:
                unit = _LONE_UNITS[beside.strip().lower()]
                return unit if unit in UNITS[key] else ""
            others = (cell for at, cell in enumerate(row.cells) if at not in columns and isinstance(cell, str))
            remarks = [cell for cell in others if _MAY_NAME_A_UNIT.search(cell)]
            if remarks and (unit := unit_in_notes(key, remarks)):
                return unit
        return self._section_units.get(key, "")

    def _doubt_commas(self, row: Row) -> None:
        """An unquoted 76,2 in a file of commas pushes each later figure one column along."""
        layout = self._layout
        for column in range(len(layout.titles), len(row.cells)):
            if _is_bare_number(row.cells[column]):
                message = f"The row has more figures than there are headings. {_USE_QUOTES}"
                row.problems.append(Problem("error", layout.sheet.cell(row.number, column), message))
                return
        if layout.sheet.separator == "," and not row.values.get("key"):
            self._doubt_split_number(row)

    def _doubt_split_number(self, row: Row) -> None:
        displaced = [column for column in self._wordy_columns if _is_bare_number(cell_at(row.cells, column))]
        for column, (key, _, _) in row.columns.items():
            if key not in UNITS or not _is_bare_number(cell_at(row.cells, column)):
                continue
            whole = text_of(row.cells[column]).strip()
            part = text_of(cell_at(row.cells, column + 1)).strip()
            is_calibre = (whole, part) in _SPLIT_CALIBRES and self._column_of.get("armour_mm") == column + 1
            could_be_one = whole.isdecimal() and part.isdecimal() and len(part) < 3
            if is_calibre or (could_be_one and any(at > column for at in displaced)):
                number = quoted(f"{whole},{part}")
                row.say("warning", key, f"and the next cell were read apart, but may be {number}. {_USE_QUOTES}")
                return


def _wordy_columns(layout: Layout) -> list[int]:
    """Where a bare number is out of place: by the heading, or because the other rows have words or nothing there."""
    wordy = []
    sample = layout.body[:200]
    for column, title in enumerate(layout.titles):
        meaning = headings.meaning(title)
        if meaning:
            is_wordy = meaning.key in _WORDY
        else:
            is_wordy = 2 * sum(_is_bare_number(cell_at(cells, column)) for cells in sample) <= len(sample)
        if is_wordy:
            wordy.append(column)
    return wordy


def _is_bare_number(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_BARE_NUMBER.fullmatch(cell.strip()))


def _doubt_unit(row: Row, key: str, cell: Cell, assumed: Assumed) -> None:
    value = row.values[key]
    if not assumed.because or value >= assumed.limit:
        return
    text = cell_values.plain_text(cell)
    if not quantities.measure(text, key, assumed.unit).unit:
        taken = f"{shown(value)} {UNITS[key][0]} was taken."
        row.say("warning", key, f"{quoted(text)} has no unit, and {assumed.because}. {taken}")


def _doubt_sizes(row: Row) -> None:
    for key, largest in LARGEST.items():
        if (row.values.get(key) or 0) > largest:
            row.say("warning", key, f"is {shown(row.values[key])}, which is far more than is usual.")
    for key, unit, _ in row.columns.values():
        value = row.values.get(key)
        if value and unit in ("cm", "in") and value > _LARGEST_CONVERTED[key]:
            row.say("warning", key, f"is {shown(value)} mm if it is in {in_words(unit)}, which is more than is usual.")
        elif value and key == "second_gun_mm" and value < _SMALLEST_GUN:
            row.say("warning", key, f"was read as {shown(value)} mm, but may be a number of guns.")


def _doubt_gaps(row: Row) -> None:
    """Where runs of spaces divide the cells, an empty one cannot be seen, and those after it move left."""
    titles = list(row.layout.titles)
    while titles and (meaning := headings.meaning(titles[-1])) and meaning.key == "note":
        titles.pop()
    if len(row.cells) < len(row.layout.titles if row.errors else titles):
        message = "The row has fewer cells than there are headings, so some may be in the wrong column."
        row.problems.append(Problem("warning", row.cell(), f"{message} Put - in each empty cell of the file."))


def _take_implied(row: Row, implied: list[tuple[str, Any]]) -> None:
    """What one cell says of another column counts unless that column says it itself."""
    values = row.values
    for key, value in implied:
        is_only_the_default = key == "second_guns" and key not in values and value == 1
        if values.get(key) is None and key in COLUMNS[row.layout.kind] and not is_only_the_default:
            values[key] = value
