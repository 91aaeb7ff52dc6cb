"""Storing a snapshot as what changed since another, and reading it back. `catalogues` is the way in."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from .models import Snapshot
from .rules import itemfile
from .rules.catalogue import Item
from .rules.game import Game

#: A change of up to this many items is one made by hand, and not an import.
_SMALL_CHANGE = 50
#: What an item takes in memory besides its text, with its search words and ratings. Measured on vehicles.
_BYTES_TO_AN_ITEM = 2_200


@dataclass(frozen=True, eq=False)
class Contents:
    """A snapshot in memory. The items that did not change are the very objects that its parent has."""

    digest: str
    base: str | None
    items: dict[str, Item]
    #: Each item's JSON, in the same order, so that naming the next snapshot needs only the changed ones written.
    texts: dict[str, bytes]
    #: The whole snapshot that it stems from, unless it is one.
    stem: "Contents | None"
    #: About how much memory all that was read to make it takes.
    size_bytes: int

    @property
    def whole(self) -> "Contents":
        return self.stem or self

    @property
    def added_bytes(self) -> int:
        return self.size_bytes - self.whole.size_bytes


# Whatever a cached catalogue or a request still holds. These keep nothing alive themselves.
_in_memory: WeakValueDictionary[str, Contents] = WeakValueDictionary()
_being_read: WeakValueDictionary[str, Any] = WeakValueDictionary()
_lock = threading.Lock()


def read(game: Game, digest: str) -> Contents:
    """Only what was stored after its nearest ancestor in memory is read. Threads that want one snapshot share it."""
    with _lock:
        turn = _being_read.setdefault(digest, threading.Lock())
    with turn:
        return _in_memory.get(digest) or _from_database(game, digest)


def store(game: Game, items: Iterable[Item], *, base: str | None, parent: Contents | None = None) -> str:
    """Gives the snapshot's digest. `parent` is a stored snapshot that `items` are likely to be close to."""
    by_key = {item.key: item for item in items}
    removed, changed = _difference(parent.items if parent else {}, by_key)
    texts = dict(parent.texts) if parent else {}
    for key in removed:
        del texts[key]
    written = [itemfile.write_item(item, game) for item in changed]
    for entry in written:
        texts[entry["key"]] = itemfile.canonical(entry)
    digest = itemfile.snapshot_digest(game.key, base, texts.values())
    if Snapshot.objects.filter(digest=digest).exists():
        return digest
    row = Snapshot(digest=digest, base_id=base)
    if parent is None:
        row.entries = written
    elif backlog := _backlog_after(parent, len(removed) + len(changed), len(by_key)):
        row.parent_id = parent.digest
        row.removed = removed
        row.changed = written
        row.backlog = backlog
    else:
        row.entries = [itemfile.write_item(item, game) for item in by_key.values()]
    Snapshot.objects.bulk_create([row], ignore_conflicts=True)
    return digest


def _difference(old: Mapping[str, Item], new: Mapping[str, Item]) -> tuple[list[str], list[Item]]:
    """The keys to take out of `old` and the items to put in, to get `new` in its order. One that moves is in both."""
    new_items = list(new.values())
    removed = []
    changed = []
    in_place = 0
    for key, old_item in old.items():
        if in_place == len(new_items) or new_items[in_place].key != key:
            removed.append(key)
            continue
        item = new_items[in_place]
        if not item.is_stored_as(old_item):
            changed.append(item)
        in_place += 1
    return removed, [*changed, *new_items[in_place:]]


def _backlog_after(parent: Contents, changes: int, items: int) -> int | None:
    """None if the snapshot should be stored whole, so that no history costs much more to read than its catalogue.

    That falls to a large change where it can, so that saving one item stays small.
    """
    backlog = Snapshot.objects.values_list("backlog", flat=True).get(digest=parent.digest) + 1 + changes
    most = items if changes > _SMALL_CHANGE else 2 * items + _SMALL_CHANGE
    return backlog if backlog <= most else None


def _from_database(game: Game, digest: str) -> Contents:
    row = Snapshot.objects.get(digest=digest)
    if row.parent_id is None:
        return _built(game, None, [row])
    if parent := _in_memory.get(row.parent_id):
        return _built(game, parent, [row])
    whole, *steps = row.lineage()
    for place in reversed(range(len(steps) - 1)):
        if ancestor := _in_memory.get(steps[place].digest):
            return _built(game, ancestor, steps[place + 1 :])
    return _built(game, read(game, whole.digest), steps)


def _built(game: Game, start: Contents | None, rows: Sequence[Snapshot]) -> Contents:
    """The last of the rows, each of which follows from the one before. With no `start`, the one row is whole."""
    items = dict(start.items) if start else {}
    texts = dict(start.texts) if start else {}
    size_bytes = start.size_bytes if start else 0
    for row in rows:
        for key in row.removed:
            del items[key]
            del texts[key]
        entries: Any = row.changed if start else row.entries
        for entry in entries:
            item = itemfile.read_item(entry, game)
            items[item.key] = item
            texts[item.key] = itemfile.canonical(entry)
            size_bytes += _BYTES_TO_AN_ITEM + 2 * len(texts[item.key])
    last = rows[-1]
    contents = Contents(last.digest, last.base_id, items, texts, start.whole if start else None, size_bytes)
    _in_memory[last.digest] = contents
    return contents
