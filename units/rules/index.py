"""Finding things in a catalogue of any size, without pricing it all."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar
from weakref import WeakKeyDictionary

from .catalogue import Catalogue, Item
from .evaluation import sample
from .game import Game
from .tree import Entry

T = TypeVar("T")


class Indexing:
    """A game whose catalogues can be large names a subclass `INDEXING` in its `indexing` module."""

    def basis(self, catalogue: Catalogue) -> Hashable:
        """Stands for all that a unit's price and card depend on, besides its own item and the list's settings.

        What was worked out about an item serves every revision with an equal basis. By default no two are equal.
        """
        return object()

    def keywords(self, item: Item, catalogue: Catalogue) -> str:
        """The keywords of the unit's card."""
        return sample(Entry(item.key), catalogue).card.keywords

    def facts(self, item: Item, catalogue: Catalogue) -> str:
        """The words besides its names that a search finds an item by."""
        kind = catalogue.game.kind(item.kind)
        return f"{kind.title} {self.keywords(item, catalogue)}" if kind.fielded else kind.title


class Index:
    """A catalogue's units on offer. It must not point at the catalogue, whose life it shares."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.indexing = _indexing_of(catalogue.game)
        self.basis = self.indexing.basis(catalogue)
        #: The units that may be fielded only as an approved design.
        self.restricted: list[Item] = []
        #: The other units, by the key of their kind.
        self.plain: dict[str, list[Item]] = {kind.key: [] for kind in catalogue.game.kinds if kind.fielded}
        for item in catalogue.on_offer:
            if item.approved:
                self.restricted.append(item)
            else:
                self.plain[item.kind].append(item)

    def of_each(self, items: Iterable[Item], name: str, work: Callable[[Item], T]) -> list[T]:
        """The result of `work` for each item. It is kept with the item under `name`, so it must be small."""
        results = []
        for item in items:
            kept = item.memory.get(name)
            if kept is None or kept[0] != self.basis:
                kept = item.memory[name] = (self.basis, work(item))
            results.append(kept[1])
        return results


_indexes: WeakKeyDictionary[Catalogue, Index] = WeakKeyDictionary()


def index_of(catalogue: Catalogue) -> Index:
    found = _indexes.get(catalogue)
    if found is None:
        found = _indexes.setdefault(catalogue, Index(catalogue))
    return found


def _indexing_of(game: Game) -> Indexing:
    module = game.part("indexing")
    indexing: Indexing = module.INDEXING() if module else Indexing()
    return indexing
