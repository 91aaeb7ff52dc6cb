"""A list from the rows of its CSV or workbook export, as written or since edited."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ... import limits, registry
from ...catalogue import Catalogue
from ...celltext import unguarded
from ...evaluation import add_up
from ...fields import COUNT, NAME, NOTES, Text, storable
from ...game import Game
from ...names import folded, folded_words
from ...numbers import Exact
from ...refusal import Refusal, quoted, unknown
from ...report import Report
from ...tree import Entry
from ..result import Reading
from . import cells, figures, lines
from .cells import Columns, TableRow
from .naming import Naming
from .transcript import Row, Transcript, expect_game, not_priced

_LEVEL = re.compile(r"(?P<name>.*) \(level (?P<level>[1-9])\)", re.DOTALL)
_SETTING = "setting:"
#: The rows that follow from the list, and what each is taken as.
_FOOT = {"Catalogue": "catalogue", "Error": "problem", "Warning": "problem", "About the figures": "about the figures"}
_LABELS = {folded(label): label for label in ("List", "Game", "Verdict", "Total", "Notes", *_FOOT)}


@dataclass(frozen=True)
class _Placed:
    """A unit's row, as the rows below may name it."""

    #: What their Inside cells call it.
    names: tuple[str, ...]
    copies: int
    #: None if it was handed back.
    row: Row | None


def pasted_rows(text: str) -> list[TableRow] | None:
    """The rows of a CSV, or of cells copied from a spreadsheet. None if it does not have our headings."""
    text = text.removeprefix("\ufeff")
    separator = cells.separator_in(text)
    if separator is None:
        return None
    try:
        fields = list(csv.reader(io.StringIO(text, newline=None), delimiter=separator))
    except csv.Error as fault:
        raise Refusal(f"This is not a whole CSV file: {fault}.") from None
    rows = (TableRow(number, [unguarded(storable(cell)) for cell in row]) for number, row in enumerate(fields, 1))
    return [row for row in rows if row.text]


def read(rows: Sequence[TableRow], catalogue_of: Callable[[str], Catalogue], ruleset: str | None = None) -> Reading:
    start = next((index for index, row in enumerate(rows) if cells.is_heading(row)), None)
    if start is None:
        raise Refusal("No row has the headings Unit, Number and Key, so this is not the spreadsheet of a list.")
    columns = Columns(rows[start])
    body = rows[start + 1 :]
    transcript = Transcript(catalogue_of(_game_of(body, columns, ruleset).key))
    for row in rows[:start]:
        transcript.pass_over(row.number, row.text, "above the headings")
    transcript.pass_over(rows[start].number, rows[start].text, "headings")
    return _Table(transcript, columns).read(body)


def _game_of(body: Sequence[TableRow], columns: Columns, ruleset: str | None) -> Game:
    games = {folded_words(game.name): game for game in registry.games().values()}
    naming = [row for row in body if _label_of(columns.of(row, "Unit")) == "Game" and not columns.of(row, "Key")]
    if len(naming) > 1:
        raise Refusal("this holds more than one list. Give one at a time.", columns.cell(naming[1], "Unit"))
    if naming:
        name = columns.of(naming[0], "Number")
        if folded_words(name) not in games:
            raise unknown("game", name, (game.name for game in games.values())).under(columns.cell(naming[0], "Number"))
        expect_game(games[folded_words(name)], ruleset)
        return games[folded_words(name)]
    if ruleset is None:
        raise Refusal('The row "Game" is missing from under the units. Put it back, with the name of the rule set.')
    return registry.game(ruleset)


