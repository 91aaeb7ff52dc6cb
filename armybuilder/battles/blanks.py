"""The blank sheet of each side's frozen list, kept in memory between marks."""

import threading
from functools import cached_property

from cachetools import LRUCache, cached

from armybuilder.lists import freezing
from units.rules.play.marks import Spot
from units.rules.play.sheet import BlankSheet

from .models import BattleSide

#: The cache holds this many entries of lists, at some 10 KB each.
_CACHED_ENTRIES = 6_000
#: A sheet also keeps its catalogue in memory, which counts as this many entries.
_ENTRIES_TO_A_CATALOGUE = 15


class FrozenSheet(BlankSheet):
    @property
    def entries(self) -> int:
        return len(self._numbered)

    @cached_property
    def has_tracks_that_last_a_turn(self) -> bool:
        return any(track.lasts_a_turn for tracks in self._tracks.values() for track in tracks)

    def called(self, spot: Spot) -> str:
        """Its piece, as the roster has it: "#3 Ogre Mk III"."""
        entry = self._numbered[spot.path]
        return f"{entry.designation(spot.copy - 1)} {entry.line.name}".strip()


def _weight(blank: FrozenSheet) -> int:
    return _ENTRIES_TO_A_CATALOGUE + blank.entries


def _cache_key(side: BattleSide) -> tuple[str, int]:
    """A row's id alone can come to mean another list, once a backup is restored."""
    return side.battle.key, side.frozen_id


@cached(LRUCache(_CACHED_ENTRIES, getsizeof=_weight), key=_cache_key, lock=threading.Lock())
def blank_sheet_of(side: BattleSide) -> FrozenSheet:
    """It is priced by the revision that its list was frozen with, so it never changes."""
    return FrozenSheet(freezing.priced_today(side.frozen))
