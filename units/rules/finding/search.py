"""Finding and ranking the units that some typed words may mean."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from .. import limits
from . import spelling, typos

#: Letters that are fewer than this are found inside too many words.
_SHORTEST_INSIDE_A_WORD = 4
#: A word that is shorter than this is a model or a designation, and not the start of another word.
_SHORTEST_ABBREVIATION = 3


class Rank(IntEnum):
    """How a unit was found, best first. Down to `OTHER_NAME_BEGUN`, the words stand side by side as they were typed."""

    NAME = 0
    OTHER_NAME = 1
    IN_NAME = 2
    IN_FACTS = 3
    IN_OTHER_NAME = 4
    NAME_BEGUN = 5
    OTHER_NAME_BEGUN = 6
    WORDS_APART = 7
    WORDS_BEGUN = 8
    INSIDE_A_WORD = 9

    @property
    def is_exact(self) -> bool:
        return self <= Rank.OTHER_NAME

    @property
    def is_by_a_name(self) -> bool:
        return self <= Rank.OTHER_NAME_BEGUN and self != Rank.IN_FACTS

    @property
    def is_by_other_name(self) -> bool:
        return self in (Rank.OTHER_NAME, Rank.IN_OTHER_NAME, Rank.OTHER_NAME_BEGUN)


class Label(NamedTuple):
    """All that one unit is found by, in the usual spelling. Each word has a space on both sides."""

    name: str
    #: Each stands between bars.
    other_names: str
    facts: str
    #: The same without spaces, which rules most units out quickly.
    letters_of_names: str
    letters_of_facts: str


def label(name: str, other_names: Iterable[str] = (), facts: str = "") -> Label:
    """`facts` are words for what the unit is, such as its nation and type."""
    own = _spaced(spelling.words_of(name) or spelling.written_words(name))
    others = [spelling.words_of(other) for other in other_names]
    others.append(spelling.from_its_mark(name))
    barred = "|".join(dict.fromkeys(_spaced(words) for words in others if words))
    barred = f"|{barred}|" if barred else ""
    spaced_facts, letters_of_facts = _facts(facts)
    return Label(own, barred, spaced_facts, (own + barred).replace(" ", ""), letters_of_facts)


@lru_cache(maxsize=1024)
def _facts(facts: str) -> tuple[str, str]:
    """Interned, since many units of a large catalogue have the same."""
    words = spelling.words_of(facts)
    return sys.intern(_spaced(words)), sys.intern("".join(words))


def _spaced(words: list[str]) -> str:
    return f" {' '.join(words)} "


def ranked(query: str, labels: Sequence[Label]) -> dict[int, Rank]:
    """The index of each label that the query finds, best first and otherwise in the order given.

    A query with no letters or digits finds them all.
    """
    query = query[: limits.NAME]
    written = spelling.written_words(query)
    if not written:
        return dict.fromkeys(range(len(labels)), Rank.WORDS_BEGUN)
    ranks = _as_typed(query, written, labels)
    ranks = ranks or _best_of(_guesses(written), labels)
    ranks = ranks or _best_of(_mendings(written, labels), labels)
    best_first = sorted(sorted(ranks), key=ranks.__getitem__)
    return {place: ranks[place] for place in best_first}


def other_name_found(query: str, other_names: Iterable[str]) -> str:
    """Which of a unit's other names a query means, or ""."""
    listed = list(other_names)
    found = ranked(query, [label(name) for name in listed])
    return next((listed[place] for place in found), "")


def _as_typed(query: str, written: list[str], labels: Sequence[Label]) -> dict[int, Rank]:
    words = spelling.usual_words(written)
    # A last word that is known for a numeral, a plural or an abbreviation is seldom the start of another.
    is_finished = words[-1:] != written[-1:]
    ranks = _Reading(words, is_finished=is_finished).ranks(labels)
    if is_finished:
        # "Panzers" is also on the way to "Panzerschreck".
        unfinished = _Reading(next(spelling.ways_to_go_on(written)), is_finished=False)
        _add(ranks, unfinished.ranks(labels), worst=Rank.OTHER_NAME_BEGUN)
    singular = spelling.words_of(spelling.without_short_plural(query))
    if singular and singular != words and not any(rank <= Rank.IN_OTHER_NAME for rank in ranks.values()):
        _add(ranks, _Reading(singular, is_finished=True).ranks(labels), worst=Rank.WORDS_APART)
    return ranks


def _add(ranks: dict[int, Rank], more: dict[int, Rank], worst: Rank = Rank.INSIDE_A_WORD) -> None:
    for place, rank in more.items():
        if rank <= worst:
            ranks[place] = min(rank, ranks.get(place, rank))


def _guesses(written: list[str]) -> Iterator["_Reading"]:
    yield _Reading(spelling.usual_words(spelling.with_numerals_parted(written)), is_finished=True)
    yield _Reading(spelling.usual_words(spelling.with_decimals_as_centimetres(written)), is_finished=True)
    for words in spelling.ways_to_go_on(written):
        yield _Reading(words, is_finished=False, may_end_in_part_of_a_number=written[-1].isdigit())


