"""The units whose names are most like one that none of them has. The time is the same however many there are."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from .. import limits
from ..catalogue import Item
from . import spelling, typos

_SAYS_NOTHING = frozenset({"a", "an", "and", "of", "the", "or", "with", "in", "on", "my", "some", spelling.MARK})
#: A shorter word is a model or a designation, and not the start of another word.
_SHORTEST_ABBREVIATION = 4
#: These keep the work for one name bounded.
_MOST_WORDS = 8
_MOST_BEGUN = 6
_MOST_WITH_ONE_WORD = 60


class Nearest:
    def __init__(self, items: Sequence[Item], other_names: Callable[[Item], Iterable[str]]) -> None:
        self._items = items
        #: The words of each item's own name, and of all its names.
        self._own = [tuple(spelling.words_of(item.name)) for item in items]
        self._all: list[tuple[str, ...]] = []
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        for place, item in enumerate(items):
            others = (word for name in other_names(item) for word in spelling.words_of(name))
            self._all.append(tuple(dict.fromkeys((*self._own[place], *others))))
            for word in self._all[place]:
                self._places[word].append(place)
        self._in_order = sorted(self._places)
        self._vocabulary = typos.Vocabulary(self._in_order)

    def to(self, name: str) -> list[Item]:
        """Those that share the most with it, if that is at least half of it. Own names come before others."""
        name = name[: limits.NAME]
        words = spelling.words_of(spelling.without_short_plural(name) if name[-2:-1].isdigit() else "")
        words = [word for word in dict.fromkeys(words or spelling.words_of(name)) if word not in _SAYS_NOTHING]
        meanings = [self._meant_by(word) for word in words[:_MOST_WORDS]]
        places = {place for meant in meanings for word in meant for place in self._places[word][:_MOST_WITH_ONE_WORD]}

        def shared(known: tuple[str, ...]) -> list[str]:
            return [word for word, meant in zip(words, meanings, strict=False) if not meant.isdisjoint(known)]

        found = {place: shared(self._all[place]) for place in places}
        scores = {place: len("".join(them)) for place, them in found.items() if _is_enough(them, words)}
        most = max(scores.values(), default=0)
        best = [place for place, score in scores.items() if score == most]
        phrase = f" {' '.join(words)} "

        def rank(place: int) -> tuple[bool, int, int]:
            own = self._own[place]
            return phrase not in f" {' '.join(own)} ", -len(shared(own)), place

        best.sort(key=rank)
        return [self._items[place] for place in best]

    def _meant_by(self, word: str) -> set[str]:
        """The word itself if it is known, else those that it begins or is a letter away from."""
        if word in self._places:
            return {word}
        if len(word) < _SHORTEST_ABBREVIATION or not word.isalpha():
            return set()
        first = bisect_left(self._in_order, word)
        begun = {known for known in self._in_order[first : first + _MOST_BEGUN] if known.startswith(word)}
        return begun or {mended for (mended,) in self._vocabulary.mendings([word])} or self._short_words_in(word)

    def _short_words_in(self, word: str) -> set[str]:
        """The "puma" of "pumma". It is too short to be mended unasked, but may be offered."""
        if len(word) != _SHORTEST_ABBREVIATION + 1:
            return set()
        return {word[:place] + word[place + 1 :] for place in range(1, len(word))} & self._places.keys()


def _is_enough(shared: list[str], words: list[str]) -> bool:
    """A lone letter or digit is in too many names to count by itself."""
    letters = len("".join(shared))
    return letters > 1 and (2 * len(shared) >= len(words) or 2 * letters >= len("".join(words)))
