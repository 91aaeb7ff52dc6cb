"""A cache that is bounded by size, for values that share most of their memory with each other."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, Protocol, TypeVar

T = TypeVar("T")


class Shared(Protocol):
    """Something that several values hold. It is hashed by identity."""

    @property
    def size_bytes(self) -> int: ...


class _Kept(NamedTuple, Generic[T]):
    value: T
    own_bytes: int
    shared: Shared


class SharingCache(Generic[T]):
    """Drops what was used least lately. Any thread may use it.

    Ten revisions of a large catalogue take little more room than one. The caches of cachetools weigh each value by
    itself, so they would keep only two of the ten. This one counts a shared part once, while any value holds it.
    """

    def __init__(self, most_bytes: int, on_drop: Callable[[T], None]) -> None:
        self.most_bytes = most_bytes
        self._on_drop = on_drop
        self._kept: OrderedDict[Hashable, _Kept[T]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            kept = self._kept.get(key)
            if kept is None:
                return None
            self._kept.move_to_end(key)
            return kept.value

    def add(self, key: Hashable, value: T, own_bytes: int, shared: Shared) -> T:
        """Gives the value to use, which is another thread's if that was first. The newest is kept, however large."""
        with self._lock:
            kept = self._kept.setdefault(key, _Kept(value, own_bytes, shared))
            while len(self._kept) > 1 and self._size_bytes() > self.most_bytes:
                _, dropped = self._kept.popitem(last=False)
                self._on_drop(dropped.value)
            return kept.value

    def _size_bytes(self) -> int:
        shared_parts = {kept.shared for kept in self._kept.values()}
        own_bytes = sum(kept.own_bytes for kept in self._kept.values())
        return own_bytes + sum(part.size_bytes for part in shared_parts)
