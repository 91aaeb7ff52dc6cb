"""Pure edits: each takes a list and gives a new one. Entries are named by id, and "" is the top level."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from .catalogue import Catalogue, Item
from .fields import Values
from .force import Force, Piece
from .refusal import Refusal
from .tree import ArmyList, Entry, trail, walk

Siblings = tuple[Entry, ...]


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__("That unit is no longer in the list. It may have been removed in another tab.")


def find(army: ArmyList, entry_id: str) -> Entry:
    return _trail(army, entry_id)[-1]


def add(army: ArmyList, catalogue: Catalogue, entry: Entry, parent_id: str = "") -> ArmyList:
    """Put an entry last in its parent, or on an equal entry there if the game stacks that unit."""
    item = catalogue.units.get(entry.unit)
    stacks = item is not None and catalogue.game.stacks(item)

    def appended(siblings: Siblings) -> Siblings:
        twin = _twin(siblings, entry) if stacks else None
        if twin is None:
            return (*siblings, entry)
        return tuple(replace(each, count=each.count + entry.count) if each is twin else each for each in siblings)

    return _within(army, parent_id, appended)


def place(army: ArmyList, catalogue: Catalogue, entry: Entry, near: str = "") -> ArmyList:
    """Add an entry where it belongs.

    One that cannot stand alone goes into a holder with room: the one at or round `near`, else the first that is
    empty, else the last. A holder is made for it if there is none, or if what holds holders stands empty.
    """
    game = catalogue.game
    item = catalogue.units.get(entry.unit)
    if item is None or (home := game.home(item)) is None:
        return add(army, catalogue, entry)

    pieces = Force(army, catalogue).pieces

    def with_room_for(unit: Item) -> list[Piece]:
        return [piece for piece in pieces if game.room_for(piece, unit, catalogue)]

    holders, around = with_room_for(item), {each.id for each in trail(army.units, near)}
    nearby = [piece for piece in holders if piece.entry.id in around]
    empty = [piece for piece in holders if not piece.children]
    waiting = home in catalogue.units and any(not piece.children for piece in with_room_for(catalogue.units[home]))
    if not (chosen := nearby[-1:] or empty[:1] or ([] if waiting else holders[-1:])):
        return place(army, catalogue, Entry(home, children=(entry,)), near)
    return add(single_out(army, chosen[0].entry.id), catalogue, entry, chosen[0].entry.id)


def remove(army: ArmyList, entry_id: str) -> ArmyList:
    return _swap(army, entry_id, lambda entry: ())


def remove_one(army: ArmyList, entry_id: str) -> ArmyList:
    """Remove one piece with what it holds, even if it is in one of several identical holders."""
    return add_to_count(single_out(army, _parent_id(army, entry_id)), entry_id, -1)


def put_back(army: ArmyList, earlier: ArmyList, entry_id: str) -> ArmyList:
    """Bring back an entry that an earlier version of the list had, in the place that it had there."""
    if trail(army.units, entry_id):
        return army
    parent_id = _parent_id(earlier, entry_id)
    if parent_id and not trail(army.units, parent_id):
        raise Refusal("What it was in has been removed too. Bring that back first.")
    entry = find(earlier, entry_id)
    in_use = {each.id for each in walk(army.units)}
    if any(each.id in in_use for each in walk(entry.children)):
        entry = replace(entry.copy(), id=entry_id)
    old_order = [each.id for each in _siblings(earlier, entry_id)]
    came_before = set(old_order[: old_order.index(entry_id)])

    def with_it(siblings: Siblings) -> Siblings:
        place = 0
        for index, sibling in enumerate(siblings):
            if sibling.id in came_before:
                place = index + 1
        return (*siblings[:place], entry, *siblings[place:])

    return _within(army, parent_id, with_it)


def set_count(army: ArmyList, entry_id: str, count: int) -> ArmyList:
    """A count of 0 removes the entry."""
    return _swap(army, entry_id, lambda entry: (replace(entry, count=count),) if count > 0 else ())


def add_to_count(army: ArmyList, entry_id: str, more: int) -> ArmyList:
    return set_count(army, entry_id, find(army, entry_id).count + more)


def describe(army: ArmyList, entry_id: str, *, name: str | None = None, notes: str | None = None) -> ArmyList:
    def described(entry: Entry) -> Siblings:
        return (
            replace(entry, name=entry.name if name is None else name, notes=entry.notes if notes is None else notes),
        )

    return _swap(army, entry_id, described)


def set_options(army: ArmyList, catalogue: Catalogue, entry_id: str, options: Values) -> ArmyList:
    """Change some options of every copy. None drops an option."""
    return _swap(army, entry_id, lambda entry: (_with_options(entry, catalogue, options),))


def set_options_of_one(army: ArmyList, catalogue: Catalogue, entry_id: str, options: Values) -> ArmyList:
    """Change some options of one piece, and leave the rest as they are, even in other copies of its holder."""
    entry = find(army, entry_id)
    one = _with_options(replace(entry.copy(), count=1), catalogue, options)
    if one.options == entry.options:
        return army
    army = single_out(army, _parent_id(army, entry_id))
    if entry.count == 1:
        return set_options(army, catalogue, entry_id, options)
    if twin := _twin(_siblings(army, entry_id), one):
        return add_to_count(add_to_count(army, entry_id, -1), twin.id, 1)
    return _swap(army, entry_id, lambda each: (replace(each, count=each.count - 1), one))


def set_unit(army: ArmyList, entry_id: str, unit: str) -> ArmyList:
    """Make an entry another unit. It keeps its place, count and name, and loses its options."""
    return _swap(army, entry_id, lambda entry: (replace(entry, unit=unit, options={}, design=""),))


def take_design(army: ArmyList, entry_id: str, design: Entry) -> ArmyList:
    """Give an entry a saved design's present options and name."""

    def taken(entry: Entry) -> Siblings:
        return (replace(entry, options=design.options, design=design.design, name=design.name or entry.name),)

    return _swap(army, entry_id, taken)


