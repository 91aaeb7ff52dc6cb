"""Putting entries together into a list: passengers aboard, members in their formations, and all within the limits."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from math import ceil

from ... import limits
from ...catalogue import Catalogue, Item
from ...force import Force, Piece
from ...tree import ArmyList, Entry
from .part import HandedBack, Part, Share


@dataclass(eq=False)
class _Node:
    """An entry that may yet grow. `edits` would copy the whole list for each line."""

    entry: Entry
    #: How many of what holds it are in the force, and how deep it lies.
    holders: int = 1
    depth: int = 1
    #: Whether the reader made it, to house what cannot stand alone.
    is_supplied: bool = False
    children: list["_Node"] = field(default_factory=list)
    #: The children that an equal entry may join.
    stacks: dict[Hashable, "_Node"] = field(default_factory=dict)
    members: int = 0

    @property
    def copies(self) -> int:
        return self.holders * self.entry.count

    def frozen(self) -> Entry:
        return replace(self.entry, children=(*self.entry.children, *(child.frozen() for child in self.children)))


class Assembly:
    def __init__(self, catalogue: Catalogue, holders: set[Part]) -> None:
        """`holders` are the parts that have others written under them."""
        self._catalogue = catalogue
        self._game = catalogue.game
        self._holders = holders
        self._top = _Node(Entry(""), depth=0)
        self._nodes: dict[Part, _Node] = {}
        #: The formations that the next member would join, by their units' keys.
        self._open: dict[str, _Node] = {}
        self._entries = self._pieces = 0

    @property
    def units(self) -> tuple[Entry, ...]:
        return self._top.frozen().children

    def add(self, part: Part, entry: Entry) -> str:
        """Gives the id of the entry that it became or joined, and adds to the part's remarks."""
        item = self._catalogue.units[entry.unit]
        if self._home_of(item):
            return self._add_member(part, entry, item)
        holder, entry = self._carrier_of(part, entry, item)
        self._check_room_in_the_list(entry, holder.copies)
        self._nodes[part] = self._put(entry, holder, may_stack=part not in self._holders)
        return self._nodes[part].entry.id

    def end_squad(self) -> None:
        """The next soldier joins none that has been written, but stays in the same platoon."""
        units = self._catalogue.units
        self._open = {key: node for key, node in self._open.items() if not self._home_of(units[key])}

    def _carrier_of(self, part: Part, entry: Entry, item: Item) -> tuple[_Node, Entry]:
        if part.under is None:
            return self._top, entry
        holder = self._nodes.get(part.under)
        if holder is None:
            if part.share is Share.EACH:
                raise HandedBack(f"It is in each of “{part.under.name[: limits.NAME]}”, which was not read.")
            return self._top, entry
        name = self._catalogue.units[holder.entry.unit].name
        room = self._room_in(holder, item)
        if room is None:
            if part.share is Share.EACH and holder.copies > 1:
                part.remarks.append(f"{entry.count} for each {name}.")
                return self._top, replace(entry, count=entry.count * holder.copies)
            return self._top, entry
        in_each = self._count_in_each(part, entry.count, holder.copies, room, name)
        if in_each is None:
            part.remarks.append(f"It is not aboard: {_why_not(entry.count, holder.copies, room, name)}.")
            return self._top, entry
        part.remarks.append(_where(in_each, holder.copies, name))
        return holder, replace(entry, count=in_each)

    def _count_in_each(self, part: Part, count: int, carriers: int, room: int, name: str) -> int | None:
        """None if they cannot all be aboard."""
        if part.share is Share.EACH or (not part.counts and room):
            return count
        if carriers > 1 and part.share is Share.UNSAID and count <= room:
            raise HandedBack(f"It could be {count} in each {name}, or {count} in all. Add “each” or “in all”.")
        in_each, left_over = divmod(count, carriers)
        return None if left_over or in_each > room else in_each

    def _room_in(self, holder: _Node, item: Item) -> int | None:
        """None if it takes no such unit."""
        piece = self._piece(holder.frozen())
        hold = self._game.hold(piece) if self._game.accepts(piece, item, self._catalogue) else None
        if hold is None or holder.depth >= limits.DEPTH - 1:
            return None
        return limits.COUNT if hold.capacity is None else hold.room

    def _add_member(self, part: Part, entry: Entry, item: Item) -> str:
        homes = self._homes_of(item)
        copies = next((self._open[home.key].copies for home in homes if home.key in self._open), 1)
        self._check_room_in_the_list(entry, copies, supplied=len(homes) * ceil(entry.count / self._capacity(homes[0])))
        left = entry.count
        placed: list[_Node] = []
        while left:
            holder = self._formation_for(item)
            count = min(left, self._capacity(homes[0]) - holder.members) if holder.is_supplied else left
            placed.append(self._put(replace(entry.copy(), count=count), holder, may_stack=True))
            left -= count
        if copies > 1:
            part.remarks.append(f"There are {copies} of what it is in, so {copies * entry.count} in all.")
        if len(placed) > 1:
            part.remarks.append(f"One {homes[0].name} has no room for all {entry.count}, so the rest are in the next.")
        return placed[0].entry.id

    def _formation_for(self, item: Item) -> _Node:
        """The last that was written. If there is none, or the reader's own is full, a new one."""
        home = self._home_of(item)
        if home is None:
            return self._top
        holder = self._open.get(home.key)
        if holder is None or (holder.is_supplied and holder.members >= self._capacity(home)):
            holder = self._put(Entry(home.key), self._formation_for(home), may_stack=False)
            holder.is_supplied = True
        return holder

    def _put(self, entry: Entry, holder: _Node, *, may_stack: bool) -> _Node:
        item = self._catalogue.units[entry.unit]
        entries, pieces = _size_of(entry)
        self._pieces += pieces * holder.copies
        holder.members += entry.count
        stacks = may_stack and self._game.stacks(item) and not entry.children
        likeness = (entry.unit, entry.name, entry.design, tuple(sorted(entry.options.items())))
        twin = holder.stacks.get(likeness) if stacks else None
        if twin and twin.entry.count + entry.count <= limits.COUNT:
            twin.entry = replace(twin.entry, count=twin.entry.count + entry.count)
            return twin
        node = _Node(entry, holder.copies, holder.depth + 1)
        holder.children.append(node)
        self._entries += entries
        if stacks:
            holder.stacks[likeness] = node
        else:
            self._open_formation(node, item)
        return node

    def _open_formation(self, node: _Node, item: Item) -> None:
        """It closes the formations below it. One that came ready-made is whole, and takes no more."""
        units = self._catalogue.units
        self._open = {key: each for key, each in self._open.items() if item not in self._homes_of(units[key])}
        self._open.pop(item.key, None)
        if not self._game.stacks(item) and not node.entry.children:
            self._open[item.key] = node

    def _check_room_in_the_list(self, entry: Entry, copies: int, supplied: int = 0) -> None:
        entries, pieces = _size_of(entry)
        if entry.count > limits.COUNT:
            raise HandedBack(f"The count comes to {entry.count:,}; the limit is {limits.COUNT:,}.")
        if self._entries + entries + 2 * supplied > limits.ENTRIES:
            raise HandedBack(f"The list is full: its limit is {limits.ENTRIES:,} entries.")
        if self._pieces + (pieces + supplied) * copies > limits.PIECES:
            raise HandedBack(f"The list is full: its limit is {limits.PIECES:,} pieces.")

    def _home_of(self, item: Item) -> Item | None:
        return self._catalogue.units.get(self._game.home(item) or "")

    def _homes_of(self, item: Item) -> list[Item]:
        home = self._home_of(item)
        return [home, *self._homes_of(home)] if home else []

    def _capacity(self, formation: Item) -> int:
        def of_an_empty_one() -> int:
            hold = self._game.hold(self._piece(Entry(formation.key)))
            return hold.capacity if hold and hold.capacity else limits.PIECES

        return self._catalogue.remembered(("capacity", formation.key), of_an_empty_one)

    def _piece(self, entry: Entry) -> Piece:
        return Force(ArmyList(self._game.key, (entry,)), self._catalogue).top[0]


def _size_of(entry: Entry) -> tuple[int, int]:
    """In entries and in pieces, with all that it holds."""
    inside = [_size_of(child) for child in entry.children]
    return 1 + sum(entries for entries, _ in inside), entry.count * (1 + sum(pieces for _, pieces in inside))


def _why_not(count: int, carriers: int, room: int, name: str) -> str:
    if count <= room * carriers:
        return f"{count} cannot be shared evenly among {carriers}, and each {name} has room for {room}"
    return f"{'the' if carriers == 1 else 'each'} {name} has {f'room for only {room}' if room > 0 else 'no room left'}"


def _where(count: int, carriers: int, name: str) -> str:
    return f"Aboard the {name}." if carriers == 1 else f"{count} aboard each {name}, so {count * carriers} in all."
