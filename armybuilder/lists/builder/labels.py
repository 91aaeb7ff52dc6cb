"""Words for what an edit did. Its result may be off the screen or folded away, so they say all of it."""

from units.rules.force import Force, Piece
from units.rules.numbers import counted


def placed(piece: Piece) -> str:
    """A name that tells it from its like: "Squad 2 › Base 1"."""
    return f"{placed(piece.parent)} › {piece.called}" if piece.parent and piece.parent.parent else piece.called


def with_load(piece: Piece, copies: int = 1) -> str:
    """Its name, and what goes with so many copies of it."""
    inside = copies * sum(number for each, number in piece.inside() if not (each.children and each.numbered))
    return f"{piece.called} and {counted(inside, 'unit')} inside" if inside else piece.called


def grown(before: Force, after: Force, unit: str) -> Piece | None:
    """Where a unit went that an edit added."""
    counts = {piece.entry.id: piece.entry.count for piece in before.everything}
    found = (piece for piece in after.everything if piece.entry.unit == unit)
    return next((piece for piece in found if piece.entry.count > counts.get(piece.entry.id, 0)), None)
