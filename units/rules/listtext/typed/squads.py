"""Which parts make up one squad, so that it goes in the list whole or not at all."""

from collections.abc import Mapping

from ...catalogue import Item
from .names import Names
from .part import Part


def squads_among(items: Mapping[Part, Item | None], names: Names) -> list[list[Part]]:
    """Each starts with the squad itself. `items` has each part in order, and its unit if that is known.

    A squad is any formation that is itself in one. A platoon is none: it can do without one of its squads.
    """
    squads: list[list[Part]] = []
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
                squads.append(squad)
        elif squad and names.depth_of(item) > depth and (part.under or not _is_whole_already(squad[0], items, names)):
            squad.append(part)
        elif names.is_a_formation(item) and names.depth_of(item):
            squad, depth = [part], names.depth_of(item)
            squads.append(squad)
        else:
            squad = []
    return squads


def _may_be_a_member(part: Part, squad: list[Part], names: Names) -> bool:
    """It is written inside the squad, or among members that simply follow it."""
    head = squad[0]
    holder = part.under
    while holder and holder is not head:
        holder = holder.under
    if holder:
        return True
    is_closed = squad[-1].under is not head.under or not head.unit or names.is_a_design(head.unit)
    is_set_apart = part.line.follows_a_gap and part.line is not head.line
    return not (is_closed or is_set_apart or names.formation_in(part.name)) and bool(part.counts or part.candidates)


def _is_whole_already(head: Part, items: Mapping[Part, Item | None], names: Names) -> bool:
    """Only what is written inside a ready-made or an unknown squad belongs to it."""
    item = items[head]
    return item is None or names.is_a_design(item)
