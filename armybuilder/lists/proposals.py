"""What saving a pasted text would do: the list that it would leave, and what the player must be told of that."""

from dataclasses import dataclass, replace

from django.template.defaultfilters import pluralize
from django.utils.functional import cached_property

from units.models import CatalogueRevision
from units.rules import itemfile, limits
from units.rules.evaluation import evaluate
from units.rules.fields import storable
from units.rules.listtext.result import Reading
from units.rules.report import Report
from units.rules.tree import ArmyList, Entry, walk

_HEADING = "Not read from the pasted text:"


@dataclass(frozen=True)
class Proposal:
    reading: Reading
    #: Of the catalogue that it was read under.
    revision: CatalogueRevision
    #: The open list that it goes into, or None if it makes a new one.
    before: ArmyList | None = None
    #: Whether the lines that were not read go in the list's notes.
    keeps_unread: bool = True

    @cached_property
    def army(self) -> ArmyList:
        army = self._with_units
        if not self.noted:
            return army
        return replace(army, notes="\n".join([self._start_of_notes, *self.noted]))

    @cached_property
    def report(self) -> Report:
        return evaluate(self.army, self.reading.catalogue)

    @cached_property
    def noted(self) -> list[str]:
        """The unread lines that go in the list's notes: each that there is room for."""
        if not self.keeps_unread:
            return []
        room = limits.NOTE - len(self._start_of_notes)
        noted = []
        for unread in self.reading.unread_lines:
            line = storable(unread.text)
            if len(line) < room:
                noted.append(line)
                room -= len(line) + 1
        return noted

    @property
    def not_noted(self) -> int:
        """How many were to go in the notes, and found no room."""
        return len(self.reading.unread_lines) - len(self.noted) if self.keeps_unread else 0

    @property
    def left_out(self) -> str:
        """Such as "2 lines", "part of 1 line" or "2 lines and part of 1"."""
        lines = self.reading.unread_lines
        whole = sum(line.is_whole for line in lines)
        partly = len(lines) - whole
        if not whole:
            return f"part of {partly:,} line{pluralize(partly)}"
        return f"{whole:,} line{pluralize(whole)}" + (f" and part of {partly:,}" if partly else "")

    @property
    def not_taken(self) -> list[str]:
        """What the text says of the list as a whole, where the open list says otherwise and keeps its own."""
        if self.before is None:
            return []
        pasted, catalogue = self.reading.army, self.reading.catalogue
        differences = []
        if pasted.name and pasted.name != self.before.name:
            differences.append(f"Name: {pasted.name}")
        ours = dict(catalogue.settings_in_words(catalogue.settings_in_force(self.before.settings)))
        theirs = catalogue.settings_in_words(catalogue.settings_in_force({**self.before.settings, **pasted.settings}))
        differences += [f"{label}: {text}" for label, text in theirs if ours.get(label) != text]
        if pasted.notes and pasted.notes not in self.before.notes:
            differences.append(f"Notes: {pasted.notes}")
        return differences

    @property
    def fingerprint(self) -> str:
        """The preview's form sends this back, so that nothing is saved that the player has not seen."""
        army = self._with_units
        unread = [each.text for each in self.reading.unread]
        entries = [_described(entry) for entry in walk(army.units)]
        settings = repr(sorted(army.settings.items()))
        return itemfile.digest([self.revision.pk, army.name, army.notes, settings, entries, unread])

    @cached_property
    def _with_units(self) -> ArmyList:
        if self.before is None:
            return self.reading.army
        return replace(self.before, units=self._joined(self.before.units))

    def _joined(self, kept: tuple[Entry, ...]) -> tuple[Entry, ...]:
        """The paste goes at the end. A game's lists may begin with a formation, which must not come to be doubled."""
        pasted = self.reading.army.units
        opening = self.reading.catalogue.game.opening
        if not kept or not pasted:
            return (*kept, *pasted)
        last, first = kept[-1], pasted[0]
        is_written = any(understood.entry.id == first.id for understood in self.reading.understood)
        if not is_written and first.unit in opening and first.unit == last.unit and last.count == 1:
            joined = replace(last, children=self._stacked(last.children, first.children))
            return self._stacked((*kept[:-1], joined), pasted[1:])
        is_untouched = kept == tuple(Entry(unit) for unit in opening)
        if is_untouched and set(opening) <= {entry.unit for entry in walk(pasted)}:
            return pasted
        return self._stacked(kept, pasted)

    def _stacked(self, kept: tuple[Entry, ...], pasted: tuple[Entry, ...]) -> tuple[Entry, ...]:
        """As in the builder, a unit raises the count of an equal entry that the list already has.

        Pasted entries are not stacked on each other: the reader has done that, but for an export's own.
        """
        catalogue = self.reading.catalogue
        entries = list(kept)
        places: dict[str, int] = {}
        for place, entry in enumerate(kept):
            item = catalogue.units.get(entry.unit)
            if item and catalogue.game.stacks(item):
                places.setdefault(_likeness(entry), place)
        for entry in pasted:
            twin = places.get(_likeness(entry))
            if twin is None or entries[twin].count + entry.count > limits.COUNT:
                entries.append(entry)
            else:
                entries[twin] = replace(entries[twin], count=entries[twin].count + entry.count)
        return tuple(entries)

    @property
    def _start_of_notes(self) -> str:
        notes = self._with_units.notes
        return f"{notes}\n\n{_HEADING}" if notes else _HEADING


def _likeness(entry: Entry) -> str:
    """The same for entries that differ only in their own count."""
    return repr([entry.design, *(_described(each) for each in walk((replace(entry, count=1),)))])


def _described(entry: Entry) -> list[object]:
    """Without its id, which is new at each reading."""
    return [entry.unit, entry.count, repr(sorted(entry.options.items())), entry.name, entry.notes, len(entry.children)]
