"""Mending one wrong letter in a long word: swapped, missing, extra or changed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, product

#: In a shorter word, one letter is the difference between two units.
_SHORTEST_WORD = 5
#: One wrong letter leaves this many as they were at one end of a word, or at the other.
_END = 2
#: These keep the work for one name bounded, whatever a catalogue holds.
_MOST_WITH_ONE_END = 200
_MOST_MENDINGS = 6


def may_be_misspelt(word: str) -> bool:
    return len(word) >= _SHORTEST_WORD - 1 and word.isalpha()


def _ends(word: str) -> tuple[str, str]:
    """The word that was meant has one of these."""
    return word[:_END], word[-_END:]


class Vocabulary:
    """The words of some names."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = dict.fromkeys(word for word in words if word.isalpha())
        self._by_start: defaultdict[str, list[str]] = defaultdict(list)
        self._by_end: defaultdict[str, list[str]] = defaultdict(list)
        for word in self._words:
            if len(word) >= _SHORTEST_WORD:
                start, end = _ends(word)
                self._by_start[start].append(word)
                self._by_end[end].append(word)

    def mendings(self, words: list[str], *, half_typed: bool = False) -> Iterator[list[str]]:
        """The words, with each one that is unknown changed for one that it is a letter away from."""
        choices = [self._meant_by(word, half_typed) or [word] for word in words]
        for mended in islice(product(*choices), _MOST_MENDINGS):
            if list(mended) != words:
                yield list(mended)

    def _meant_by(self, word: str, half_typed: bool) -> list[str]:
        if word in self._words or not may_be_misspelt(word):
            return []
        start, end = _ends(word)
        same_start = self._by_start.get(start, [])[:_MOST_WITH_ONE_END]
        same_end = self._by_end.get(end, [])[:_MOST_WITH_ONE_END]
        meant = [known for known in dict.fromkeys(same_start + same_end) if _is_one_letter_off(word, known)]
        if meant or not half_typed or len(word) <= _SHORTEST_WORD:
            return meant
        return [known for known in same_start if _starts_one_letter_off(word, known)]


def _starts_one_letter_off(typed: str, known: str) -> bool:
    lengths = (len(typed) - 1, len(typed), len(typed) + 1)
    return any(_is_one_letter_off(typed, known[:length]) for length in lengths)


def _is_one_letter_off(typed: str, known: str) -> bool:
    if abs(len(typed) - len(known)) > 1:
        return False
    same = 0
    while same < min(len(typed), len(known)) and typed[same] == known[same]:
        same += 1
    typed, known = typed[same:], known[same:]
    is_changed = typed[1:] == known[1:]
    is_extra_or_missing = typed[1:] == known or typed == known[1:]
    is_swapped = typed[:2] == known[1::-1] and typed[2:] == known[2:]
    return is_changed or is_extra_or_missing or is_swapped
