"""The matcher, applied to a catalogue."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..catalogue import Catalogue, Item
from ..index import index_of
from . import search, spelling
from .register import Register
from .search import Label, Rank


@dataclass(frozen=True)
class Identified:
    """What a name means. Only one exact unit is an answer; anything else is a question for the player."""

    #: The units on offer that have it as their name, another name or their key, in any spelling.
    exact: tuple[Item, ...]
    #: Whether those have it only once a wrong letter is put right.
    is_misspelt: bool
    #: If none is exact, what a search for it finds, best first.
    candidates: tuple[Item, ...]


def identify(name: str, catalogue: Catalogue) -> Identified:
    register = catalogue.remembered("register", lambda: Register(catalogue.game, catalogue.on_offer))
    named = register.named(name)
    if named.items or not spelling.written_words(name):
        return Identified(named.items, named.is_misspelt, ())
    return Identified((), False, tuple(found(name, catalogue.on_offer, catalogue)))


def found(query: str, items: Sequence[Item], catalogue: Catalogue) -> list[Item]:
    """Those of a catalogue's items that a query finds, best first."""
    if not query:
        return list(items)
    return [items[place] for place in search.ranked(query, labels_of(items, catalogue))]


def labels_of(items: Sequence[Item], catalogue: Catalogue) -> list[Label]:
    """Each is kept with its item, so a new revision works out only the new ones."""

    def label_of(item: Item) -> Label:
        return search.label(item.name, catalogue.game.other_names(item), _facts(item, catalogue))

    return index_of(catalogue).of_each(items, "label", label_of)


def label_as(name: str, item: Item, catalogue: Catalogue) -> Label:
    """For a design or an entry of a list, which has a name of its own and is also found by its unit's."""
    if name == item.name:
        return labels_of([item], catalogue)[0]
    unit_names = " ".join((item.name, *catalogue.game.other_names(item)))
    return search.label(name, facts=f"{unit_names} {_facts(item, catalogue)}")


def also_called(query: str, item: Item, rank: Rank, catalogue: Catalogue) -> str:
    """The other name that a unit was found by, or ""."""
    if not rank.is_by_other_name:
        return ""
    other_name = search.other_name_found(query, catalogue.game.other_names(item))
    return "" if _says_nothing_new(other_name, item.name) else other_name


def _says_nothing_new(other_name: str, name: str) -> bool:
    """As "Pz IV" does of the Panzer IV H."""
    return set(spelling.words_of(other_name)) <= set(spelling.words_of(name))


def _facts(item: Item, catalogue: Catalogue) -> str:
    return index_of(catalogue).indexing.facts(item, catalogue)