def duplicate(army: ArmyList, entry_id: str) -> ArmyList:
    return _swap(army, entry_id, lambda entry: (entry, entry.copy()))


def split(army: ArmyList, entry_id: str) -> ArmyList:
    """Leave one copy in this entry, and put the rest in a new one after it."""

    def parted(entry: Entry) -> Siblings:
        if entry.count == 1:
            return (entry,)
        return (replace(entry, count=1), replace(entry.copy(), count=entry.count - 1))

    return _swap(army, entry_id, parted)


def single_out(army: ArmyList, entry_id: str) -> ArmyList:
    """Split the entry and all above it, so that there is one of it in the force and a change inside it happens once."""
    for entry in _trail(army, entry_id) if entry_id else ():
        army = split(army, entry.id)
    return army


def shift(army: ArmyList, entry_id: str, steps: int) -> ArmyList:
    """Move an entry down among its siblings, or up if `steps` is negative."""
    siblings = list(_siblings(army, entry_id))
    index = [each.id for each in siblings].index(entry_id)
    entry = siblings.pop(index)
    siblings.insert(max(0, index + steps), entry)
    return _within(army, _parent_id(army, entry_id), lambda _: tuple(siblings))


def move_one(army: ArmyList, catalogue: Catalogue, entry_id: str, parent_id: str) -> ArmyList:
    """Move one piece to another parent. The force has the same pieces afterwards."""
    if parent_id and entry_id in (each.id for each in _trail(army, parent_id)):
        raise Refusal("A unit cannot be put inside itself.")
    source = _parent_id(army, entry_id)
    if source == parent_id:
        return army
    army = single_out(single_out(army, source), parent_id)
    entry = find(army, entry_id)
    one = entry if entry.count == 1 else replace(entry.copy(), count=1)
    return add(add_to_count(army, entry_id, -1), catalogue, one, parent_id)


def fill(army: ArmyList, catalogue: Catalogue, entry_id: str, parent_id: str) -> ArmyList:
    """Move as many of an entry's pieces as there is room for into one copy of a holder."""
    holder = Force(army, catalogue).find(parent_id)
    hold = catalogue.game.hold(holder) if holder and holder.known else None
    for _ in range(min(find(army, entry_id).count, hold.room if hold else 1)):
        army = move_one(army, catalogue, entry_id, parent_id)
    return army


def configure(army: ArmyList, settings: Values) -> ArmyList:
    return replace(army, settings={**army.settings, **settings})


def _with_options(entry: Entry, catalogue: Catalogue, options: Values) -> Entry:
    item = catalogue.units.get(entry.unit)
    own = catalogue.options_of(item) if item else {}

    def kept(given: Values) -> Values:
        return {k: v for k, v in given.items() if v is not None and (k not in own or v != own[k].default)}

    changed = kept({**entry.options, **options})
    # Once changed by hand it is no longer a copy of the design that it came from.
    return entry if changed == kept(entry.options) else replace(entry, options=changed, design="")


def _twin(siblings: Iterable[Entry], entry: Entry) -> Entry | None:
    alike = (each for each in siblings if each.unit == entry.unit and each.design == entry.design)
    return next((each for each in alike if replace(each, count=entry.count) == entry), None)


def _trail(army: ArmyList, entry_id: str) -> Siblings:
    if found := trail(army.units, entry_id):
        return found
    raise Gone


def _parent_id(army: ArmyList, entry_id: str) -> str:
    above = _trail(army, entry_id)[:-1]
    return above[-1].id if above else ""


def _siblings(army: ArmyList, entry_id: str) -> Siblings:
    above = _trail(army, entry_id)[:-1]
    return above[-1].children if above else army.units


def _within(army: ArmyList, parent_id: str, change: Callable[[Siblings], Siblings]) -> ArmyList:
    if not parent_id:
        return replace(army, units=change(army.units))
    return _swap(army, parent_id, lambda parent: (replace(parent, children=change(parent.children)),))


def _swap(army: ArmyList, entry_id: str, change: Callable[[Entry], Siblings]) -> ArmyList:
    def swapped(siblings: Siblings) -> Siblings:
        return tuple(new for each in siblings for new in (change(each) if each.id == entry_id else (each,)))

    return _within(army, _parent_id(army, entry_id), swapped)
