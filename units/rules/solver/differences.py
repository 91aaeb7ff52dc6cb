"""The net difference between a draft and its mended list, whatever steps led from one to the other."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ..fields import is_taken
from ..force import Force, Piece


class Share(NamedTuple):
    """The copies of a row in the draft that all fare alike."""

    before: Piece
    #: None if they were removed.
    after: Piece | None
    #: In all of their holders together.
    number: int


@dataclass(frozen=True)
class Difference:
    """What became of some copies of one entry."""

    #: In the draft. None for what the repair made, such as a new base.
    before: Piece | None
    #: In the mended list. None for what was removed.
    after: Piece | None
    number: int
    moved: bool = False
    #: The outermost of its holders that was removed, if its own holder was.
    lost_holder: Piece | None = None
    #: Which copies of each of its holders in the draft it was in, the outermost first.
    within: tuple[Share, ...] = ()

    @property
    def options(self) -> dict[str, object]:
        """The new value of each option that changed."""
        if self.before is None or self.after is None:
            return {}
        was, now = options_of(self.before), options_of(self.after)
        return {key: now.get(key) for key in {**was, **now} if now.get(key) != was.get(key)}


def options_of(piece: Piece) -> dict[str, object]:
    """Those in force, and any that it has but may not take."""
    taken = {key: value for key, value in piece.entry.options.items() if is_taken(value)}
    return {**piece.options, **taken}


@dataclass
class _Unmatched:
    """Copies on one side that have no counterpart on the other yet."""

    piece: Piece
    number: int
    lost_holder: Piece | None = None
    within: tuple[Share, ...] = ()


class Comparison:
    """Matches each copy in the draft to one in the mended list: in the same holder if it can, or else anywhere.

    Ids are only a hint, since a repair splits entries and joins them.
    """

    def __init__(self, draft: Force, mended: Force) -> None:
        self.draft, self.mended = draft, mended
        self.differences: list[Difference] = []
        #: For each piece of the mended list that was in the draft, what it was there.
        self.origins: dict[Piece, Piece] = {}
        #: For each of those, which copies of its holders and then of its own row it was.
        self.shares: dict[Piece, tuple[Share, ...]] = {}
        self._gone: list[_Unmatched] = []
        self._come: list[_Unmatched] = []
        self._whole = cache(self._with_contents)
        self._height = cache(self._levels_inside)
        self._match_siblings(draft.top, mended.top, ())
        self._match_across_places()

    def _match_siblings(self, before: Sequence[Piece], after: Sequence[Piece], within: tuple[Share, ...]) -> None:
        holders = within[-1].number if within else 1
        gone = [_Unmatched(piece, piece.entry.count * holders, within=within) for piece in before]
        come = [_Unmatched(piece, piece.entry.count * holders) for piece in after]
        for likeness in (_same_entry, self._whole, _same_options, _same_unit):
            self._match(gone, come, likeness, moved=False)
        self._gone += _left(gone)
        self._come += _left(come)

    def _match_across_places(self) -> None:
        """A holder with no counterpart was removed or is new. What it holds is then matched in its turn."""
        while self._gone or self._come:
            gone, come = self._gone, self._come
            self._gone, self._come = [], []
            for likeness in (_same_entry, self._whole, _with_a_member(_same_options), _with_a_member(_same_unit)):
                self._match(gone, come, likeness, moved=True)
            more_to_match = bool(self._gone or self._come)
            self._gone += _left(gone)
            self._come += _left(come)
            if not more_to_match:
                self._give_up_on_the_outermost()

    def _give_up_on_the_outermost(self) -> None:
        turn = max((self._turn(each.piece) for each in (*self._gone, *self._come)), default=None)
        gone, come = self._gone, self._come
        self._gone = [each for each in gone if self._turn(each.piece) != turn]
        self._come = [each for each in come if self._turn(each.piece) != turn]
        for each in gone:
            if self._turn(each.piece) == turn:
                self.differences.append(
                    Difference(each.piece, None, each.number, lost_holder=each.lost_holder, within=each.within)
                )
                self._gone += _contents(each, each.lost_holder or each.piece)
        for each in come:
            if self._turn(each.piece) == turn:
                self.differences.append(Difference(None, each.piece, each.number))
                self._come += _contents(each, None)

    def _turn(self, piece: Piece) -> tuple[bool, bool, int]:
        """The highest goes first. An unknown unit has no counterpart, and a formation may be hiding another's."""
        return not piece.known, piece.numbered and bool(piece.children), self._height(piece)

    def _match(
        self, gone: list[_Unmatched], come: list[_Unmatched], likeness: Callable[[Piece], Hashable], *, moved: bool
    ) -> None:
        waiting: dict[Hashable, deque[_Unmatched]] = defaultdict(deque)
        for old in _left(gone):
            waiting[likeness(old.piece)].append(old)
        for new in _left(come):
            alike = waiting[likeness(new.piece)]
            while new.number and alike:
                old = alike[0]
                number = min(old.number, new.number)
                old.number -= number
                new.number -= number
                if not old.number:
                    alike.popleft()
                self.origins.setdefault(new.piece, old.piece)
                shares = (*old.within, Share(old.piece, new.piece, number))
                self.shares.setdefault(new.piece, shares)
                difference = Difference(old.piece, new.piece, number, moved, old.lost_holder, old.within)
                if moved or difference.options:
                    self.differences.append(difference)
                if old.piece.children or new.piece.children:
                    self._match_siblings(old.piece.children, new.piece.children, shares)

    def _with_contents(self, piece: Piece) -> Hashable:
        return _same_options(piece), tuple((child.entry.count, self._whole(child)) for child in piece.children)

    def _levels_inside(self, piece: Piece) -> int:
        return max((1 + self._height(child) for child in piece.children), default=0)


def _left(copies: list[_Unmatched]) -> list[_Unmatched]:
    return [each for each in copies if each.number]


def _contents(holder: _Unmatched, lost_holder: Piece | None) -> list[_Unmatched]:
    within = (*holder.within, Share(holder.piece, None, holder.number))
    return [
        _Unmatched(child, child.entry.count * holder.number, lost_holder, within) for child in holder.piece.children
    ]


def _same_entry(piece: Piece) -> Hashable:
    return piece.entry.id


def _same_unit(piece: Piece) -> Hashable:
    return piece.entry.unit, piece.entry.name, piece.entry.notes


def _same_options(piece: Piece) -> Hashable:
    return _same_unit(piece), frozenset(options_of(piece).items())


def _with_a_member(likeness: Callable[[Piece], Hashable]) -> Callable[[Piece], Hashable]:
    """A nameless formation is only its members, so one elsewhere that starts with another is another formation."""

    def stricter(piece: Piece) -> Hashable:
        if piece.numbered and not piece.entry.name:
            return likeness(piece), tuple(map(stricter, piece.children[:1]))
        return likeness(piece)

    return stricter
