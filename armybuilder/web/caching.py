"""Caches of drawn pages and written files, bounded by the memory that they take."""

import sys
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

Function = TypeVar("Function", bound=Callable[..., str | bytes])

#: For a key, and its place in the cache.
_BYTES_TO_A_KEY = 1_000


def cached_up_to(*, megabytes: int, key: Callable[..., Hashable] = hashkey) -> Callable[[Function], Function]:
    """Remember what a function gave lately. A key must not hold anything much larger than its result."""
    cache: LRUCache[Any, Any] = LRUCache(megabytes * 2**20, getsizeof=_size_bytes)
    return cast(Callable[[Function], Function], cached(cache, key=key, lock=threading.Lock()))


def _size_bytes(result: str | bytes) -> int:
    return sys.getsizeof(result) + _BYTES_TO_A_KEY
