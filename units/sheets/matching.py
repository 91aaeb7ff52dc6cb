"""What importing a sheet would do to a list of catalogue items. It stores nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..rules import names
from ..rules.catalogue import Item
from ..rules.numbers import shown
from ..rules.wwii import GAME, kinds, rating
from ..rules.wwii.thresholds import Thresholds
from . import identity
from .bulk import uncollected
from .grid import Problem
from .reading import Reading, Row
from .settling import settle


@dataclass(eq=False)
class Change:
    old: Item | None
    new: Item
    #: The thresholds before the import, and after it.
    before: Thresholds
    after: Thresholds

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
    reading: Reading, items: Iterable[Item], *, overrides: bool = True, remove: bool = False, match: bool = True
) -> Preview:
    """`items` must hold the thresholds. Without `match`, each row is rated as it stands."""
    known = {item.key: item for item in items}
    tables = {key: replace(known[key], stats=stats) for key, stats in reading.tables.items()}
    before, after = Thresholds(known), Thresholds(known | tables)
    result = Preview(reading, [Change(known[key], item, before, after) for key, item in tables.items()])
    result.problems += reading.problems
    units = [item for item in known.values() if item.kind in ("vehicle", "infantry")] if match else []
    matched = identity.match(reading.rows, units) if units else {}
    claimed = {item.key for item in matched.values()}
    others = {identity.of_item(item): item for item in units if item.key not in claimed and not item.retired}
    taken = set(known) if match else {key for key, item in known.items() if item.kind not in ("vehicle", "infantry")}
    alike = {names.likeness(item.name): item.name for item in others.values()}
    seen: dict[tuple[str, str, str], Row] = {}
    for row in reading.rows:
        problems, old = list(row.problems), matched.get(row)
        if not problems or not row.errors:
            nation = row.values.get("nation") or ""
            key = old.key if old else identity.new_key(row.name, nation, taken, row.values.get("key"))
            item, more = settle(row, old, key, after, overrides)
            typed = identity.of_row(row)
            name = identity.of_item(item) if old else typed
            if first := seen.get(typed) or seen.get(name):
                message = f"{row.name} has the same name and nation as {first.cell()}. Rename or delete one."
                more = [Problem("error", row.cell(), message)]
            elif name in others and item != old:
                message = f"The catalogue has another {row.name} of this nation. Rename this, or clear its Key."
                more = [Problem("error", row.cell(), message)]
            elif alike and not old and (like := alike.get(names.likeness(row.name), row.name)) != row.name:
                message = f"{row.name} is taken as new, but looks like {like}. To change that one, spell it so."
                more.append(Problem("warning", row.cell(), message))
            problems += more
        result.problems += problems
        if errors := [problem for problem in problems if problem.severity == "error"]:
            result.refused.append(Refused(row, errors))
        else:
            seen[name] = seen[typed] = row
            taken.add(key)
            result.read.append(Change(old, item, before, after))
    listed = {row.layout.kind for row in reading.rows}
    result.absent = [item for item in units if item.key not in claimed and item.kind in listed and not item.retired]
    result.removed = [replace(item, retired=True) for item in result.absent] if remove else []
    if any(item != known[key] for key, item in tables.items()):
        touched = {item.key for item in result.items}
        same = (Change(item, item, before, after) for item in units if item.key not in touched and not item.retired)
        result.rerated = [change for change in same if change.differences]
    return result


def _figures(item: Item, thresholds: Thresholds) -> dict[str, object]:
    return rating.rate(item.stats, thresholds)._asdict() if item.kind == "vehicle" else dict(item.stats)
