"""The titles and footnotes round a table, which may give its units."""

from typing import NamedTuple

from . import headings
from .grid import Cell, Sheet, text_of
from .heading_rows import filled, is_figure

_MOST = 50


class Notes(NamedTuple):
    own: list[str]
    #: Those of other tables that may be meant for this one too.
    others: list[str]


def of(sheet: Sheet, heading_row: int, end: int | None) -> Notes:
    """For the table between two places among the sheet's rows."""
    title = [place for place in _run_above(sheet, heading_row) if not _is_footnote(sheet, place, heading_row)]
    foot = _run_above(sheet, len(sheet.rows))
    if end is None:
        own = title + foot
        others = _run_at_top(sheet)
    else:
        own = title + [place for place in _run_above(sheet, end) if _is_footnote(sheet, place, end)]
        others = _run_at_top(sheet) + foot
    return Notes(_texts(sheet, own), _texts(sheet, others))


def _is_footnote(sheet: Sheet, place: int, heading_row: int) -> bool:
    """Of a note between two tables: it touches the one above, and a gap parts it from the one below."""
    last_row = min(_run_above(sheet, heading_row)) - 1
    return last_row >= 0 and _has_no_gap(sheet, last_row, place) and not _has_no_gap(sheet, place, heading_row)


def _has_no_gap(sheet: Sheet, upper: int, lower: int) -> bool:
    return sheet.rows[lower][0] - sheet.rows[upper][0] == lower - upper


def _run_above(sheet: Sheet, place: int) -> list[int]:
    return _run(sheet, range(place - 1, -1, -1))


def _run_at_top(sheet: Sheet) -> list[int]:
    return _run(sheet, range(len(sheet.rows)))


def _run(sheet: Sheet, places: range) -> list[int]:
    """The places up to the first that is no note."""
    run = []
    for place in places[:_MOST]:
        if not _is_note(sheet.rows[place][1]):
            break
        run.append(place)
    return run


def _is_note(cells: list[Cell]) -> bool:
    return filled(cells) < 3 and not any(map(is_figure, cells)) and len(headings.recognise(cells)) < 2


def _texts(sheet: Sheet, places: list[int]) -> list[str]:
    return [", ".join(map(text_of, sheet.rows[place][1])) for place in places]
