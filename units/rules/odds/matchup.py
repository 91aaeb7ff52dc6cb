"""Each unit of one force against each of another."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace

from .. import home_made
from ..fields import Values
from ..force import Force, Piece
from ..numbers import Exact
from ..refusal import Refusal
from .attack import Attacker
from .combat import Aspect, Combat
from .result import Cannot, Step

#: The most rows, and columns, that are drawn. The verdicts always cover every unit.
MOST_DRAWN = 100
#: The most pairs of an attacker and a sort of target that are weighed.
MOST_PAIRS = 40_000


@dataclass(frozen=True, slots=True)
class Column:
    piece: Piece
    count: int
    aspect: Aspect

    @property
    def name(self) -> str:
        name = home_made.named(self.piece.name, self.piece.item)
        return f"{name}: {self.aspect.label}" if self.aspect.label else name


@dataclass(frozen=True)
class MatchUp:
    rows: list[Attacker]
    columns: list[Column]
    #: By row and then column: the game's measure, or None where there can be no attack.
    cells: list[list[Exact | None]]
    #: What nothing in the force can destroy.
    immune: list[Column]
    #: What no single unit's usual attack can destroy, but the whole force can.
    stubborn: list[Column]
    #: How many rows and columns are past `MOST_DRAWN`.
    undrawn: int
    #: Why each target that has no column has none.
    left_out: tuple[Step, ...] = ()


def distinct(pieces: Iterable[Piece], combat: Combat) -> list[Attacker]:
    """Pieces that fight alike and have the same name, as one with a count."""
    found: dict[Hashable, Attacker] = {}
    for piece in pieces:
        key = (piece.name, combat.likeness(piece))
        first = found.get(key)
        found[key] = replace(first, count=first.count + piece.copies) if first else Attacker(piece, piece.copies)
    return list(found.values())


def match_up(mine: Force, theirs: Force, combat: Combat, conditions: Values) -> MatchUp:
    """Each side keeps the figures of its own catalogue. A condition that is not given is at its default."""
    conditions = {each.key: each.default for each in (*combat.conditions, *combat.duel_conditions)} | dict(conditions)
    rows = distinct((piece for piece in mine.pieces if combat.duels(piece, mine.catalogue, conditions)), combat)
    columns, left_out = _columns(theirs, combat, conditions)
    if (pairs := len(rows) * len({column.aspect.profile for column in columns})) > MOST_PAIRS:
        raise Refusal(f"These lists make {pairs:,} pairs of different units; a match-up takes {MOST_PAIRS:,} at most.")
    duels = [combat.duel(row.piece, mine.catalogue, conditions) for row in rows]
    drawn = columns[:MOST_DRAWN]
    cells = [[duel(column.aspect.profile) for column in drawn] for duel in duels[:MOST_DRAWN]]
    verdicts: dict[Hashable, str] = {}
    together = combat.together(rows, mine.catalogue, conditions)
    for column in columns:
        if (profile := column.aspect.profile) not in verdicts:
            verdicts[profile] = _verdict(profile, duels, together)
    return MatchUp(
        rows[:MOST_DRAWN],
        drawn,
        cells,
        [column for column in columns if verdicts[column.aspect.profile] == "immune"],
        [column for column in columns if verdicts[column.aspect.profile] == "stubborn"],
        len(rows) - len(cells) + len(columns) - len(drawn),
        tuple(left_out[:MOST_DRAWN]),
    )


def _columns(theirs: Force, combat: Combat, conditions: Values) -> tuple[list[Column], list[Step]]:
    """The targets' columns, and the reason for each target that has none."""
    columns: list[Column] = []
    left_out = []
    for each in distinct(filter(combat.is_target, theirs.pieces), combat):
        try:
            aspects = combat.aspects(each.piece, theirs.catalogue, conditions)
            columns += [Column(each.piece, each.count, aspect) for aspect in aspects]
        except Cannot as cannot:
            left_out.append(Step(cannot.reason, cannot.rule))
    return columns, left_out


def _verdict(
    profile: Hashable, duels: Iterable[Callable[[Hashable], Exact | None]], together: Callable[[Hashable], bool]
) -> str:
    if any(duel(profile) for duel in duels):
        return ""
    return "stubborn" if together(profile) else "immune"
