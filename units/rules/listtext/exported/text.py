"""A list from its text export: full or compact, plain or Markdown, whole or split, as written or since edited."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from ... import limits, registry
from ...catalogue import Catalogue, Item
from ...evaluation import sample
from ...fields import COUNT, NAME, NOTES
from ...finding.units import identify
from ...refusal import Refusal
from ...report import Report
from ...tree import Entry
from ..result import Reading
from . import added, figures, heading, items, lines
from .added import Typed
from .items import ItemLine
from .lines import TextLine
from .naming import Naming
from .transcript import Row, Transcript, expect_game, lacking, not_priced

_MOST_CANDIDATES = 8


def read(
    text: str,
    catalogue_of: Callable[[str], Catalogue],
    ruleset: str | None,
    typed: Typed | None,
    chosen: Mapping[str, str] | None,
) -> Reading | None:
    every_line = list(lines.filled_lines(text))
    body = [line for line in every_line if not lines.PART.fullmatch(line.words)]
    start = heading.find(body, ruleset)
    if start is None:
        return None
    if start.title:
        expect_game(start.title.game, ruleset)
    game = start.title.game if start.title else registry.game(ruleset)
    transcript = Transcript(catalogue_of(game.key))
    if not start.has_totals and not _is_mostly_entries(body[start.index + bool(start.title) :], transcript):
        return None
    heading.check_parts(every_line, transcript)
    rest = deque(line.unescaped() if start.is_markdown else line for line in body[start.index :])
    is_older = heading.read(start, rest, transcript)
    reader = _Body(transcript, typed, chosen, is_older)
    for line in body[: start.index]:
        reader.read_other(line)
    for line in rest:
        reader.read(line)
    return reader.finish()


def _is_mostly_entries(body: list[TextLine], transcript: Transcript) -> bool:
    """With its totals cut off, an export is known by its priced lines."""
    naming = Naming(transcript.catalogue)
    filled = [line for line in body if not line.words.startswith(">")]
    priced = 0
    for line in filled:
        counted = lines.ITEM.fullmatch(line.words) if line.words.startswith("- ") and " × " in line.words else None
        item = items.read(counted["words"][: lines.LONGEST], naming, transcript.game) if counted else None
        priced += bool(item and item.price is not None)
    return 2 * priced > len(filled)


class _Body:
    def __init__(
        self, transcript: Transcript, typed: Typed | None, chosen: Mapping[str, str] | None, is_older: bool
    ) -> None:
        self._transcript = transcript
        self._catalogue = transcript.catalogue
        self._typed = typed
        self._chosen = chosen
        #: Whether release 0.1.0 wrote it.
        self._is_older = is_older
        self._naming = Naming(self._catalogue, has_marks=not is_older)
        #: The entry lines that a deeper line would be in: each one's indent, and its row or else its count.
        self._open: list[tuple[int, Row | int]] = []
        self._has_begun = False
        self._in_house_rules = False
        #: Under None are the list's own.
        self._notes: dict[Row | None, list[TextLine]] = {}
        self._prices: dict[Row, figures.Written] = {}
        self._shared_costs: dict[str, figures.Written] = {}
        self._added: dict[TextLine, Row | None] = {}

    def read(self, line: TextLine) -> None:
        if line.words.startswith(">"):
            self._read_quoted(line)
        elif not self._read_entry(line) and not self._read_shared_cost(line):
            self.read_other(line)

    def read_other(self, line: TextLine) -> None:
        for taken_as, shape in lines.FOOT.items():
            if shape.fullmatch(line.words):
                self._transcript.pass_over(line.number, line.raw, taken_as)
                return
        if self._is_older and heading.is_older_caveat(line):
            self._transcript.pass_over(line.number, line.raw, "about the figures")
        else:
            added.check_room(len(self._added) + 1)
            self._added[line], _, _ = self._holder_of(line)
            self._open.append((line.indent, 1))

    def finish(self) -> Reading:
        transcript = self._transcript
        for row, noted in self._notes.items():
            words = "\n".join(line.words[1:].strip() for line in noted)
            notes = transcript.text_for(NOTES, words, noted[0].number)
            if row:
                row.entry = replace(row.entry, notes=notes)
            else:
                transcript.notes = notes
        added.read(self._added, self._typed, transcript)
        report = transcript.report()
        return transcript.reading(report, [*self._other_prices(report), *heading.other_totals(transcript, report)])

    def _read_quoted(self, line: TextLine) -> None:
        owner = self._open[-1][1] if self._open else None
        begins_house_rules = line.words.startswith(f"> {lines.HOUSE_RULES}")
        if self._has_begun and begins_house_rules and (not self._open or line.indent <= self._open[0][0]):
            self._in_house_rules = True
        if self._in_house_rules:
            self._transcript.pass_over(line.number, line.raw, "house rules")
        elif self._has_begun and not isinstance(owner, Row):
            self._transcript.hand_back(line.number, line.raw, "These are notes for a line that is not in the list.")
        else:
            self._notes.setdefault(owner if isinstance(owner, Row) else None, []).append(line)
            self._transcript.pass_over(line.number, line.raw, "kept as notes")

    def _read_shared_cost(self, line: TextLine) -> bool:
        words = line.words.lstrip("-*• ")
        label, _, price = words.removeprefix(lines.SHARED_COST).rpartition(": ")
        amounts = figures.amounts_in(price, self._transcript.game)
        # Release 0.1.0 gave it no mark, and no dash.
        is_marked = words.startswith(lines.SHARED_COST) or (self._is_older and words == line.words)
        if amounts is None or not is_marked or not label[:1].isalpha() or self._naming.units_called(label):
            return False
        self._shared_costs[label] = amounts
        self._transcript.pass_over(line.number, line.raw, "shared cost")
        return True

    def _read_entry(self, line: TextLine) -> bool:
        transcript = self._transcript
        counted = lines.ITEM.fullmatch(line.words) if len(line.words) <= lines.LONGEST else None
        item = items.read(counted["words"], self._naming, transcript.game) if counted else None
        if counted is None or item is None:
            return False
        self._has_begun, self._in_house_rules = True, False
        holder, times, is_displaced = self._holder_of(line)
        try:
            count = COUNT.read(COUNT.typed(counted["count"]) * times)
        except Refusal as refusal:
            transcript.hand_back(line.number, line.raw, f"The count {refusal.cause}")
            self._open.append((line.indent, 1))
            return True
        row = self._row_of(line, item, count)
        self._open.append((line.indent, row or count // times))
        if row:
            row.holder = holder
            if is_displaced:
                row.remark = "The line that it is under was not read, so it is not inside that unit."
            elif item.price is not None:
                self._prices[row] = item.price
            transcript.add(row)
        return True

    def _holder_of(self, line: TextLine) -> tuple[Row | None, int, bool]:
        """The nearest that was read, the counts of those between that were not, and whether there are any such."""
        while self._open and self._open[-1][0] >= line.indent:
            self._open.pop()
        times, is_displaced = 1, False
        for _, above in self._open[: -limits.DEPTH - 1 : -1]:
            if isinstance(above, Row):
                return above, times, is_displaced
            times, is_displaced = times * above, True
        return None, times, is_displaced

    def _row_of(self, line: TextLine, item: ItemLine, count: int) -> Row | None:
        """None if it is handed back."""
        transcript, named = self._transcript, item.named
        unit, name, remark = named.unit[: limits.NAME], named.name, ""
        if not named.is_known:
            if within := self._older_unit(item, count):
                unit, name = within.key, named.unit
                remark = f"The export does not say which unit this is. By its name and price it is: {within.name}."
            elif self._chosen is None:
                transcript.remarks.append(f"Line {line.number}: {not_priced(named.unit, named.items)}")
            elif picked := self._picked(line, item, self._chosen):
                unit = picked.key
            else:
                return None
        options = transcript.read_options(unit, named.options, line.number)
        entry = Entry(unit, count, options, name=transcript.text_for(NAME, name, line.number))
        return Row(line.number, line.raw, entry, remark=remark)

    def _older_unit(self, item: ItemLine, count: int) -> Item | None:
        """Release 0.1.0 did not say that "First Squad" is a Squad. The price must bear that out, where it can."""
        unit = self._naming.unit_within(item.named.unit) if self._is_older and not item.named.items else None
        if unit is None or item.price is None or item.is_priced_with_load:
            return unit
        options = Transcript(self._catalogue).read_options(unit.key, item.named.options, 0)
        alone = sample(Entry(unit.key, count, options), self._catalogue, self._transcript.settings)
        priced = (total for total in alone.game.totals if total.priced)
        return None if alone.charges and figures.difference(item.price, alone.amounts, priced) else unit

    def _picked(self, line: TextLine, item: ItemLine, chosen: Mapping[str, str]) -> Item | None:
        named = item.named
        candidates = named.items
        if not candidates:
            found = identify(named.unit[: limits.NAME], self._catalogue)
            candidates = found.exact or found.candidates
        candidates = candidates[:_MOST_CANDIDATES]
        for candidate in candidates:
            if candidate.key == chosen.get(f"{line.number}.1"):
                return candidate
        self._transcript.ask(line.number, line.raw, lacking(named.unit, named.items), candidates)
        return None

    def _other_prices(self, report: Report) -> Iterator[str]:
        priced = [total for total in report.game.totals if total.priced]
        for row, line in self._transcript.lines_of(report).items():
            # A formation's price is only that of what it holds.
            is_formation = line.children and not line.charges
            if row not in self._prices or not line.piece.known or is_formation:
                continue
            if difference := figures.difference(self._prices[row], line.amounts, priced):
                load = " with its load" if line.children else ""
                yield f"{line.entry.count} × {figures.called(line)}{load}: {difference}."
        yield from figures.other_shared_costs(self._shared_costs, report, priced)
