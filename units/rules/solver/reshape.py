"""Changes to many copies at once, wherever in the tree they are."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from .. import edits, limits
from ..catalogue import Catalogue
from ..fields import Values
from ..tree import ArmyList, Entry, new_id

Entries = tuple[Entry, ...]
Match = Callable[[Entry], bool]
#: Gives what takes an entry's place, and what is set down outside it.
Change = Callable[[Entry], tuple[Entries, Entries]]


def in_lots(entry: Entry) -> Iterator[Entry]:
    """The entry, or several if its count is more than one may have."""
    for start in range(0, entry.count, limits.COUNT):
        yield replace(entry.copy() if start else entry, count=min(limits.COUNT, entry.count - start))


def times(entries: Iterable[Entry], number: int) -> Entries:
    return tuple(replace(entry, count=entry.count * number) for entry in entries)


def stacked(siblings: Entries, entries: Iterable[Entry]) -> Entries:
    """Each entry joins an equal one that has room in its count, or goes last."""
    joined = list(siblings)
    for entry in (lot for each in entries for lot in in_lots(each)):
        for index, twin in enumerate(joined):
            count = twin.count + entry.count
            if twin.unit == entry.unit and count <= limits.COUNT and replace(twin, count=entry.count) == entry:
                joined[index] = replace(twin, count=count)
                break
        else:
            joined.append(entry)
    return tuple(joined)


def placed(army: ArmyList, catalogue: Catalogue, entries: Iterable[Entry]) -> ArmyList:
    """At the top of the list, but for those that need a home."""
    for entry in entries:
        item = catalogue.units.get(entry.unit)
        if item and catalogue.game.home(item):
            for index in range(entry.count):
                army = edits.place(army, catalogue, replace(entry.copy() if index else entry, count=1))
        else:
            army = replace(army, units=stacked(army.units, [entry]))
    return army


def removal(entry: Entry) -> tuple[Entries, Entries]:
    """What it carried stays in the force."""
    return (), times(entry.children, entry.count)


def refit(options: Values) -> Change:
    return lambda entry: ((replace(entry, options=options, design=""),), ())


def copies(entries: Iterable[Entry], match: Match) -> int:
    return sum(entry.count * (1 if match(entry) else copies(entry.children, match)) for entry in entries)


def changed(entries: Entries, match: Match, number: int, change: Change) -> tuple[Entries, Entries]:
    """Change the last `number` matching copies. Entries that this splits share an id until `with_own_ids`."""
    kept: list[Entries] = []
    outside: list[Entry] = []
    for entry in reversed(entries):
        each = copies([replace(entry, count=1)], match) if number else 0
        if not each:
            kept.append((entry,))
            continue
        taken = min(number, each * entry.count)
        number -= taken
        whole, part = divmod(taken, each)
        untouched = entry.count - whole - bool(part)
        made = [replace(entry, count=untouched)] if untouched else []
        for count, inside in ((int(part > 0), part), (whole, each)):
            if count and match(entry):
                stay, leave = change(replace(entry, count=count))
                made += stay
                outside += leave
            elif count:
                children, leave = changed(entry.children, match, inside, change)
                made.append(replace(entry, count=count, children=children))
                outside += times(leave, count)
        kept.append(tuple(made))
    return tuple(entry for made in reversed(kept) for entry in made), tuple(outside)


def with_own_ids(army: ArmyList) -> ArmyList:
    """Of entries that share an id, the first keeps it."""
    seen: set[str] = set()

    def renewed(entry: Entry) -> Entry:
        own = new_id() if entry.id in seen else entry.id
        seen.add(own)
        return replace(entry, id=own, children=tuple(map(renewed, entry.children)))

    return replace(army, units=tuple(map(renewed, army.units)))
