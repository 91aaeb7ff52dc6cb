"""One revision of what a game offers, frozen."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from . import standard
from .fields import Field, Values, by_key, defaults

if TYPE_CHECKING:
    from .game import Game

BUILT_IN = "Built-in"
#: How an item differs from a catalogue that lacks it.
ADDED = "added"
_MOST_REMEMBERED = 1000

T = TypeVar("T")


def revision_title(name: str, number: int | None, label: str) -> str:
    """What every page and export calls a revision."""
    return f"{name}, revision {number or label}"


def _kept_in(memory: dict[Hashable, Any], key: Hashable, work: Callable[[], T]) -> T:
    """A memory that is full starts afresh."""
    try:
        found: T = memory[key]
    except KeyError:
        if len(memory) >= _MOST_REMEMBERED:
            memory.clear()
        found = memory[key] = work()
    return found


@dataclass(frozen=True)
class Kind:
    """A sort of catalogue item, and the stats that each one has."""

    key: str
    title: str
    stats: tuple[Field, ...] = ()
    #: False for what prices units but is not itself put in a list, such as a weapon or a table.
    fielded: bool = True
    #: False for what is put in a list but needs no model of its own, such as a formation or ammunition.
    has_model: bool = True


@dataclass(frozen=True)
class Approved:
    """A named set of options that a catalogue approves for a unit."""

    name: str
    options: Values


@dataclass(frozen=True)
class Item:
    key: str
    name: str
    kind: str
    #: Every stat of its kind.
    stats: Values = field(default_factory=dict)
    note: str = ""
    source: str = ""
    #: No longer offered. Lists that have it keep it.
    retired: bool = False
    #: The most that a force may field; 0 bans it.
    cap: int | None = None
    #: If there are any, the unit may be fielded only as one of these.
    approved: tuple[Approved, ...] = ()
    #: The keys of the stats that are newer than the file or revision that it came from. They are at their defaults.
    unstated: tuple[str, ...] = field(default=(), compare=False)
    #: A player designed it. It is marked wherever it shows, in whichever catalogue it comes to be.
    home_made: bool = False

    @property
    def cap_in_words(self) -> str:
        return "no cap" if self.cap is None else f"at most {self.cap}" if self.cap else "banned"

    def is_stored_as(self, other: "Item | None") -> bool:
        """Equal items may still differ in which stats they leave to the built-in item."""
        return other is self or (other == self and other is not None and other.unstated == self.unstated)

    @cached_property
    def text_bytes(self) -> int:
        """How much room its words take in a file."""
        texts = [self.key, self.name, self.note]
        texts += [value for value in self.stats.values() if isinstance(value, str)]
        return len("".join(texts).encode())

    @cached_property
    def memory(self) -> dict[str, Any]:
        """What `index.Index` has worked out about it. Revisions share the items that did not change, and so this."""
        return {}


@dataclass(frozen=True, eq=False)
class Catalogue:
    game: "Game"
    items: Mapping[str, Item]
    name: str = BUILT_IN
    revision: str = ""
    #: How each item differs from the built-in one, by key. A list that uses one is warned.
    changes: Mapping[str, str] = field(default_factory=dict)
    #: Its place in its series, where that is known. `revision` names its content, and is for programs.
    number: int | None = None
    #: As `changes`, for the items that differ only by standard figures that have since been corrected.
    older: Mapping[str, str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return revision_title(self.name, self.number, self.revision)

    @cached_property
    def units(self) -> dict[str, Item]:
        """What a list may hold, retired units included."""
        fielded = {kind.key for kind in self.game.kinds if kind.fielded}
        return {key: item for key, item in self.items.items() if item.kind in fielded}

    @cached_property
    def on_offer(self) -> tuple[Item, ...]:
        return tuple(item for item in self.units.values() if not item.retired)

    @cached_property
    def settings(self) -> dict[str, Field]:
        return by_key(self.game.settings(self))

    @cached_property
    def options(self) -> dict[str, Field]:
        return by_key(self.game.options(self))

    def of_kind(self, kind: str) -> list[Item]:
        return [item for item in self.items.values() if item.kind == kind]

    def offered_of_kind(self, kind: str) -> list[Item]:
        return [item for item in self.of_kind(kind) if not item.retired]

    def options_of(self, item: Item) -> dict[str, Field]:
        # Kept apart from `remembered`, which a pass over a large catalogue would otherwise empty.
        return _kept_in(self._options_by_unit, item.key, lambda: by_key(self.game.options_of(item, self)))

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, which must depend only on this catalogue and the key."""
        return _kept_in(self._memory, key, work)

    def forget(self) -> None:
        """Drop what is remembered. It may point back here, which would keep a large catalogue from being freed."""
        self._memory.clear()

    def options_in_force(self, item: Item, chosen: Values) -> Values:
        """Each option that the unit may take: as chosen, or at its default."""
        return {key: chosen.get(key, each.default) for key, each in self.options_of(item).items()}

    def settings_in_force(self, chosen: Values) -> Values:
        return {**defaults(self.settings), **chosen}

    def settings_in_words(self, chosen: Values) -> list[tuple[str, str]]:
        """Each setting's label, and its value."""
        stated = self.game.stated(self.settings_in_force(chosen))
        return [(each.label, each.show(stated[key])) for key, each in self.settings.items()]

    def overlaid(self, items: Iterable[Item], name: str, revision: str, *, warn: bool = True) -> "Catalogue":
        """This catalogue with `items` laid over it. With `warn`, reports name those that differ."""
        return self.overlaid_by_key({item.key: item for item in items}, name, revision, warn=warn)

    def overlaid_by_key(self, laid: Mapping[str, Item], name: str, revision: str, *, warn: bool) -> "Catalogue":
        """As `overlaid`. Only the items that replace one of ours are looked at, however many are added."""
        items = {**self.items, **laid}
        changes = dict.fromkeys(laid, ADDED) if warn else {}
        older = {}
        for key, ours in self.items.items():
            if key not in laid:
                continue
            item = items[key] = self.game.in_place_of(standard.completed(laid[key], ours), ours)
            if not warn:
                continue
            del changes[key]
            if corrected := standard.older_stats(item, ours, self.game):
                older[key] = standard.corrections_in_words(corrected, item, ours)
            elif not standard.plays_alike(item, ours, self.game):
                changes[key] = self.difference(item)
        return Catalogue(self.game, items, name, revision, changes, older=older)

    def difference(self, item: Item) -> str:
        """In words, how `item` differs from this catalogue's item of the same key.

        Descriptive stats are told only if nothing else differs.
        """
        ours = self.items.get(item.key)
        if ours is None:
            return ADDED
        if ours.kind != item.kind:
            return f"kind {item.kind}, not {ours.kind}"
        only_described = standard.plays_alike(item, ours, self.game)
        found = []
        for stat in self.game.kind(item.kind).stats:
            is_told = stat.key not in item.unstated and (only_described or not stat.descriptive)
            if is_told and item.stats[stat.key] != ours.stats[stat.key]:
                found.append(self._stat_difference(stat, item, ours))
        if item.name != ours.name:
            found.append(f"renamed from {ours.name}")
        if item.retired != ours.retired:
            found.append("retired" if item.retired else "not retired")
        if item.cap != ours.cap:
            found.append(item.cap_in_words)
        if item.approved != ours.approved:
            found.append("other approved designs")
        return "; ".join(found) or "another description"

    def _stat_difference(self, stat: Field, item: Item, ours: Item) -> str:
        given = stat.show(item.stats[stat.key]) or "empty"
        if standard.is_older(stat, item, self.game):
            given += " (an older standard figure)"
        replaced = "" if stat.key in ours.unstated else stat.show(ours.stats[stat.key])
        return f"{stat.label}: {given}, not {replaced}" if replaced else f"{stat.label}: {given}"

    @cached_property
    def _options_by_unit(self) -> dict[Hashable, Any]:
        return {}

    @cached_property
    def _memory(self) -> dict[Hashable, Any]:
        return {}
