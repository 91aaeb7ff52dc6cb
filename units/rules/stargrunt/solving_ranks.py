"""Forming soldiers into bases, squads and platoons, and closing up the ranks when some have gone."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from ..catalogue import Catalogue
from ..solver import reshape
from ..solver.reshape import Entries
from ..tree import ArmyList, Entry
from .kinds import LEVELS, level_of

_LEAST_BASES, _MOST_BASES, _MOST_SOLDIERS = LEVELS["squad"].least, LEVELS["squad"].most or 0, LEVELS["base"].most or 0
#: Fewer than this join the squads that there are. A new squad has at most `_SQUAD`.
_FEW, _SQUAD = 5, 10
#: More copies of a ready-made squad than this share one entry.
_APART = 6


def _size(entry: Entry) -> int:
    return sum(child.count for child in entry.children)


def _singly(entries: Iterable[Entry]) -> list[Entry]:
    return [replace(entry.copy() if n else entry, count=1) for entry in entries for n in range(entry.count)]


def _dealt(soldiers: Sequence[Entry], hands: int) -> list[Sequence[Entry]]:
    """Dealt like cards, so that the support weapons are spread."""
    return [soldiers[hand::hands] for hand in range(hands)]


def _base(soldiers: Iterable[Entry]) -> Entry:
    return Entry("base", children=reshape.stacked((), soldiers))


def _squad(soldiers: Sequence[Entry]) -> Entry:
    bases = max(_LEAST_BASES, -(-len(soldiers) // _MOST_SOLDIERS))
    return Entry("squad", children=tuple(_base(hand) for hand in _dealt(soldiers, bases) if hand))


def squads_of(riflemen: Sequence[Entry], gunners: Sequence[Entry], number: int) -> list[Entry]:
    """Squads of even size. The gunners are spread, and riflemen who are next to each other stay together."""
    waiting = list(riflemen)
    sizes = map(len, _dealt([*riflemen, *gunners], number))
    squads = []
    for size, its_gunners in zip(sizes, _dealt(gunners, number), strict=True):
        rifles = size - len(its_gunners)
        squads.append(_squad([*waiting[:rifles], *its_gunners]))
        del waiting[:rifles]
    return squads


class Ranks:
    def __init__(self, catalogue: Catalogue, closed: frozenset[str] = frozenset()) -> None:
        """`closed` has the ids of formations that take nobody in."""
        self.catalogue, self.closed = catalogue, closed

    def level(self, entry: Entry) -> str:
        item = self.catalogue.units.get(entry.unit)
        return level_of(item) if item else ""

    def gaps(self, entry: Entry) -> int:
        """How many soldiers one copy needs before all its squads and bases are up to strength."""
        own = {"base": 1, "squad": _LEAST_BASES}.get(self.level(entry), 0)
        return max(0, own - _size(entry)) + sum(child.count * self.gaps(child) for child in entry.children)

    def wanting(self, entries: Entries) -> tuple[int, int]:
        """The soldiers that a list needs to fill its gaps, and the squads that it needs for its empty platoons."""
        empty = sum(entry.count for entry in entries if self.level(entry) == "platoon" and not entry.children)
        return sum(entry.count * self.gaps(entry) for entry in entries), empty if entries else 1

    def housed(self, army: ArmyList, entries: Sequence[Entry]) -> ArmyList:
        pool = _singly(entry for entry in entries if self.level(entry) == "soldier")[::-1]
        squads = [entry for entry in entries if self.level(entry) == "squad"]
        units = self._taking(army.units or (Entry("platoon"),), pool, self._fill_gap, self.gaps)
        empty = self.wanting(units)[1]
        squads = [one for each in squads for one in (_singly([each]) if each.count <= _APART else [each])]
        needed = max(0, empty - sum(squad.count for squad in squads))
        # Where a club caps formations, as few are made as can be.
        capped = any(self.catalogue.units[key].cap for key in LEVELS)
        if not needed and (len(pool) < _FEW or capped):
            units = self._spread(units, pool)
            squads = list(self._spread(tuple(squads), pool))
        number = max(needed, -(-len(pool) // (_MOST_BASES * _MOST_SOLDIERS if capped else _SQUAD)))
        squads += map(_squad, _dealt(pool[::-1], number))
        return replace(army, units=self._posted(units, squads))

    def rehoused(self, army: ArmyList, entries: Sequence[Entry], pinned: frozenset[str]) -> ArmyList:
        """House squads, bases and soldiers that were out of place. A pinned entry is not broken up."""
        squads: list[Entry] = []
        bases: list[Entry] = []
        soldiers: list[Entry] = []
        for entry in entries:
            level = self.level(entry)
            if level == "squad":
                squads.append(entry)
            elif entry.id not in pinned:
                (bases if level == "base" else soldiers).append(entry)
            elif level == "soldier":
                bases.append(Entry("base", children=(entry,)))
            elif entry.count == 1:
                bases.append(entry)
            else:
                squads.append(Entry("squad", children=(entry,)))
        units = self._posted(army.units or (Entry("platoon"),), squads)
        pool = _singly(bases)[::-1]
        for size in (_LEAST_BASES, _MOST_BASES):
            units = self._taking(units, pool, partial(self._take_bases, up_to=size), lambda each: True)
        new_squads = [Entry("squad", children=tuple(hand)) for hand in _dealt(pool[::-1], -(-len(pool) // _MOST_BASES))]
        army = replace(army, units=self._posted(units, new_squads))
        return self.housed(army, soldiers) if soldiers else army

    def thinned(self, army: ArmyList, pinned: frozenset[str]) -> ArmyList:
        """Move each base's spare soldiers to the rest of its own squad, if that has room for them."""

        def visited(entry: Entry) -> Entry:
            if self.level(entry) != "squad":
                return replace(entry, children=tuple(map(visited, entry.children)))
            for base in entry.children:
                if self.level(base) == "base" and _size(base) > _MOST_SOLDIERS:
                    entry = self._thinned(entry, base.id, pinned)
            return entry

        return replace(army, units=tuple(map(visited, army.units)))

    def closed_up(self, army: ArmyList, pinned: frozenset[str]) -> ArmyList:
        """Drop empty formations, split a squad's only base in two, and send a lone soldier to another squad."""
        pool: list[Entry] = []

        def closed(entry: Entry, copies: int) -> Entries:
            if self.level(entry) not in LEVELS:
                return (entry,)
            children = tuple(kept for child in entry.children for kept in closed(child, copies * child.count))
            entry = replace(entry, children=children)
            if self.level(entry) == "squad" and _size(entry) == 1 and children[0].id not in pinned:
                soldiers = _singly(children[0].children)
                if len(soldiers) > 1:
                    first, second = _squad(soldiers).children
                    return (replace(entry, children=(replace(children[0], children=first.children), second)),)
                if entry.id not in pinned:
                    pool.extend(_singly(reshape.times(soldiers, copies)))
                    entry = replace(entry, children=())
            return (entry,) if entry.children or entry.id in pinned else ()

        units = tuple(kept for entry in army.units for kept in closed(entry, entry.count))
        if not units:
            # The platoon's name, quality and armour outlast its squads.
            units = tuple(replace(entry, count=1, children=()) for entry in army.units[:1])
        army = replace(army, units=units)
        return self.housed(army, pool) if pool else army

    def _thinned(self, squad: Entry, base_id: str, pinned: frozenset[str]) -> Entry:
        """They all join its other bases, or else form new ones. The squad is left as it is if neither will do."""
        base = next(each for each in squad.children if each.id == base_id)
        spare = _size(base) - _MOST_SOLDIERS
        if spare * base.count > _MOST_BASES * _MOST_SOLDIERS:
            return squad
        free = [each for each in base.children if self.level(each) == "soldier" and each.id not in pinned]
        nameless = [each for each in free if not (each.name or each.notes)]
        movable = {each.id for each in (nameless if sum(each.count for each in nameless) >= spare else free)}
        staying, leaving = reshape.changed(base.children, lambda e: e.id in movable, spare, lambda e: ((), (e.copy(),)))
        bases = tuple(replace(base, children=staying) if each is base else each for each in squad.children)
        soldiers = _singly(reshape.times(leaving, base.count))

        pool = soldiers[::-1]
        joined = self._into_bases(bases, pool, smallest=0)
        if not pool:
            return replace(squad, children=joined)
        new_bases = -(-len(soldiers) // _MOST_SOLDIERS)
        if _size(squad) + new_bases <= _MOST_BASES:
            return replace(squad, children=(*bases, *map(_base, _dealt(soldiers, new_bases))))
        return squad

    def _take_bases(self, entry: Entry, pool: list[Entry], up_to: int) -> Entry:
        while self.level(entry) == "squad" and _size(entry) < up_to and pool:
            entry = replace(entry, children=(*entry.children, pool.pop()))
        return entry

    def _fill_gap(self, entry: Entry, pool: list[Entry]) -> Entry:
        if self.level(entry) == "base" and not entry.children and pool:
            return replace(entry, children=(pool.pop(),))
        while self.level(entry) == "squad" and _size(entry) < _LEAST_BASES and pool:
            entry = replace(entry, children=(*entry.children, _base([pool.pop()])))
        return entry

    def _into_bases(self, entries: Entries, pool: list[Entry], smallest: int = 1) -> Entries:
        """Into the smallest bases first."""
        for size in range(smallest, _MOST_SOLDIERS):

            def join(entry: Entry, pool: list[Entry], size: int = size) -> Entry:
                if self.level(entry) != "base" or _size(entry) != size or not pool:
                    return entry
                if any(child.id in self.closed for child in entry.children):
                    return replace(entry, children=(*entry.children, pool.pop()))
                return replace(entry, children=reshape.stacked(entry.children, [pool.pop()]))

            entries = self._taking(entries, pool, join, lambda entry: entry.children or not smallest)
        return entries

    def _spread(self, entries: Entries, pool: list[Entry]) -> Entries:
        """Into the bases that there are, and only then into new ones."""
        entries = self._into_bases(entries, pool)

        def extend(entry: Entry, pool: list[Entry]) -> Entry:
            while self.level(entry) == "squad" and _size(entry) < _MOST_BASES and pool:
                base = _base([pool.pop() for _ in range(min(len(pool), _MOST_SOLDIERS))])
                entry = replace(entry, children=(*entry.children, base))
            return entry

        return self._taking(entries, pool, extend)

    def _taking(
        self,
        entries: Entries,
        pool: list[Entry],
        take: Callable[[Entry, list[Entry]], Entry],
        wanted: Callable[[Entry], object] = lambda entry: entry.children,
    ) -> Entries:
        """Let each formation take from the pool, one copy at a time. The first copy keeps the entry's id."""
        made = []
        for entry in entries:
            while entry.count and pool and wanted(entry) and entry.id not in self.closed:
                before = len(pool)
                one = take(replace(entry, count=1, children=self._taking(entry.children, pool, take, wanted)), pool)
                if len(pool) == before:
                    break
                made.append(one)
                entry = replace(entry.copy(), count=entry.count - 1)
            if entry.count:
                made.append(entry)
        return tuple(made)

    def _posted(self, platoons: Entries, squads: list[Entry]) -> Entries:
        """One squad to each empty platoon, and the rest to the last."""

        def one_squad(entry: Entry, pool: list[Entry]) -> Entry:
            return replace(entry, children=(pool.pop(0),))

        def is_empty_platoon(entry: Entry) -> bool:
            return self.level(entry) == "platoon" and not entry.children

        for place in range(sum(each.count for each in platoons if is_empty_platoon(each))):
            if place < len(squads) and (squad := squads[place]).count > 1:
                squads[place : place + 1] = [replace(squad, count=1), replace(squad.copy(), count=squad.count - 1)]
        platoons = self._taking(platoons, squads, one_squad, is_empty_platoon)
        if not squads:
            return platoons
        if platoons[-1].id in self.closed or self.level(platoons[-1]) != "platoon":
            platoons = (*platoons, Entry("platoon"))
        last = platoons[-1]
        joined = replace(last, count=1, children=(*last.children, *(one for s in squads for one in reshape.in_lots(s))))
        rest = (replace(last.copy(), count=last.count - 1),) if last.count > 1 else ()
        return (*platoons[:-1], joined, *rest)