def _mendings(written: list[str], labels: Sequence[Label]) -> Iterator["_Reading"]:
    words = spelling.usual_words(written)
    if not any(map(typos.may_be_misspelt, words)):
        return
    texts = dict.fromkeys(text for each in labels for text in (each.name, each.other_names, each.facts))
    vocabulary = typos.Vocabulary(word for text in texts for word in text.split())
    for mended in vocabulary.mendings(words, half_typed=True):
        yield _Reading(mended, is_finished=False)


def _best_of(readings: Iterable["_Reading"], labels: Sequence[Label]) -> dict[int, Rank]:
    best: dict[int, Rank] = {}
    for reading in readings:
        _add(best, reading.ranks(labels))
    return best


class _Reading:
    """One way to take a query: its words in the usual spelling, and whether the last may yet grow."""

    def __init__(self, words: list[str], *, is_finished: bool, may_end_in_part_of_a_number: bool = False) -> None:
        self._words = words
        phrase = _pattern(words)
        self._exact = re.compile(f" {phrase} ").fullmatch
        self._exact_among_others = re.compile(rf"\| {phrase} \|").search
        self._whole = re.compile(f" {phrase} ").search
        self._begun = self._whole if is_finished else re.compile(f" {phrase}").search
        self._inside = None
        if words and (len(words[0]) >= _SHORTEST_INSIDE_A_WORD or not words[0].isascii()) and words[0].isalpha():
            self._inside = re.compile(f"{phrase} " if is_finished else phrase).search

        terms = _terms(words)
        self._whole_terms = [re.compile(f" {_pattern(term)} ").search for term in terms]
        self._begun_terms = []
        for term in terms:
            is_number = term[-1][0].isdigit()
            if term is terms[-1]:
                may_go_on = not is_finished and (may_end_in_part_of_a_number or not is_number)
            else:
                may_go_on = not is_number and len(term[-1]) >= _SHORTEST_ABBREVIATION
            self._begun_terms.append(re.compile(f" {_pattern(term)}{'' if may_go_on else ' '}").search)

    def ranks(self, labels: Sequence[Label]) -> dict[int, Rank]:
        if not self._words:
            return {}
        ranks = {}
        for place in self._with_the_letters(labels):
            rank = self._rank(labels[place])
            if rank is not None:
                ranks[place] = rank
        if self._is_a_designation() and any(rank < Rank.WORDS_APART for rank in ranks.values()):
            return {place: rank for place, rank in ranks.items() if not self._is_by_chance(rank, labels[place])}
        return ranks

    def _with_the_letters(self, labels: Sequence[Label]) -> Iterable[int]:
        places: Iterable[int] = range(len(labels))
        # The longest word is likely to leave the fewest to look through again.
        for word in sorted(set(self._words), key=len, reverse=True):
            places = [
                place
                for place in places
                if word in labels[place].letters_of_names or word in labels[place].letters_of_facts
            ]
        return places

    def _rank(self, unit: Label) -> Rank | None:
        name, others, facts = unit.name, unit.other_names, unit.facts
        is_in_name = self._whole(name)
        if is_in_name and self._exact(name):
            return Rank.NAME
        if others and self._exact_among_others(others):
            return Rank.OTHER_NAME
        if is_in_name:
            return Rank.IN_NAME
        if self._whole(facts):
            return Rank.IN_FACTS
        if others and self._whole(others):
            return Rank.IN_OTHER_NAME
        if self._begun(name):
            return Rank.NAME_BEGUN
        if others and self._begun(others):
            return Rank.OTHER_NAME_BEGUN
        everything = f"{name}|{others}|{facts}"
        if all(found_in(everything) for found_in in self._begun_terms):
            is_whole = all(found_in(everything) for found_in in self._whole_terms)
            return Rank.WORDS_APART if is_whole else Rank.WORDS_BEGUN
        if self._inside and self._inside(name):
            return Rank.INSIDE_A_WORD
        return None

    def _is_a_designation(self) -> bool:
        is_short = (len(word) < _SHORTEST_ABBREVIATION or word[0].isdigit() for word in self._words)
        return len(self._words) > 1 and any(is_short)

    def _is_by_chance(self, rank: Rank, unit: Label) -> bool:
        """A Panzer IV F2 has the words of "Panzer 2" by chance. A Wespe does not have those of "German 105" so."""
        if rank not in (Rank.WORDS_APART, Rank.WORDS_BEGUN):
            return False
        return not any(f" {word} " in unit.facts for word in self._words)


def _terms(words: list[str]) -> list[list[str]]:
    """What may be found apart. A lone letter stays with the number after it, as in "T-34"."""
    terms: list[list[str]] = []
    for word in words:
        follows_a_letter = bool(terms) and len(terms[-1][-1]) == 1 and terms[-1][-1].isalpha()
        if follows_a_letter and word[0].isdigit():
            terms[-1].append(word)
        else:
            terms.append([word])
    return terms


def _pattern(words: list[str]) -> str:
    """Matches the words however they are spaced, as "kingtiger" does "king tiger", and "t3485" does "t 34 85"."""
    pattern = ""
    previous = ""
    for word in words:
        is_number = word[0].isdigit()
        if previous:
            pattern += " " if is_number and previous[0].isdigit() else " ?"
        is_one_number = is_number and len(word) < len("3485")
        pattern += ("" if is_one_number else " ?").join(map(re.escape, word))
        previous = word
    return pattern
