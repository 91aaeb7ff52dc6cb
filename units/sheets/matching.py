"""What importing a sheet would do to a list of catalogue items. It stores nothing."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..rules.catalogue import Item
from ..rules.numbers import shown
from ..rules.wwii import GAME, kinds, rating
from ..rules.wwii.thresholds import Thresholds
from . import identity, tally
from .bulk import uncollected
from .cells import COLUMNS
from .grid import Problem
from .names_in_use import NamesInUse
from .reading import Reading, Row
from .settling import settle


@dataclass(eq=False)
class Change:
    old: Item | None
    new: Item
    #: The thresholds before the import, and after it.
    before: Thresholds
    after: Thresholds
    #: None for a table of thresholds, or a vehicle that is only rated again.
    row: Row | None = None

    @cached_property
    def figures(self) -> dict[str, object]:
        """The ratings that would be in force."""
        return _figures(self.new, self.after)

    @property
    def summary(self) -> str:
        if self.new.kind not in ("vehicle", "infantry"):
            return ""
        found = self.figures
        moves = f"{found['moves']}+{found['second_move']}" if found.get("second_move") else found["moves"]
        return f"{found['offense']}/{found['range']} D{found['defense']} M{moves} · {shown(found['points'])} points"  # type: ignore[arg-type]

    @property
    def overridden(self) -> list[str]:
        return rating.overridden(self.new.stats) if self.new.kind == "vehicle" else []

    @property
    def differences(self) -> list[tuple[str, str, str]]:
        """Each thing that changes: its label, from what, and to what."""
        old, new = self.old, self.new
        if old is None:
            return []
        found = [("Name", old.name, new.name), ("Note", old.note, new.note)]
        found.append(("Offered", *("no" if each.retired else "yes" for each in (old, new))))  # type: ignore[arg-type]
        rated = _figures(old, self.before)
        for stat in GAME.kind(new.kind).stats:
            pair = [stat.show(each.stats[stat.key]) for each in (old, new)]
            if new.kind == "vehicle" and stat.key in kinds.RATINGS:
                pair = [
                    stat.show(figures[stat.key]) + ("" if each.stats[stat.key] is None else " (the sheet's)")
                    for each, figures in ((old, rated), (new, self.figures))
                ]
            found.append((stat.label, pair[0], pair[1]))
        return [(label, was or "empty", now or "empty") for label, was, now in found if was != now]


@dataclass
class Refused:
    row: Row
    errors: list[Problem]


@dataclass
class Preview:
    reading: Reading
    #: One for each table and each row that was read, in the sheet's order.
    read: list[Change] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)
    #: What the sheet does not mention, of the kinds that it has. It is retired only if that was asked for.
    absent: list[Item] = field(default_factory=list)
    removed: list[Item] = field(default_factory=list)
    #: Vehicles whose facts stay, and whose ratings move with the thresholds.
    rerated: list[Change] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @cached_property
    def new(self) -> list[Change]:
        return [change for change in self.read if change.old is None]

    @cached_property
    def changed(self) -> list[Change]:
        return [change for change in self.read if change.old is not None and change.old != change.new]

    @cached_property
    def unchanged(self) -> list[Change]:
        return [change for change in self.read if change.old == change.new and change.summary]

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "warning"]

    @property
    def passed_over(self) -> list[Problem]:
        return list(self.reading.passed_over.values())

    @cached_property
    def tallies(self) -> list[tally.Tally]:
        return tally.of_each_sheet(self.reading, (each.row for each in self.refused))

    @cached_property
    def unread(self) -> list[Problem]:
        """The rows that might be any unit. While there is one, nothing can be said to be lacking from the sheet."""
        doubtful = [problem for problem in self.passed_over if problem.severity == "warning"]
        return doubtful + [each.errors[0] for each in self.refused if not each.row.name]

    @property
    def overrides(self) -> int:
        """How many vehicles would have ratings of the sheet's own."""
        return sum(bool(change.overridden) for change in self.read)

    @cached_property
    def items(self) -> list[Item]:
        """Every item that the import adds or alters."""
        return [*(change.new for change in self.read if change.old != change.new), *self.removed]

    def laid_over(self, items: Iterable[Item]) -> list[Item]:
        return list({item.key: item for item in (*items, *self.items)}.values())


@uncollected()
def preview(
    reading: Reading,
    items: Iterable[Item],
    *,
    overrides: bool = True,
    remove: bool = False,
    match: bool = True,
    as_new: Container[tuple[int, int]] = (),
) -> Preview:
    """`items` must hold the thresholds. Without `match`, each row is rated as it stands.

    A row whose address is in `as_new` is a new unit, even if it matches one.
    """
    known = {item.key: item for item in items}
    if not match:
        known = {key: item for key, item in known.items() if item.kind not in COLUMNS}
    tables = {key: replace(known[key], stats=stats) for key, stats in reading.tables.items()}
    before, after = Thresholds(known), Thresholds(known | tables)
    result = Preview(reading, problems=list(reading.problems))
    result.read += [Change(known[key], item, before, after) for key, item in tables.items()]
    units = [item for item in known.values() if item.kind in COLUMNS]
    matched = identity.match([row for row in reading.rows if row.address not in as_new], units)
    claimed = {item.key for item in matched.values()}
    unclaimed = [item for item in units if item.key not in claimed and not item.retired]
    names_in_use = NamesInUse(units, unclaimed)
    taken_keys = set(known)
    for row in reading.rows:
        old = matched.get(row)
        problems = list(row.problems)
        if not row.errors:
            key = old.key if old else identity.new_key(row.name, _nation(row), taken_keys, row.values.get("key"))
            item, more = settle(row, old, key, after, overrides)
            if row.address in as_new:
                item = names_in_use.set_apart(item)
            elif old is None:
                more = [*more, *names_in_use.likeness(row)]
            problems += names_in_use.clash(row, old, item) or more
        result.problems += problems
        if errors := [problem for problem in problems if problem.severity == "error"]:
            result.refused.append(Refused(row, errors))
        else:
            names_in_use.add(row, item)
            taken_keys.add(item.key)
            result.read.append(Change(old, item, before, after, row))
    listed_kinds = {row.layout.kind for row in reading.rows}
    result.absent = [item for item in unclaimed if item.kind in listed_kinds]
    if remove and not result.unread:
        result.removed = [replace(item, retired=True) for item in result.absent]
    if any(item != known[key] for key, item in tables.items()):
        touched = {item.key for item in result.items}
        same = (Change(item, item, before, after) for item in units if item.key not in touched and not item.retired)
        result.rerated = [change for change in same if change.differences]
    return result


def _nation(row: Row) -> str:
    return row.values.get("nation") or ""


def _figures(item: Item, thresholds: Thresholds) -> dict[str, object]:
    return rating.rate(item.stats, thresholds)._asdict() if item.kind == "vehicle" else dict(item.stats)
