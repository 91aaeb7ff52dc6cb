"""Telling which unit a whole name means, for a row of a sheet or a line of a pasted list."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from .. import limits
from ..catalogue import Item
from ..game import Game
from . import spelling, typos


@dataclass(frozen=True)
class Named:
    #: The units that have the name. There may be several, as for "Panzer IV", or none.
    items: tuple[Item, ...] = ()
    #: Whether they have it only once a wrong letter is put right.
    is_misspelt: bool = False


class Register:
    """Some units by their exact names. A look-up takes the same time however many there are."""

    def __init__(
        self, game: Game, items: Iterable[Item], other_names: Callable[[Item], Iterable[str]] | None = None
    ) -> None:
        """The other names are by default the game's."""
        self._other_names = other_names or game.other_names
        self._by_key = {item.key: item for item in items}
        self._by_name: defaultdict[str, list[Item]] = defaultdict(list)
        self._by_other_name: defaultdict[str, list[Item]] = defaultdict(list)
        for item in self._by_key.values():
            self._by_name[spelling.run_together(spelling.words_of(item.name))].append(item)
            others = [*map(spelling.words_of, self._other_names(item)), spelling.from_its_mark(item.name)]
            for other in set(map(spelling.run_together, others)):
                if other:
                    self._by_other_name[other].append(item)

    def named(self, text: str) -> Named:
        """By a unit's own name in any spelling, else by its key, else by another name, else with a letter mended."""
        text = text[: limits.NAME].strip()
        written = spelling.written_words(text)
        words = spelling.usual_words(written)
        if not words:
            return Named()
        keyed = self._by_key.get(text.lower())
        if keyed and spelling.run_together(words) not in self._by_name:
            return Named((keyed,))
        for reading in _readings(text, written, words):
            if items := self._with_name(reading):
                return Named(tuple(items))
        mended = {item.key: item for each in self._vocabulary.mendings(words) for item in self._with_name(each)}
        return Named(tuple(mended.values()), is_misspelt=bool(mended))

    def _with_name(self, words: list[str]) -> list[Item]:
        name = spelling.run_together(words)
        if not name:
            return []
        return self._by_name.get(name) or self._by_other_name.get(name, [])

    @cached_property
    def _vocabulary(self) -> typos.Vocabulary:
        names = (name for item in self._by_key.values() for name in (item.name, *self._other_names(item)))
        return typos.Vocabulary(word for name in names for word in spelling.words_of(name))


def _readings(text: str, written: list[str], words: list[str]) -> Iterator[list[str]]:
    yield words
    yield spelling.words_of(spelling.without_short_plural(text))
    yield spelling.usual_words(spelling.with_numerals_parted(written))
