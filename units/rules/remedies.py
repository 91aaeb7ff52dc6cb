"""The remedies that checks offer.

The solver evaluates thousands of lists and applies no remedy, so each of these only notes what it would do.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from . import edits
from .catalogue import Catalogue, Item
from .fields import Values
from .force import Force, Piece
from .problems import Remedy
from .tree import ArmyList, Entry, trail


def add(label: str, force: Force, item: Item, count: int = 1) -> Remedy:
    return Remedy(label, lambda army: edits.add(army, force.catalogue, Entry(item.key, count)))


def set_options(label: str, force: Force, piece: Piece, options: Values) -> Remedy:
    """None drops an option."""
    return Remedy(label, lambda army: edits.set_options(army, force.catalogue, piece.entry.id, options))


def swap(piece: Piece, item: Item) -> Remedy:
    return Remedy(f"Swap for {item.name}", lambda army: edits.set_unit(army, piece.entry.id, item.key))


def remove(force: Force, *pieces: Piece) -> Remedy:
    """Remove every copy. Passengers stay in the list."""

    def edit(army: ArmyList) -> ArmyList:
        passengers = [each for piece in pieces for each in piece.children if each not in pieces]
        kept = [each for each in passengers if not each.known or force.catalogue.game.home(each.item) is None]
        # The innermost first, so that each is still where it was.
        for piece in sorted([*pieces, *kept], key=lambda piece: -len(piece.path)):
            if piece in kept:
                army = _moved(army, force.catalogue, piece.entry.id, piece.entry.count)
            else:
                army = edits.remove(army, piece.entry.id)
        return army

    is_one = len(pieces) == 1 and pieces[0].copies == 1
    return Remedy("Remove it" if is_one else "Remove them", edit)


def remove_some(pieces: Sequence[Piece], number: int) -> Remedy | None:
    """None if the player must choose which to remove, or what becomes of their passengers."""
    piece = pieces[0]
    if len(pieces) > 1 or piece.children or piece.copies != piece.entry.count:
        return None
    return Remedy(f"Remove {number}", lambda army: edits.add_to_count(army, piece.entry.id, -number))


def take_out(force: Force, piece: Piece, label: str = "Take it out", into: str = "") -> Remedy:
    """Move every copy to the top of the list, or to the entry whose id is `into`."""
    return Remedy(label, lambda army: _moved(army, force.catalogue, piece.entry.id, piece.entry.count, into))


def unload(force: Force, load: Sequence[Piece], room: int, verb: str = "Unload") -> Remedy | None:
    """Leave `room` of a load in each copy of its holder. None if the player must choose which stay."""
    if room and len(load) > 1:
        return None

    def edit(army: ArmyList) -> ArmyList:
        for piece in load:
            army = _moved(army, force.catalogue, piece.entry.id, piece.entry.count - room)
        return army

    return Remedy(f"{verb} {sum(piece.entry.count for piece in load) - room}", edit)


def _moved(army: ArmyList, catalogue: Catalogue, entry_id: str, number: int, into: str = "") -> ArmyList:
    """`number` of an entry leave every copy of what holds it."""
    entry = edits.find(army, entry_id)
    leaving = number * math.prod(holder.count for holder in trail(army.units, entry_id)[:-1])
    army = edits.add_to_count(army, entry_id, -number)
    return edits.add(army, catalogue, replace(entry.copy(), count=leaving), into)
