"""Forming soldiers into bases, squads and platoons, and closing up the ranks when some have gone."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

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


class Ranks:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue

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
                pool.extend(_singly(reshape.times(soldiers, copies)))
                entry = replace(entry, children=())
            return (entry,) if entry.children or entry.id in pinned else ()

        units = tuple(kept for entry in army.units for kept in closed(entry, entry.count))
        if not units:
            # The platoon's name, quality and armour outlast its squads.
            units = tuple(replace(entry, count=1, children=()) for entry in army.units[:1])
        army = replace(army, units=units)
        return self.housed(army, pool) if pool else army

    def _fill_gap(self, entry: Entry, pool: list[Entry]) -> Entry:
        if self.level(entry) == "base" and not entry.children and pool:
            return replace(entry, children=(pool.pop(),))
        while self.level(entry) == "squad" and _size(entry) < _LEAST_BASES and pool:
            entry = replace(entry, children=(*entry.children, _base([pool.pop()])))
        return entry

    def _spread(self, entries: Entries, pool: list[Entry]) -> Entries:
        """Into the smallest bases first, and only then into new ones."""
        for size in range(1, _MOST_SOLDIERS):

            def join(entry: Entry, pool: list[Entry], size: int = size) -> Entry:
                if self.level(entry) != "base" or _size(entry) != size or not pool:
                    return entry
                return replace(entry, children=reshape.stacked(entry.children, [pool.pop()]))

            entries = self._taking(entries, pool, join)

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
            while entry.count and pool and wanted(entry):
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
            squad = pool.pop(0)
            if squad.count > 1:
                pool.insert(0, replace(squad.copy(), count=squad.count - 1))
            return replace(entry, children=(replace(squad, count=1),))

        platoons = self._taking(platoons, squads, one_squad, lambda entry: not entry.children)
        if not squads:
            return platoons
        last = platoons[-1]
        joined = replace(last, count=1, children=(*last.children, *(one for s in squads for one in reshape.in_lots(s))))
        rest = (replace(last.copy(), count=last.count - 1),) if last.count > 1 else ()
        return (*platoons[:-1], joined, *rest)
