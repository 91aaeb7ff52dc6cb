"""What an export says, gathered line by line, and the `Reading` that it comes to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ... import limits
from ...catalogue import Catalogue, Item
from ...evaluation import evaluate
from ...fields import Text
from ...game import Game
from ...refusal import Refusal
from ...report import Line, Report, every_line
from ...tree import ArmyList, Entry, check_size
from ..result import PassedOver, Reading, Understood, Unread
from . import figures
from .figures import WrittenMeter
from .values import Labels


@dataclass(eq=False)
class Row:
    """An entry, with the line that it was read from."""

    line: int
    text: str
    #: Without its children.
    entry: Entry
    holder: "Row | None" = None
    remark: str = ""
    held: list["Row"] = field(default_factory=list)
    #: Typed lines for the same unit are joined into one entry.
    more_lines: list[Understood] = field(default_factory=list)

    @property
    def depth(self) -> int:
        return 1 + self.holder.depth if self.holder else 1

    def whole(self) -> Entry:
        return replace(self.entry, children=tuple(row.whole() for row in self.held))


class Transcript:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.name = ""
        self.notes = ""
        self.verdict = ""
        self.meters: list[WrittenMeter] = []
        #: Those that it gives, at their defaults or not.
        self.settings: dict[str, Any] = {}
        self.rows: list[Row] = []
        self.remarks: list[str] = []
        self.setting_labels = Labels(catalogue.settings, "setting")
        self.option_labels = Labels(catalogue.options, "option")
        self._unread: list[Unread] = []
        self._passed_over: list[PassedOver] = []
        self._parts_used: dict[int, int] = {}

    @property
    def game(self) -> Game:
        return self.catalogue.game

    def add(self, row: Row) -> None:
        if len(self.rows) == limits.ENTRIES:
            raise Refusal(f"The list is past the limit of {limits.ENTRIES:,} entries.")
        if row.depth > limits.DEPTH:
            raise Refusal(f"The list is nested past the limit of {limits.DEPTH} levels.", f"Line {row.line}")
        self.rows.append(row)
        if row.holder:
            row.holder.held.append(row)

    def hand_back(self, line: int, text: str, reason: str) -> None:
        """Parts count from 2, which leaves the first for the line's unit."""
        part = self._parts_used[line] = self._parts_used.get(line, 1) + 1
        self._unread.append(Unread(line, text, reason, part=part))

    def ask(self, line: int, text: str, reason: str, candidates: tuple[Item, ...]) -> None:
        self._unread.append(Unread(line, text, reason, candidates))

    def pass_over(self, line: int, text: str, taken_as: str) -> None:
        self._passed_over.append(PassedOver(line, text, taken_as))

    def take_over(self, other: Reading) -> None:
        """All that another reader made of some of the lines, but for its entries."""
        self._unread += other.unread
        self._passed_over += other.passed_over
        self.remarks += other.remarks

    def text_for(self, declared: Text, words: str, line: int, place: str = "") -> str:
        """A name or notes, or "" if they cannot be kept."""
        try:
            return str(declared.read(words))
        except Refusal as refusal:
            self.hand_back(line, words, f"{place}{declared.label}: {refusal.cause}")
            return ""

    def read_options(self, unit: str, phrases: Iterable[str], line: int, place: str = "") -> dict[str, Any]:
        """Without those at the unit's defaults."""
        item = self.catalogue.units.get(unit)
        own = self.catalogue.options_of(item) if item else {}
        given = self._values(self.option_labels, phrases, line, place)
        return {key: value for key, value in given.items() if key not in own or value != own[key].default}

    def read_settings(self, phrases: Iterable[str], line: int, place: str = "") -> None:
        self.settings |= self._values(self.setting_labels, phrases, line, place)

    def read_meter(self, meter: WrittenMeter, line: int, place: str = "") -> None:
        """A limit, as in "6 of 10", gives its setting, unless that is given by itself."""
        self.meters.append(meter)
        known = figures.known_meters(self.catalogue).get(meter.label)
        if known and known.setting:
            setting = self.catalogue.settings[known.setting]
            phrase = f"{setting.label}: {meter.limit or setting.blank}"
            self.settings = self._values(self.setting_labels, [phrase], line, place) | self.settings

    def unsaid_settings(self) -> Iterator[str]:
        """A remark, if any are left at their defaults for want of a word on them."""
        chosen = self._chosen_settings()
        in_words = zip(self.catalogue.settings.values(), self.catalogue.settings_in_words(chosen), strict=True)
        unsaid = [f"{label}: {words}" for setting, (label, words) in in_words if setting.key not in self.settings]
        if unsaid:
            yield f"The export does not give these settings, so check them: {' · '.join(unsaid)}."

    def report(self) -> Report:
        units = tuple(row.whole() for row in self.rows if row.holder is None)
        name = "" if self.name == f"Untitled {self.game.name} list" else self.name
        army = ArmyList(self.game.key, units, self._chosen_settings(), name, self.notes)
        check_size(army)
        return evaluate(army, self.catalogue)

    def lines_of(self, report: Report) -> dict[Row, Line]:
        by_id = {line.entry.id: line for line in every_line(report.lines)}
        return {row: by_id[row.entry.id] for row in self.rows}

    def reading(self, report: Report, differences: Iterable[str]) -> Reading:
        lines = self.lines_of(report)
        understood = []
        for row, line in lines.items():
            understood.append(Understood(row.line, row.text, line.entry, row.remark))
            understood += (replace(each, entry=line.entry) for each in row.more_lines)
        remarks = [*self.remarks, *differences, *self._other_verdict(report)]
        return Reading(
            report.army,
            self.catalogue,
            tuple(understood),
            tuple(sorted(self._unread, key=lambda each: (each.line, each.part))),
            tuple(sorted(self._passed_over, key=lambda each: each.line)),
            tuple(dict.fromkeys(remarks)),
        )

    def _values(self, labels: Labels, phrases: Iterable[str], line: int, place: str) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for phrase in phrases:
            try:
                key, value = labels.read(phrase)
            except Refusal as refusal:
                self.hand_back(line, phrase, f"{place}{refusal}")
                continue
            if values.setdefault(key, value) != value:
                self.hand_back(line, phrase, f"{place}This is given twice, and the first was taken.")
        return values

    def _chosen_settings(self) -> dict[str, Any]:
        """Without those that go without saying, such as the budget that follows from a side."""
        catalogue = self.catalogue

        def stated(chosen: dict[str, Any]) -> object:
            return self.game.stated(catalogue.settings_in_force(chosen))

        chosen = self.settings
        for key in self.settings:
            others = {other: value for other, value in chosen.items() if other != key}
            if stated(others) == stated(chosen):
                chosen = others
        return chosen

    def _other_verdict(self, report: Report) -> Iterator[str]:
        if self.verdict and self.verdict != report.verdict:
            yield f"The list is {self.verdict.lower()} in the export, and {report.verdict.lower()} here."


def lacking(called: str, items: tuple[Item, ...] = ()) -> str:
    """Why a unit is not known."""
    if items:
        return f"More than one unit in the catalogue is called {called}."
    return f"The catalogue has no unit {called}."


def not_priced(called: str, items: tuple[Item, ...] = ()) -> str:
    """For such a unit that stays in the list."""
    return f"{lacking(called, items)} It is not priced. If it is home-made, ask for the list's Download JSON file."


def expect_game(named: Game, ruleset: str | None) -> None:
    if ruleset and ruleset != named.key:
        raise Refusal(f"This is a list for {named.name}, and not for the rule set that was chosen.")