class _Table:
    def __init__(self, transcript: Transcript, columns: Columns) -> None:
        self._transcript = transcript
        self._catalogue = transcript.catalogue
        self._columns = columns
        self._naming = Naming(self._catalogue, has_marks=False)
        #: The last unit's row, after those that it is inside.
        self._open: list[_Placed] = []
        self._prices: dict[Row, TableRow] = {}
        self._shared_costs: dict[str, figures.Written] = {}
        self._total: TableRow | None = None

    def read(self, body: Sequence[TableRow]) -> Reading:
        transcript, columns = self._transcript, self._columns
        for row in body:
            if columns.of(row, "Key") or not self._read_other(row):
                self._read_unit(row)
        transcript.remarks += columns.not_read(body, [total.label for total in transcript.game.totals])
        transcript.remarks += transcript.unsaid_settings()
        report = transcript.report()
        return transcript.reading(report, self._other_prices(report))

    def _read_other(self, row: TableRow) -> bool:
        """False if it is for a unit."""
        transcript, columns = self._transcript, self._columns
        label, value = _label_of(columns.of(row, "Unit")), columns.of(row, "Number")
        place = columns.place(row, "Number")
        meter = figures.meter_in(f"{label} {value}"[: limits.NAME])
        if cells.is_heading(row):
            taken_as = "headings"
        elif lines.FOOT["code fence"].fullmatch(row.text):
            taken_as = "code fence"
        elif folded_words(label).startswith(_SETTING):
            transcript.read_settings([f"{label.partition(':')[2].strip()}: {value}"], row.number, place)
            taken_as = "setting"
        elif label == "List":
            transcript.name = self._text(row, "Number", NAME)
            taken_as = "the list's name"
        elif label == "Notes":
            transcript.notes = self._text(row, "Number", NOTES)
            taken_as = "kept as notes"
        elif label == "Verdict":
            transcript.verdict = value if value in ("Legal", "Not legal") else ""
            taken_as = "verdict"
        elif label == "Total":
            self._total = row
            taken_as = "total"
        elif label in figures.known_meters(self._catalogue):
            # A spreadsheet may take a figure with no limit for a date, and the settings have rows of their own.
            if meter and meter.limit:
                transcript.read_meter(meter, row.number, place)
            taken_as = "total"
        elif label == "Game" or label in _FOOT:
            taken_as = _FOOT.get(label, "rule set")
        elif not value and (amounts := self._exactly(row)) and not self._naming.read(label).items:
            self._shared_costs[label] = amounts
            taken_as = "shared cost"
        else:
            return False
        transcript.pass_over(row.number, row.text, taken_as)
        return True

    def _read_unit(self, row: TableRow) -> None:
        transcript, columns = self._transcript, self._columns
        called = columns.of(row, "Unit")
        try:
            holder = self._holder_of(row)
            entry, names = self._entry_of(row)
            copies = self._copies(row, holder)
        except Refusal as refusal:
            choices = (columns.of(row, heading) for heading in ("Unit", "Number", "Inside", "Options", "Notes"))
            transcript.hand_back(row.number, ", ".join(filter(None, choices)) or row.text, str(refusal))
            self._open.append(_Placed(_leading_parts(called), 1, None))
            del self._open[limits.DEPTH + 1 :]
            return
        phrases = transcript.option_labels.phrases(columns.of(row, "Options"), ";")
        entry = replace(
            entry,
            count=copies // holder.copies if holder else copies,
            options=transcript.read_options(entry.unit, phrases, row.number, columns.place(row, "Options")),
            notes=self._text(row, "Notes", NOTES),
        )
        read = Row(row.number, f"{copies} × {called or entry.unit}", entry, holder.row if holder else None)
        transcript.add(read)
        self._prices[read] = row
        self._open.append(_Placed(names, copies, read))

    def _holder_of(self, row: TableRow) -> _Placed | None:
        """Closes the rows that this one is not inside."""
        inside, cell = self._columns.of(row, "Inside"), self._columns.cell(row, "Inside")
        if not inside:
            self._open.clear()
            return None
        levels = [level for level, above in enumerate(self._open, 1) if inside in above.names]
        if not levels and (told := _LEVEL.fullmatch(inside)):
            namesakes = (level for level, above in enumerate(self._open, 1) if told["name"].strip() in above.names)
            levels = [level for level in namesakes if level == int(told["level"])]
        if not levels:
            retyped = folded_words(inside)
            levels = [level for level, above in enumerate(self._open, 1) if retyped in map(folded_words, above.names)]
        if not levels:
            cause = f"no unit called {quoted(inside)} is just above. Put this row under the one that it is inside."
            raise Refusal(cause, cell)
        if len(levels) > 1:
            self._transcript.remarks.append(f"{cell}: more than one unit is called {inside}. The nearest was taken.")
        del self._open[levels[-1] :]
        if self._open[-1].row is None:
            raise Refusal(f"this is inside {quoted(inside)}, which was not read.", cell)
        return self._open[-1]

    def _entry_of(self, row: TableRow) -> tuple[Entry, tuple[str, ...]]:
        """Its unit and its name, and what an Inside cell may call it."""
        columns, remarks = self._columns, self._transcript.remarks
        called, cell = columns.of(row, "Unit"), columns.cell(row, "Unit")
        named = self._naming.read(called[: 3 * limits.NAME])
        key = columns.read(row, "Key", NAME)
        if not key:
            if not named.is_known or named.options:
                raise Refusal(f"{quoted(called)} is not the name of one unit, and the row has no Key.", cell)
            key = named.unit
        item = self._catalogue.units.get(key)
        unit_name = (item.name if item else key.replace("-", " ").title()).strip()
        if called.endswith(f"({unit_name})"):
            name = called.removesuffix(f"({unit_name})").strip()
        elif called in (unit_name, "") or (named.unit == key and not named.name and not named.options):
            name = ""
        elif item and named.is_known and named.unit != key:
            other = columns.cell(row, "Key")
            raise Refusal(f"this says {named.items[0].name}, but {other} says {item.name}. Empty the wrong one.", cell)
        else:
            name = called[: limits.NAME]
            if item:
                remarks.append(f"{cell}: by its key, {called} is the catalogue's {item.name}. It keeps that name.")
        if item is None:
            remarks.append(f"{columns.cell(row, 'Key')}: {not_priced(f'{called} [{key}]')}")
        entry = Entry(key, name=self._transcript.text_for(NAME, name, row.number, f"{cell}: "))
        is_whole_cell = name and not called.endswith(f"({unit_name})")
        return entry, _leading_parts(called) if is_whole_cell else (name or unit_name,)

    def _copies(self, row: TableRow, holder: _Placed | None) -> int:
        """A row counts every copy, and each of its holders has the same share."""
        cell = self._columns.cell(row, "Number")
        copies: int = self._columns.read(row, "Number", replace(COUNT, most=limits.PIECES))
        holders = holder.copies if holder else 1
        if copies % holders:
            raise Refusal(f"{copies} cannot be shared evenly among the {holders} units that they are inside.", cell)
        if copies // holders > limits.COUNT:
            raise Refusal(f"the count is past the limit of {limits.COUNT:,}.", cell)
        return copies

    def _text(self, row: TableRow, heading: str, declared: Text) -> str:
        words, place = self._columns.of(row, heading), self._columns.place(row, heading)
        if self._columns.is_faulty(row, heading):
            self._transcript.hand_back(row.number, words, f"{place}{cells.NOT_TEXT}")
            return ""
        return self._transcript.text_for(declared, words, row.number, place)

    def _exactly(self, row: TableRow) -> figures.Written | None:
        return figures.amounts_in(self._columns.of(row, "Exactly"), self._transcript.game)

    def _difference(self, row: TableRow, amounts: Mapping[str, Exact]) -> str:
        """A row gives its amounts twice, in words and as numbers, and either may have been edited."""
        totals = self._transcript.game.totals
        exactly = self._exactly(row)
        if exactly is not None and (differs := figures.difference(exactly, amounts, totals)):
            return differs
        written = {total.key: self._columns.number(row, total.label) for total in totals}
        return figures.difference(written, amounts, (total for total in totals if written[total.key]))

    def _other_prices(self, report: Report) -> Iterator[str]:
        for row, line in self._transcript.lines_of(report).items():
            copies = line.piece.copies
            own = add_up((charge.amounts for charge in line.charges), copies)
            if line.piece.known and (differs := self._difference(self._prices[row], own)):
                yield f"{copies} × {figures.called(line)}: {differs}."
        yield from figures.other_shared_costs(self._shared_costs, report, report.game.totals)
        if self._total and (differs := self._difference(self._total, report.totals)):
            yield f"In all: {differs}."


def _label_of(cell: str) -> str:
    """As we write it, if it is the label of one of the rows under the units."""
    return _LABELS.get(folded(cell[: limits.NAME]), cell)


def _leading_parts(called: str) -> tuple[str, ...]:
    """A cell whose unit is not known here may be a name with the unit in brackets, or be the unit alone."""
    called = called[: 3 * limits.NAME]
    return called, *(called[: bracket.start()] for bracket in re.finditer(r" \(", called))
