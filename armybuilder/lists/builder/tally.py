"""Which pieces of a force came from which offer. An offer goes by the argument of its Add button."""

from collections import Counter

from units.rules.force import Force, Piece


def counts(force: Force) -> Counter[str]:
    found: Counter[str] = Counter()
    for piece in force.pieces:
        found[_offer_of(piece)] += piece.copies
    return found


def least_missed(force: Force, offer: str) -> Piece | None:
    """The piece that the picker's − takes: of those with the least work in them, the last."""
    pieces = [piece for piece in reversed(force.pieces) if _offer_of(piece) == offer]
    return min(pieces, key=_work_put_in, default=None)


def _work_put_in(piece: Piece) -> tuple[bool, ...]:
    entry = piece.entry
    return bool(entry.children), bool(entry.notes), bool(entry.name), bool(entry.options), piece.parent is not None


def _offer_of(piece: Piece) -> str:
    entry = piece.entry
    for number, approved in enumerate(piece.item.approved):
        if approved.options == entry.options:
            return f"{entry.unit}/{number}"
    return entry.design or entry.unit
