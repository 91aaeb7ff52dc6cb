"""A repair in words: one sentence to each difference, with the names and numbers that the builder shows."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

from ..force import Force, Piece
from ..report import Line
from . import drops
from .differences import Comparison, Difference, options_of


def told(comparison: Comparison) -> list[str]:
    """In the order of the draft."""
    return _Telling(comparison).sentences()


class _Telling:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison, self.draft = comparison, comparison.draft
        #: By removed holder: what went with it, and what it left on its own feet. Its own sentence tells of both.
        self.lost: dict[Piece, Counter[str]] = defaultdict(Counter)
        self.kept: dict[Piece, Counter[str]] = defaultdict(Counter)
        self._first_rows: dict[Hashable, Piece] = {}

    def sentences(self) -> list[str]:
        #: A sentence's verb, subject and ending, and how many copies it is true of.
        numbers: Counter[tuple[str, Piece, str]] = Counter()
        changed: dict[tuple[Piece, str], Iterable[str]] = {}
        for each in self.comparison.differences:
            if each.before:
                subject = self._first_like(each.before)
                for verb, ending in self._predicates(each, each.before):
                    numbers[verb, subject, ending] += each.number
                    changed[subject, ending] = each.options if verb == "Change" else ()
        sentences = []
        for (verb, piece, ending), number in sorted(numbers.items(), key=lambda sentence: sentence[0][1].path):
            load = self._load(piece, number) if verb == "Remove" else ""
            sentences.append(f"{verb} {self._subject(piece, number, changed[piece, ending])}{ending}{load}.")
        return sentences

    def _first_like(self, piece: Piece) -> Piece:
        """Rows that are alike and hold nothing can stand for each other, so one sentence does for them all."""
        if piece.children or piece.numbered:
            return piece
        entry = piece.entry
        row = (piece.parent, entry.unit, entry.name, entry.notes, frozenset(options_of(piece).items()))
        return self._first_rows.setdefault(row, piece)

    def _predicates(self, difference: Difference, piece: Piece) -> Iterable[tuple[str, str]]:
        after, lost_holder = difference.after, difference.lost_holder
        if after is None:
            if lost_holder is None:
                yield "Remove", self._at("from", piece)
            elif not piece.numbered:
                self.lost[lost_holder][self._with_options(piece)] += difference.number
            return
        if options := difference.options:
            yield "Change", f"{self._at('in', piece)}: {drops.option_words(piece, self.draft.catalogue, options)}"
        if not difference.moved:
            return
        if after.parent:
            yield "Move", f"{self._at('from', piece)} to {self._destination(piece, after.parent)}{_members(difference)}"
        elif lost_holder:
            self.kept[lost_holder][piece.name] += difference.number
        else:
            yield "Move", self._at("out of", piece)

    def _load(self, piece: Piece, number: int) -> str:
        whose = "its" if number == 1 else "their"
        lost = f", with {whose} {_listed(self.lost[piece])}" if piece in self.lost else ""
        kept = f", but keep {whose} {_listed(self.kept[piece])}" if piece in self.kept else ""
        return lost + kept

    def _subject(self, piece: Piece, number: int, changed: Iterable[str]) -> str:
        """A change of options gives their old values, so its subject goes without them."""
        siblings = self._siblings(piece)
        if piece.numbered:
            name = _told_apart(piece, [each for each in siblings if each.called == piece.called], piece.called)
            return name if piece.copies == 1 else f"{number} × {name}"
        namesakes = [each for each in siblings if each.name == piece.name]
        if changed:
            name, was = piece.name, options_of(piece)
            meant = [each for each in namesakes if all(options_of(each).get(key) == was.get(key) for key in changed)]
        else:
            name = self._with_options(piece)
            meant = [each for each in namesakes if self._with_options(each) == name]
        if all(self._first_like(each) is piece for each in meant):
            return f"{number} × {name}"
        if number == piece.copies == 1:
            return _told_apart(piece, namesakes, name)
        return f"{number} × {name} ({_ordinal(namesakes.index(piece) + 1)} row)"

    def _with_options(self, piece: Piece) -> str:
        taken = "" if piece.entry.name else ", ".join(Line(piece, self.draft, (), (), {}).options)
        return f"{piece.name} ({taken})" if taken else piece.name

    def _siblings(self, piece: Piece) -> Sequence[Piece]:
        return piece.parent.children if piece.parent else self.draft.top

    def _at(self, preposition: str, piece: Piece) -> str:
        return f" {preposition} {_place(piece.parent, self.draft)}" if piece.parent else ""

    def _destination(self, piece: Piece, holder: Piece) -> str:
        """A place that the draft had goes by its name there, since removals may have changed its number."""
        origin = self.comparison.origins.get(holder)
        if origin is None:
            return self._new_place(holder)
        place = _place(origin, self.draft)
        return f"another {place}" if origin is piece.parent else place

    def _new_place(self, holder: Piece) -> str:
        names = []
        inner: Piece | None = holder
        while inner and inner not in self.comparison.origins:
            if inner is holder or not _is_the_whole_force(inner, self.comparison.mended):
                names.append(f"a new {inner.called}")
            inner = inner.parent
        if inner and not _is_the_whole_force(origin := self.comparison.origins[inner], self.draft):
            names.append(_place(origin, self.draft))
        return " of ".join(names)


def _members(moved: Difference) -> str:
    """The soldiers of a base that moves whole."""
    before, after = moved.before, moved.after
    assert before is not None
    assert after is not None
    if not before.numbered or not before.children or before.entry.children != after.entry.children:
        return ""
    if any(child.numbered for child in before.children):
        return ""
    members: Counter[str] = Counter()
    for child in before.children:
        members[child.name] += child.entry.count
    return f", {'with its' if moved.number == 1 else 'each with'} {_listed(members)}"


def _place(holder: Piece, force: Force) -> str:
    """Base 2 of Squad 1, or the 2nd MICV."""
    outer = holder.parent
    twins = [each for each in (outer.children if outer else force.top) if each.called == holder.called]
    name = _told_apart(holder, twins, holder.called)
    if outer is None or _is_the_whole_force(outer, force):
        return name
    return f"{name} {'of' if outer.numbered else 'in'} {_place(outer, force)}"


def _is_the_whole_force(piece: Piece, force: Force) -> bool:
    """A list's only platoon need not be named as the place of each squad."""
    return piece.numbered and force.top == [piece]


def _told_apart(piece: Piece, rows: Sequence[Piece], name: str) -> str:
    """Rows that would read the same go by their order."""
    return name if len(rows) == 1 else f"the {_ordinal(rows.index(piece) + 1)} {name}"


def _ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def _listed(numbers: Counter[str]) -> str:
    *first, last = (f"{number} × {name}" for name, number in numbers.items())
    return f"{', '.join(first)} and {last}" if first else last
