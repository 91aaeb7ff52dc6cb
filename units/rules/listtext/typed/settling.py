"""The last step: each part is put in the list, handed back or passed over."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from ... import limits
from ...catalogue import Item
from ...tree import ArmyList, Entry, walk
from ...wording import listed
from ..result import LEFT_OUT, PassedOver, Reading, Understood, Unread
from .assembly import Assembly
from .entries import Entries, check_counts
from .headcounts import HeadCounts
from .names import MOST_CANDIDATES, Names
from .outline import Outline, Row
from .part import HandedBack, Part
from .squads import Squads

_MOST_DESIGNS_NAMED = 4


class Settling:
    def __init__(self, outline: Outline, names: Names, chosen: Mapping[str, str]) -> None:
        self._outline = outline
        self._names = names
        self._chosen = chosen
        self._entries = Entries(names)
        holders = {part.under for row in outline.rows for part in row.parts if part.under}
        self._assembly = Assembly(names.catalogue, holders)
        #: Each part's text and place, and its unit if that is known.
        self._as_unread: dict[Part, Unread] = {}
        self._items: dict[Part, Item | None] = {}
        #: Each part that may go in the list, with its entry.
        self._ready: dict[Part, Entry] = {}
        #: Each part that is in the list, with the id of its entry.
        self._placed: list[tuple[Part, str]] = []
        self._unread: list[Unread] = []
        self._passed_over: list[PassedOver] = []
        self._parts_by_line: Counter[int] = Counter()
        #: It is given with the first unknown name only.
        self._example = names.example

    def reading(self) -> Reading:
        rows = [row for row in self._outline.rows if not row.line.taken_as and not row.line.fault]
        HeadCounts(self._names).settle([part for row in rows for part in row.parts if not part.taken_as])
        for row in self._outline.rows:
            self._settle_row(row)
        squads = Squads(self._items, self._names)
        holding = {self._as_unread[part].place for squad in squads.all for part in self._hold_back(squad)}
        self._unread = [replace(each, holds_a_squad=each.place in holding) for each in self._unread]
        ends_a_squad = squads.set_apart | {squad[0] for squad in squads.all if squad[0] not in self._ready}
        for part in self._items:
            if part in ends_a_squad:
                self._assembly.end_squad()
            if part in self._ready:
                self._place(part, self._ready[part])
        catalogue, settings = self._names.catalogue, self._outline.settings
        army = ArmyList(catalogue.game.key, self._assembly.units, settings.values, self._outline.title)
        entries = {entry.id: entry for entry in walk(army.units)}
        understood = tuple(
            Understood(part.line.number, self._as_unread[part].text, entries[entry_id], " ".join(part.remarks))
            for part, entry_id in self._placed
        )
        unread = tuple(sorted(self._unread, key=lambda each: (each.line, each.part)))
        return Reading(army, catalogue, understood, unread, tuple(self._passed_over), tuple(settings.remarks))

    def _settle_row(self, row: Row) -> None:
        line = row.line
        if line.taken_as:
            self._passed_over.append(PassedOver(line.number, line.shown, line.taken_as))
            return
        if line.fault:
            self._parts_by_line[line.number] += 1
            self._unread.append(Unread(line.number, line.shown, line.fault, part=self._parts_by_line[line.number]))
            return
        if line.struck_out:
            self._passed_over.append(PassedOver(line.number, line.struck_out, "struck out"))
        for part in row.parts:
            self._parts_by_line[line.number] += 1
            text = line.shown if len(row.parts) == 1 else " ".join(line.text[part.start : part.end].split())
            if part.taken_as:
                self._passed_over.append(PassedOver(line.number, text, part.taken_as))
            else:
                self._settle_part(part, text, self._parts_by_line[line.number])

    def _settle_part(self, part: Part, text: str, number: int) -> None:
        unread = self._as_unread[part] = Unread(part.line.number, text, "", part=number, whole_line=part.line.shown)
        picked = self._chosen.get(unread.place)
        item = self._items[part] = part.unit or next(
            (each for each in self._on_offer(part) if each.key == picked), None
        )
        try:
            check_counts(part)
            if item is None:
                self._hand_back(part, self._reason(part), self._on_offer(part))
            else:
                self._ready[part] = self._entries.of(part, item)
        except HandedBack as cause:
            self._hand_back(part, str(cause))

    def _hold_back(self, squad: list[Part]) -> list[Part]:
        """Hands it all back, unless each unread part is one that the player left out. Gives the parts that hold it."""
        missing = [part for part in squad if part not in self._ready]
        awaited = next((part for part in missing if self._chosen.get(self._as_unread[part].place) != LEFT_OUT), None)
        if awaited is not None:
            words = self._as_unread[awaited].text[: limits.NAME]
            for part in squad:
                if self._ready.pop(part, None):
                    where = "" if part.line is awaited.line else f" on line {awaited.line.number}"
                    self._hand_back(part, f"Its squad waits until “{words}”{where} is read or left out.")
        return missing if len(missing) < len(squad) else []

    def _place(self, part: Part, entry: Entry) -> None:
        try:
            self._placed.append((part, self._assembly.add(part, entry)))
        except HandedBack as cause:
            self._hand_back(part, str(cause))
        if part.line.remark:
            part.remarks.append(part.line.remark)

    def _hand_back(self, part: Part, reason: str, candidates: tuple[Item, ...] = ()) -> None:
        self._unread.append(replace(self._as_unread[part], reason=reason, candidates=candidates))

    def _on_offer(self, part: Part) -> tuple[Item, ...]:
        return tuple(item for item in part.candidates if not self._names.is_a_design(item))[:MOST_CANDIDATES]

    def _reason(self, part: Part) -> str:
        if part.doubt:
            return part.doubt
        if part.is_exact and self._on_offer(part):
            return f"{len(part.candidates):,} units go by this name."
        designs = [item.name for item in part.candidates if self._names.is_a_design(item)][:_MOST_DESIGNS_NAMED]
        if part.is_exact:
            return "Several ready-made designs have this name."
        if designs:
            return f"No unit has just this name. For a ready-made one, write {listed(designs, 'or')}."
        if part.candidates:
            return "No unit has just this name."
        example, self._example = self._example, ""
        return f"No unit of {self._names.catalogue.game.name} has this name. {example}".rstrip()
