"""Words for what an edit did. Its result may be off the screen or folded away, so they say all of it."""

from units.rules.force import Force, Piece
from units.rules.numbers import counted


def placed(piece: Piece) -> str:
    """A name that tells it from its like: "Squad 2 › Base 1"."""
    if piece.parent and piece.parent.parent:
        return f"{placed(piece.parent)} › {piece.called}"
    return piece.called


def with_load(piece: Piece, copies: int = 1) -> str:
    """Its name, and what goes with so many copies of it."""
    inside = 0
    for carried, number in piece.inside():
        if not (carried.children and carried.numbered):
            inside += copies * number
    if not inside:
        return piece.called
    return f"{piece.called} and {counted(inside, 'unit')} inside"


def grown(before: Force, after: Force, unit: str) -> Piece | None:
    """Where a unit went that an edit added."""
    counts = {piece.entry.id: piece.entry.count for piece in before.everything}
    for piece in after.everything:
        entry = piece.entry
        if entry.unit == unit and entry.count > counts.get(entry.id, 0):
            return piece
    return None
