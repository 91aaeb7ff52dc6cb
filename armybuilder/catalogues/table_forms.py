"""The part of an import's preview in which the user says what each table and column holds."""

import re
from dataclasses import dataclass
from functools import cached_property

from django.http import QueryDict

from units.sheets import grid
from units.sheets.cells import COLUMNS, plain_text
from units.sheets.headings import UNITS
from units.sheets.layout import Layout

#: Each column has a long menu, so a page has room for only so many.
_MOST_COLUMNS = 100
_EXAMPLES = 3


@dataclass(frozen=True)
class Column:
    name: str
    title: str
    label: str
    example: str
    chosen: str


@dataclass(frozen=True)
class SheetForm:
    """What the user may say about one table."""

    layout: Layout
    room: int = _MOST_COLUMNS

    @cached_property
    def choices(self) -> list[tuple[str, str]]:
        choices = []
        for key, column in COLUMNS[self.layout.kind].items():
            if key in UNITS:
                stem = column.label.rpartition(" ")[0]
                choices += [(f"{key} {unit}", f"{stem} ({unit})") for unit in UNITS[key]]
            else:
                choices.append((key, column.label))
        return choices

    @cached_property
    def columns(self) -> list[Column]:
        """Those that have anything in them. If there is not room for all, those that are read come first."""
        layout = self.layout
        rows = layout.body[:20]
        width = max([len(layout.titles), *map(len, rows)])
        columns = []
        for index in sorted(range(width), key=lambda index: index not in layout.columns):
            title = layout.titles[index] if index < len(layout.titles) else ""
            texts = [plain_text(grid.cell_at(cells, index))[:24] for cells in rows]
            examples = list(dict.fromkeys(filter(None, texts)))[:_EXAMPLES]
            if title or examples:
                label = f"{grid.letters(index)}: {title[:40]}" if title else f"Column {grid.letters(index)}"
                name = f"column-{layout.key}-{index}"
                columns.append(Column(name, title[:40], label, " · ".join(examples), layout.choice_of(index)))
        return columns[: self.room]

    @property
    def has_keys(self) -> bool:
        return any(column.chosen == "key" for column in self.columns)

    @property
    def read_columns(self) -> list[Column]:
        return [column for column in self.columns if column.chosen]

    @property
    def other_columns(self) -> list[Column]:
        return [column for column in self.columns if not column.chosen]

    @property
    def other_labels(self) -> str:
        return ", ".join(column.title or column.label for column in self.other_columns)


def of(layouts: list[Layout]) -> list[SheetForm]:
    forms = []
    room = _MOST_COLUMNS
    for layout in layouts:
        if room <= 0:
            break
        forms.append(SheetForm(layout, room))
        room -= len(forms[-1].columns)
    return forms


def choices_in(form: QueryDict) -> tuple[dict[int, dict[int, str]], dict[int, str]]:
    """What the form says each column holds, and each table. Both are by the table's key."""
    columns: dict[int, dict[int, str]] = {}
    kinds = {}
    for name in form:
        if match := re.fullmatch(r"column-([0-9]{1,7})-([0-9]{1,3})", name):
            table, column = map(int, match.groups())
            columns.setdefault(table, {})[column] = str(form[name])
        elif match := re.fullmatch(r"kind-([0-9]{1,7})", name):
            kinds[int(match[1])] = str(form[name])
    return columns, kinds
