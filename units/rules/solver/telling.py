"""A repair in words: one sentence to each difference, with the names and numbers that the builder shows."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from ..force import Force, Piece
from ..report import Line
from ..wording import listed
from . import drops
from .differences import Comparison, Difference, Share, options_of


def told(comparison: Comparison) -> list[str]:
    """In the order of the draft."""
    return _Telling(comparison).sentences()


class _Sentence(NamedTuple):
    verb: str
    subject: Piece
    #: Which copies are meant, if the subject is or stands in a row of several like formations.
    shares: tuple[Share, ...]
    #: What comes before the subject's place.
    preposition: str
    #: What a change does.
    options: tuple[tuple[str, object], ...] = ()
    #: Where a move ends, in the mended list. None for the top.
    holder: Piece | None = None
    ending: str = ""


class _Telling:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison, self.draft = comparison, comparison.draft
        #: By removed holder: what went with it, and what it left on its own feet. Its own sentence tells of both.
        self.lost: dict[Hashable, Counter[str]] = defaultdict(Counter)
        self.kept: dict[Hashable, Counter[str]] = defaultdict(Counter)
        self._first_rows: dict[Hashable, Piece] = {}
        #: By row of like formations, within its holders: the shares that have been told of, in order.
        self._shares_told: dict[Hashable, list[Share]] = defaultdict(list)

    def sentences(self) -> list[str]:
        #: How many copies each is true of.
        numbers: Counter[_Sentence] = Counter()
        for each in self.comparison.differences:
            if each.before:
                for sentence in self._sentences_for(each, each.before):
                    numbers[sentence] += each.number
        return [self._worded(each, numbers[each]) for each in sorted(numbers, key=lambda each: each.subject.path)]

    def _worded(self, sentence: _Sentence, number: int) -> str:
        piece, options = sentence.subject, dict(sentence.options)
        if _is_several_formations(piece):
            words = self._place(piece, sentence.shares)
        else:
            within = sentence.shares[:-1] if piece.numbered else sentence.shares
            words = self._subject(piece, number, options)
            if piece.parent:
                words += f" {sentence.preposition} {self._place(piece.parent, within)}{_apiece(number, within)}"
        if options:
            words += f": {drops.option_words(piece, self.draft.catalogue, options)}"
        if sentence.holder:
            words += f" to {self._destination(piece, sentence.holder)}"
        load = self._load((piece, sentence.shares), number) if sentence.verb == "Remove" else ""
        return f"{sentence.verb} {words}{sentence.ending}{load}."

    def _first_like(self, piece: Piece) -> Piece:
        """Rows that are alike and hold nothing can stand for each other, so one sentence does for them all."""
        if piece.children or piece.numbered:
            return piece
        entry = piece.entry
        row = (piece.parent, entry.unit, entry.name, entry.notes, frozenset(options_of(piece).items()))
        return self._first_rows.setdefault(row, piece)

    def _sentences_for(self, difference: Difference, piece: Piece) -> Iterable[_Sentence]:
        after, lost_holder = difference.after, difference.lost_holder
        subject = self._first_like(piece)
        shares = _worth_telling((*difference.within, Share(piece, after, difference.number)))
        removal = lost_holder and (lost_holder, _worth_telling(difference.within[: len(lost_holder.path)]))
        if after is None:
            if lost_holder is None:
                yield _Sentence("Remove", subject, shares, "from")
            elif not piece.numbered:
                self.lost[removal][self._with_options(piece)] += difference.number
            return
        if options := difference.options:
            yield _Sentence("Change", subject, shares, "in", tuple(options.items()))
        if not difference.moved:
            return
        if after.parent:
            ending = _new_name(piece, after) + _members(difference)
            yield _Sentence("Move", subject, shares, "from", holder=after.parent, ending=ending)
        elif lost_holder:
            self.kept[removal][piece.name] += difference.number
        else:
            yield _Sentence("Move", subject, shares, "out of")

    def _load(self, removal: Hashable, number: int) -> str:
        whose = "its" if number == 1 else "their"
        lost = f", with {whose} {_listed(self.lost[removal])}" if removal in self.lost else ""
        kept = f", but keep {whose} {_listed(self.kept[removal])}" if removal in self.kept else ""
        return lost + kept

    def _subject(self, piece: Piece, number: int, changed: Iterable[str]) -> str:
        """A change of options gives their old values, so its subject goes without them."""
        siblings = self._siblings(piece)
        if piece.numbered:
            name = _told_apart(piece, [each for each in siblings if each.called == piece.called], piece.called)
            return name if number == 1 else f"{number} × {name}"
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

    def _place(self, holder: Piece, shares: tuple[Share, ...]) -> str:
        """Base 2 of Squad 1, the 2nd MICV, or the 3rd of the 6 bases in Bravo. Any `shares` end with its own."""
        outer, siblings = holder.parent, self._siblings(holder)
        name = _told_apart(holder, [each for each in siblings if each.called == holder.called], holder.called)
        if shares and _is_several_formations(holder):
            (which, several), count = self._which_copies(shares), holder.entry.count
            if outer and len(siblings) == 1 and not holder.entry.name:
                return f"{which} of the {count} {holder.name.lower()}s in {self._place(outer, shares[:-1])}"
            name = f"{which} {'copies' if several else 'copy'} of {name}"
        if outer is None or _is_the_whole_force(outer, self.draft):
            return name
        return f"{name} {'of' if outer.numbered else 'in'} {self._place(outer, shares[:-1])}"

    def _which_copies(self, shares: tuple[Share, ...]) -> tuple[str, bool]:
        """In words, and whether they are several. Being alike, they are counted off as they are first told of."""
        within, share = shares[:-1], shares[-1]
        holders, told_of = within[-1].number if within else 1, self._shares_told[within, share.before]
        if share not in told_of:
            told_of.append(share)
        earlier = sum(each.number for each in told_of[: told_of.index(share)])
        if earlier % holders or share.number % holders or earlier + share.number > holders * share.before.entry.count:
            return str(share.number), share.number > 1
        first, last = earlier // holders + 1, (earlier + share.number) // holders
        if first == last:
            return f"the {_ordinal(first)}", False
        if (first, last) == (1, share.before.entry.count):
            return "both" if last == 2 else "all", True
        return f"the {_ordinal(first)} {'and' if last == first + 1 else 'to'} {_ordinal(last)}", True

    def _destination(self, piece: Piece, holder: Piece) -> str:
        """A place that the draft had goes by its name there, since removals may have changed its number."""
        shares = self.comparison.shares.get(holder)
        if shares is None:
            return self._new_place(holder)
        origin = shares[-1].before
        place = self._place(origin, shares)
        is_told_apart = any(_is_several_formations(share.before) for share in shares)
        return f"another {place}" if origin is piece.parent and not is_told_apart else place

    def _new_place(self, holder: Piece) -> str:
        names = []
        inner: Piece | None = holder
        while inner and inner not in self.comparison.origins:
            if inner is holder or not _is_the_whole_force(inner, self.comparison.mended):
                names.append(f"a new {inner.called}")
            inner = inner.parent
        if inner and not _is_the_whole_force(origin := self.comparison.origins[inner], self.draft):
            names.append(self._place(origin, self.comparison.shares[inner]))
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


def _worth_telling(shares: tuple[Share, ...]) -> tuple[Share, ...]:
    """Of a piece's holders and then its own. They matter only in a row of like formations, and its own if it is one."""
    if not any(_is_several_formations(share.before) for share in shares):
        return ()
    return shares if shares[-1].before.numbered else shares[:-1]


def _new_name(before: Piece, after: Piece) -> str:
    """A nameless formation goes by its place, so a move renames it."""
    return f" as {after.called}" if before.numbered and not before.entry.name else ""


def _apiece(number: int, within: tuple[Share, ...]) -> str:
    holders = within[-1].number if within else 1
    return f" ({number // holders} from each)" if holders > 1 and not number % holders else ""


def _is_several_formations(piece: Piece) -> bool:
    return piece.numbered and piece.entry.count > 1


def _is_the_whole_force(piece: Piece, force: Force) -> bool:
    """A list's only platoon need not be named as the place of each squad."""
    return piece.numbered and force.top == [piece] and piece.entry.count == 1


def _told_apart(piece: Piece, rows: Sequence[Piece], name: str) -> str:
    """Rows that would read the same go by their order."""
    return name if len(rows) == 1 else f"the {_ordinal(rows.index(piece) + 1)} {name}"


def _ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def _listed(numbers: Counter[str]) -> str:
    return listed(f"{number} × {name}" for name, number in numbers.items())
