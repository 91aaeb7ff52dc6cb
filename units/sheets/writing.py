"""A GEV-WWII catalogue as a workbook with live formulas, or as CSV."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from ..rules.catalogue import Item
from ..rules.fields import Choice, Flag
from ..rules.wwii import kinds, manual, rating
from ..rules.wwii.measures import BANDS, Series
from ..rules.wwii.thresholds import Thresholds
from . import output, tables
from .cells import COLUMNS
from .formulas import FORMULAS
from .grid import text_of
from .matching import Preview

SPARE_ROWS = 200

_VEHICLE = COLUMNS["vehicle"]
_TYPED = ("name", "gun_mm", "armour_mm", "speed_mph")
_WORDS = ("name", "nation", "type", "key", "also_called")
#: Written as text, so that a name such as 251/1 is not turned into a date.
_NAMES = ("name", "also_called")
_WIDTHS = {
    "name": 32,
    "nation": 12,
    "type": 16,
    "gun_class": 11,
    "amphibious": 14,
    "turntable": 12,
    "key": 28,
    "also_called": 60,
}
_INFANTRY_WIDTHS = {"key": 22, "name": 26, "class": 16, "note": 48, "nations": 26}
_INSTRUCTIONS = (
    "GEV-WWII vehicles",
    "To add a vehicle, go to the first empty row of Vehicles and type its Name, Gun mm, Armour mm (the front of the "
    "hull) and Speed mph, whose headings are brown. Its ratings and points appear in the green columns. Leave Gun mm "
    "empty if it has no gun.",
    "The other columns are optional. In a column such as FRONT or Open, 1 means yes. The Type towed gun needs no "
    "speed.",
    "To overrule a rating, type a number over its formula. Such cells are orange in an export. Points follow the "
    "ratings unless you overrule them too. To go back, copy the formula from a spare row, or empty the cell.",
    "Leave Key as it is, and empty on a new row: it is how a renamed vehicle is recognised.",
    "Also called holds other names to find a vehicle by, with commas between.",
    "Infantry holds plain values. A weapon with no nations or year suits any force.",
    "Tables holds the thresholds: change them and every vehicle is rated again.",
    "Save the file and import it into Army Builder. You will see what would change before anything does.",
    "How points are worked out",
    *manual.FORMULA,
    "How far to trust the figures",
    manual.CAVEAT + " The Figures column says which is which: recalled means unchecked.",
    manual.MANUAL.credit,
    manual.MANUAL.notice,
)


def to_xlsx(items: Iterable[Item], *, blank: bool = False) -> bytes:
    """`items` must hold the thresholds. A `blank` workbook has those, and no units."""
    known = {item.key: item for item in items}
    offered = [] if blank else [item for item in known.values() if not item.retired]
    book = output.Workbook()
    _instructions(book)
    _vehicles(book, [item for item in offered if item.kind == "vehicle"], Thresholds(known))
    _infantry(book, [item for item in offered if item.kind == "infantry"])
    _tables(book, known)
    return book.finish()


def to_csv(items: Iterable[Item]) -> bytes:
    """The vehicles alone, with the ratings in force."""
    known = {item.key: item for item in items}
    thresholds = Thresholds(known)
    rows = (
        _values(item, thresholds).values() for item in known.values() if item.kind == "vehicle" and not item.retired
    )
    return output.to_csv([[column.label for column in _VEHICLE.values()], *rows])


def refused_to_xlsx(preview: Preview) -> bytes:
    """The refused rows under their own headings, each with its cause, to be mended and imported again."""
    book = output.Workbook()
    for _, group in groupby(preview.refused, lambda each: each.row.layout.key):
        refused = list(group)
        layout, columns = refused[0].row.layout, refused[0].row.columns
        sheet = book.sheet("Infantry" if layout.kind == "infantry" else layout.sheet.title or "Vehicles")
        width = max(len(layout.titles), max(columns) + 1, *(len(each.row.cells) for each in refused))
        titles = [*layout.titles, *[""] * (width - len(layout.titles))]
        for column, (key, unit, _) in columns.items():
            label = COLUMNS[layout.kind][key].label
            titles[column] = f"{label.rpartition(' ')[0]} {unit}" if unit else label
        output.put_row(sheet, 0, [*titles, "Problem"], book.head)
        for number, each in enumerate(refused, 1):
            cells = (cell if isinstance(cell, int | float) else text_of(cell) for cell in each.row.cells)
            delimited = not layout.sheet.title
            output.put_row(
                sheet, number, (output.unguarded(c) if delimited and isinstance(c, str) else c for c in cells)
            )
            output.put(sheet, number, width, " ".join(f"{error.cell}: {error.message}" for error in each.errors))
        sheet.set_column(0, width - 1, 16)
        sheet.set_column(width, width, 100)
    return book.finish()


def _values(item: Item, thresholds: Thresholds) -> dict[str, object]:
    values = {**item.stats, **rating.rate(item.stats, thresholds)._asdict(), "name": item.name, "key": item.key}
    values |= {key: None for key in ("gun_mm", "second_gun_mm") if not values[key]}
    values["also_called"] = kinds.ALSO_CALLED.show(values["also_called"])
    return {key: values[key] for key in _VEHICLE}


def _instructions(book: output.Workbook) -> None:
    sheet = book.sheet("Instructions")
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, 110)
    heading = book.add_format({"bold": True, "font_size": 13})
    paragraph = book.add_format({"text_wrap": True, "valign": "top"})
    for row, text in enumerate(_INSTRUCTIONS):
        sheet.set_row(row, 15 * (len(text) // 110 + 1) + 8)
        output.put(sheet, row, 0, text, paragraph if text.endswith(".") else heading)


def _vehicles(book: output.Workbook, vehicles: list[Item], thresholds: Thresholds) -> None:
    sheet = book.sheet("Vehicles")
    text = book.add_format({"num_format": "@"})
    centred = book.add_format({"align": "center"})
    ours = book.add_format({"bg_color": "#E8EFDC", "align": "center"})
    own = book.add_format({"bg_color": "#FFD9A0", "bold": True, "italic": True, "align": "center"})
    last = len(vehicles) + SPARE_ROWS
    for column, (key, field) in enumerate(_VEHICLE.items()):
        style = {"align": "left" if key in _WORDS else "center"} | ({"bg_color": "#8A5A00"} if key in _TYPED else {})
        output.put(sheet, 0, column, field.label, book.add_format(output.HEAD | style))
        sheet.set_column(
            column, column, _WIDTHS.get(key, 10.5), text if key in _NAMES else None if key in _WORDS else centred
        )
    for row in range(1, last + 1):
        item = vehicles[row - 1] if row <= len(vehicles) else None
        values = _values(item, thresholds) if item else {}
        for column, key in enumerate(_VEHICLE):
            value: Any = values.get(key)
            if key not in FORMULAS:
                output.put(sheet, row, column, value)
            elif item and item.stats[key] is not None:
                output.put(sheet, row, column, value, own)
            else:
                sheet.write_formula(row, column, FORMULAS[key].format(row + 1), ours, value if item else "")
    for column, (key, field) in enumerate(_VEHICLE.items()):
        choices = {"nation": kinds.NATIONS, "type": kinds.TYPES}.get(key)
        if isinstance(field, Choice | Flag):
            choices = tuple(field.choices) if isinstance(field, Choice) else ("1", "0")
        if choices:
            rule = {"validate": "list", "source": list(choices), "show_error": isinstance(field, Choice)}
            sheet.data_validation(1, column, last, column, rule)
    sheet.set_row(0, 32)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, last, len(_VEHICLE) - 1)


def _infantry(book: output.Workbook, squads: list[Item]) -> None:
    sheet = book.sheet("Infantry")
    keys = list(COLUMNS["infantry"])
    output.put_row(sheet, 0, keys, book.head)
    for row, item in enumerate(squads, 1):
        values = {**item.stats, "key": item.key, "name": item.name, "note": item.note}
        output.put_row(sheet, row, (values[key] for key in keys))
    for column, key in enumerate(keys):
        sheet.set_column(column, column, _INFANTRY_WIDTHS.get(key, len(key) + 4))
    sheet.data_validation(1, 2, len(squads) + 50, 2, {"validate": "list", "source": list(kinds.INFANTRY_CLASSES)})
    sheet.freeze_panes(1, 0)


def _tables(book: output.Workbook, items: Mapping[str, Item]) -> None:
    sheet = book.sheet(tables.TITLE)
    intro = f"Our reconstruction. The last column at or below a figure applies. A table may have up to {BANDS} columns."
    output.put(sheet, 0, 0, intro, book.bold)
    for row, label, key, stat in tables.ROWS:
        value = items[key].stats[stat.key]
        values = Series.values(value) if isinstance(stat, Series) else (value,)
        output.put_row(sheet, row - 1, (label, *values), book.head if stat.key == "from" else None)
    sheet.set_column(0, 0, 34)
    sheet.set_column(1, BANDS, 6)
