"""Which pieces of a force came from which offer. An offer goes by the argument of its Add button."""

from collections import Counter

from units.rules.force import Force, Piece
from units.rules.tree import Entry


def counts(force: Force) -> Counter[str]:
    found: Counter[str] = Counter()
    for piece in force.pieces:
        found[_offer_of(piece)] += piece.copies
    return found


def least_missed(force: Force, offer: str, comes_with: tuple[Entry, ...]) -> Piece | None:
    """The piece that the picker's − takes: of those with the least work in them, the last."""

    def work_put_in(piece: Piece) -> tuple[bool, ...]:
        entry = piece.entry
        is_carried = piece.parent is not None
        return is_loaded(piece, comes_with), bool(entry.notes), bool(entry.name), bool(entry.options), is_carried

    pieces = [piece for piece in reversed(force.pieces) if _offer_of(piece) == offer]
    return min(pieces, key=work_put_in, default=None)


def is_loaded(piece: Piece, comes_with: tuple[Entry, ...]) -> bool:
    """Whether it holds anything but what a ready-made one comes with."""
    return piece.entry.children not in ((), comes_with)


def _offer_of(piece: Piece) -> str:
    entry = piece.entry
    for number, approved in enumerate(piece.item.approved):
        if approved.options == entry.options:
            return f"{entry.unit}/{number}"
    return entry.design or entry.unit
