"""Lists that only some people may read, such as an event's before its reveal.

A side that was copied from one keeps its key, and whoever sealed it is asked again at every request. So a reveal
opens the battle, and someone who loses the right to read the list loses the battle too.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from armybuilder.accounts.models import User
from armybuilder.web.registry import Registry

from .copies import Playable, ReadyForce


@dataclass(frozen=True)
class Asking:
    user: User | None
    keys: frozenset[str]


#: An app that seals lists yields those of the keys that the user may now read. Any other stays shut.
READABLE: Registry[Asking, str] = Registry("events")


def key_of(source: Playable) -> str:
    """Empty for a list that is open to all, or is the asker's own to show."""
    if isinstance(source, ReadyForce) or source.draft or source.public_url:
        return ""
    return source.location.key


def shut_to(user: User | None, keys: Iterable[str]) -> frozenset[str]:
    """Those that the user may not read. With no sealed list among them, this makes no query."""
    sealed = frozenset(filter(None, keys))
    if not sealed:
        return sealed
    return sealed.difference(READABLE.parts(Asking(user, sealed)))
