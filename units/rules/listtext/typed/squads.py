"""Which parts make up one squad, so that it goes in the list whole or not at all."""

from collections.abc import Mapping

from ...catalogue import Item
from .names import Names
from .part import Part


class Squads:
    """A squad is any formation that is itself in one. A platoon is none: it can do without one of its squads."""

    def __init__(self, items: Mapping[Part, Item | None], names: Names) -> None:
        """`items` has each part in order, and its unit if that is known."""
        #: Each starts with the squad itself.
        self.all: list[list[Part]] = []
        #: The soldiers that come after a squad, and are set apart from it.
        self.set_apart: set[Part] = set()
        self._items = items
        self._names = names
        self._gather()

    def _gather(self) -> None:
        items, names = self._items, self._names
        #: The squad that is being written, and how many formations it lies in.
        squad: list[Part] = []
        depth = 0
        holders = {part.under for part, item in items.items() if item and names.depth_of(item)}
        for part, item in items.items():
            if item is None:
                if squad and _may_be_a_member(part, squad, names):
                    squad.append(part)
                elif part in holders:
                    # "3x fire team (4 Gauss Rifles)" is a squad by a name that we lack.
                    squad, depth = [part], 1
                    self.all.append(squad)
            elif squad and not names.is_a_formation(item) and _is_set_apart(part, squad):
                self.set_apart.add(part)
                squad = []
            elif squad and names.depth_of(item) > depth and (part.under or not self._is_whole_already(squad[0])):
                squad.append(part)
            elif names.is_a_formation(item) and names.depth_of(item):
                squad, depth = [part], names.depth_of(item)
                self.all.append(squad)
            else:
                squad = []

    def _is_whole_already(self, head: Part) -> bool:
        """Only what is written inside a ready-made or an unknown squad belongs to it."""
        item = self._items[head]
        return item is None or self._names.is_a_design(item)


def _is_inside(part: Part, head: Part) -> bool:
    holder = part.under
    while holder and holder is not head:
        holder = holder.under
    return holder is not None


def _has_ended_its_line(squad: list[Part], following: Part) -> bool:
    return len(squad) > 1 and squad[-1].line is squad[0].line and following.line is not squad[0].line


def _is_set_apart(part: Part, squad: list[Part]) -> bool:
    """A squad with its members on its own line ends there, unless the very next line starts with more of them."""
    head = squad[0]
    if not _has_ended_its_line(squad, part) or _is_inside(part, head):
        return False
    return part.line.number > head.line.number + 1 or part.start > 0


def _may_be_a_member(part: Part, squad: list[Part], names: Names) -> bool:
    """It is written inside the squad, or among members that simply follow it."""
    head = squad[0]
    if _is_inside(part, head):
        return True
    # "Weapons team - 1 plasma gun" starts something else.
    if _is_set_apart(part, squad) or (_has_ended_its_line(squad, part) and not part.counts):
        return False
    is_closed = squad[-1].under is not head.under or not head.unit or names.is_a_design(head.unit)
    follows_a_gap = part.line.follows_a_gap and part.line is not head.line
    return not (is_closed or follows_a_gap or names.formation_in(part.name)) and bool(part.counts or part.candidates)
