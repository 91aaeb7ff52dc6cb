"""Finding the rows of headings in a sheet, and so where each of its tables starts and ends."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from ..rules.refusal import Refusal
from . import cells as cell_values
from . import grid, headings
from .grid import Cell, Sheet, cell_at, text_of
from .headings import Heading

#: The columns in which a unit's row has digits.
_FIGURES = {"gun_mm", "armour_mm", "speed_mph", "offense", "range", "defense", "moves", "points"}
_RULE = re.compile(r"[\s|:+=_*─-]*[-=_─]{2}[\s|:+=_*─-]*")
_DIGIT = re.compile(r"\d")
#: A sheet with more tables than this is not one of vehicles. The rest of its rows fall to the last.
_MOST_TABLES = 500


@dataclass
class Table:
    #: Places among the sheet's filled rows.
    heading_row: int
    start: int
    titles: list[str]
    end: int | None = None
    span: range | None = None


def tables_in(sheet: Sheet) -> list[Table]:
    tables: list[Table] = []
    figure_columns: dict[int, Heading] = {}
    place = 0
    while place < len(sheet.rows) and len(tables) < _MOST_TABLES:
        table = _table_at(sheet, place, figure_columns)
        place = table.start if table else place + 1
        if table is None or (tables and _goes_on(sheet, tables[-1], table)):
            continue
        if tables and _has_units(sheet, tables[-1], table.heading_row):
            tables[-1].end = table.heading_row
        elif tables:
            tables.pop()
        tables.append(table)
        figure_columns = {at: each for at, each in headings.recognise(table.titles).items() if each.key in _FIGURES}
    found = []
    for table in tables or [_unrecognised(sheet)]:
        found += _side_by_side(table)
    return found


def _goes_on(sheet: Sheet, above: Table, table: Table) -> bool:
    """The same headings again, as on each page of a long table. With a title over them, they start another."""
    has_title = filled(sheet.rows[table.heading_row - 1][1]) == 1
    return table.titles == above.titles and not has_title


def _has_units(sheet: Sheet, table: Table, end: int) -> bool:
    """If not, what looked like its headings was a title."""
    return any(filled(cells) > 1 and not is_rule(cells) for _, cells in sheet.rows[table.start : end])


def _table_at(sheet: Sheet, place: int, figure_columns: dict[int, Heading]) -> Table | None:
    """`figure_columns` are those of the table above, whose rows may be going on."""
    cells = sheet.rows[place][1]
    if _has_figures_in(figure_columns, cells) or 3 * sum(map(is_figure, cells)) > filled(cells):
        return None
    titles = _texts(cells)
    below = sheet.rows[place + 1][1] if place + 1 < len(sheet.rows) else []
    table = Table(place, place + 1, titles)
    if joined := _joined(titles, below):
        table = Table(place, place + 2, joined)
    keys = {heading.key for heading in headings.recognise(table.titles).values()}
    if len(keys) > 1 and (keys & _FIGURES or not figure_columns):
        return table
    return table if _are_unknown_headings(sheet, place, figure_columns) else None


def _has_figures_in(columns: dict[int, Heading], cells: list[Cell]) -> bool:
    for column in columns:
        text = text_of(cell_at(cells, column))
        if _DIGIT.search(text) and (is_figure(text) or not headings.meaning(text)):
            return True
    return False


def _are_unknown_headings(sheet: Sheet, place: int, figure_columns: dict[int, Heading]) -> bool:
    """Words alone, set apart from the table above. The rows under them must not be read by that table's headings."""
    if len(figure_columns) < 2:
        return False
    number, cells = sheet.rows[place]
    above_number, above = sheet.rows[place - 1]
    is_set_apart = number > above_number + 1 or filled(above) == 1
    if not is_set_apart or any(map(is_figure, cells)) or is_rule(cells):
        return False
    return sum(_is_unreadable(cell_at(cells, column), heading) for column, heading in figure_columns.items()) > 1


def _is_unreadable(cell: Cell, heading: Heading) -> bool:
    if not isinstance(cell, str) or not re.search(r"[^\W\d]", cell):
        return False
    try:
        cell_values.read(cell, "vehicle", heading.key)
    except Refusal:
        return True
    return False


def _joined(upper: list[str], below: list[Cell]) -> list[str] | None:
    """Headings on two lines, such as "Armour" over "Front" and "Side", or "Speed" over "km/h"."""
    lower = _texts(below)
    if not any(lower) or any(map(is_figure, below)) or is_rule(below):
        return None
    is_title = sum(map(bool, upper)) == 1 and not any(lower[: len(upper) - 1])
    if is_title:
        return None
    joined = []
    group = ""
    for top, bottom in zip_longest(upper, lower, fillvalue=""):
        if top or not bottom:
            group = top
        joined.append(_one_heading(group, bottom))
    found = headings.recognise(joined)
    by_upper = headings.recognise(upper)
    if found == headings.recognise(lower) or len(found) < len(by_upper):
        return None
    if len(found) > len(by_upper):
        return joined
    names = [column for column, heading in by_upper.items() if heading.key == "name"]
    is_a_units_row = any(cell_at(below, column) and joined[column] != upper[column] for column in names)
    return None if is_a_units_row else joined


def _one_heading(top: str, bottom: str) -> str:
    if top == bottom:
        return top
    both = f"{top} {bottom}".strip()
    if headings.meaning(both) is None and headings.meaning(bottom):
        return bottom
    return both


def _unrecognised(sheet: Sheet) -> Table:
    """It starts at the first row of the usual width. That row is its headings unless it has figures."""
    widths = [filled(cells) for _, cells in sheet.rows]
    widest = max(widths)
    place = next(place for place, width in enumerate(widths) if 2 * width > widest)
    cells = sheet.rows[place][1]
    if any(map(is_figure, cells)):
        return Table(place, place, [])
    return Table(place, place + 1, _texts(cells))


def _side_by_side(table: Table) -> list[Table]:
    """Where the heading of the names comes again, with other headings after it, another table starts."""
    titles = table.titles
    names = [column for column, heading in headings.recognise(titles).items() if heading.key == "name"]
    if not names:
        return [table]
    indent = names[0] - next(column for column, title in enumerate(titles) if title)
    starts = [column - indent for column, title in enumerate(titles) if title == titles[names[0]]]
    spans = [range(start, stop) for start, stop in pairwise([0, *starts[1:], grid.COLUMNS])]
    parts = []
    for span in spans:
        own_titles = [title if column in span else "" for column, title in enumerate(titles[: span.stop])]
        parts.append(replace(table, titles=own_titles, span=span))
    is_several = len(parts) > 1 and all(len(headings.recognise(part.titles)) > 2 for part in parts)
    return parts if is_several else [table]


def only_within(cells: list[Cell], span: range) -> list[Cell]:
    """The other cells emptied, up to the last that is filled."""
    kept = [cell if column in span else None for column, cell in enumerate(cells[: span.stop])]
    while kept and kept[-1] is None:
        kept.pop()
    return kept


def _texts(cells: list[Cell]) -> list[str]:
    return [cell_values.plain_text(cell) for cell in cells]


def filled(cells: list[Cell]) -> int:
    return len(cells) - cells.count(None)


def is_figure(cell: Cell) -> bool:
    return type(cell) in (int, float) or text_of(cell).strip()[:1].isdigit()


def is_rule(cells: list[Cell]) -> bool:
    """A line drawn with dashes."""
    return all(cell is None or (isinstance(cell, str) and _RULE.fullmatch(cell[:200])) for cell in cells)
