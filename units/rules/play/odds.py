"""A side's survivors as the combat engine takes them. What their marks mean is for each game's `combat.py` to say."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..force import Piece
from ..odds.combat import Combat
from .playing import PieceInPlay
from .sheet import Sheet


@dataclass(frozen=True, eq=False)
class Survivor:
    in_play: PieceInPlay
    #: That one copy, with its marks, and holding only what survives.
    piece: Piece
    #: Equal for those that share a counter, as squads share a stand.
    counter: Hashable


@dataclass(frozen=True, eq=False)
class Alike:
    """Survivors of one sort and in the same condition, which are offered as one."""

    members: tuple[Survivor, ...]
    #: That condition, in a few words each.
    wear: tuple[str, ...]
    #: How many survive on each one's counter, and how many of those are members.
    on_counter: int
    members_on_counter: int

    @property
    def designations(self) -> str:
        """As the roster has them, with each run of numbers shortened: "#1–3, #7"."""
        runs: list[list[str]] = []
        for member in self.members:
            designation = member.in_play.designation
            if runs and _follows(designation, runs[-1][-1]):
                runs[-1].append(designation)
            elif designation:
                runs.append([designation])
        return ", ".join(_span(run) for run in runs)


def _follows(designation: str, earlier: str) -> bool:
    return earlier.startswith("#") and designation == f"#{int(earlier[1:]) + 1}"


def _span(run: Sequence[str]) -> str:
    if len(run) == 1:
        return run[0]
    return f"{run[0]}–{run[-1].removeprefix('#')}"


def survivors_of(sheet: Sheet) -> list[Survivor]:
    """In the roster's order. They include passengers who outlived their carrier."""
    return list(_survivors(sheet.pieces, None))


def _survivors(pieces: Iterable[PieceInPlay], holder: Piece | None) -> Iterator[Survivor]:
    for path, copies in groupby(pieces, key=lambda each: each.path):
        for place, in_play in enumerate(copies):
            listed = in_play.line.piece
            entry = replace(listed.entry, count=1)
            piece = replace(listed, entry=entry, copies=1, parent=holder, children=[], marked=in_play.marked)
            if listed.known and not in_play.condition.destroyed:
                if holder:
                    holder.children.append(piece)
                first_on_counter = in_play.copy - place % in_play.line.card.to_a_counter
                yield Survivor(in_play, piece, (path, first_on_counter))
            yield from _survivors(in_play.inside, piece)


def gathered(survivors: Sequence[Survivor], offered: Iterable[Piece], combat: Combat) -> list[Alike]:
    """Those of a side's `survivors` whose pieces are `offered`."""
    wanted = set(offered)
    wears = {each: tuple(combat.wear(each.piece)) for each in survivors if each.piece in wanted}
    on_counter = Counter(each.counter for each in survivors)
    same_on_counter = Counter((each.counter, wear) for each, wear in wears.items())
    found: dict[tuple[Hashable, tuple[str, ...], int, int], list[Survivor]] = {}
    for survivor, wear in wears.items():
        sort = (survivor.piece.name, combat.likeness(survivor.piece))
        key = (sort, wear, on_counter[survivor.counter], same_on_counter[survivor.counter, wear])
        found.setdefault(key, []).append(survivor)
    return [Alike(tuple(members), wear, everyone, same) for (_, wear, everyone, same), members in found.items()]
