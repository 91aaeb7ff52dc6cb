"""The blank sheet of each side's frozen list, kept in memory between marks."""

import threading
from functools import cached_property

from cachetools import LRUCache, cached

from armybuilder.lists import freezing
from units.rules.pieces import NumberedLine
from units.rules.play.marks import Spot
from units.rules.play.sheet import BlankSheet

from .models import BattleSide

#: The cache holds this many entries of lists, at some 10 KB each.
_CACHED_ENTRIES = 6_000
#: A sheet also keeps its catalogue in memory, which counts as this many entries.
_ENTRIES_TO_A_CATALOGUE = 15
#: It keeps its unmarked pieces too, and this many count as an entry.
_PIECES_TO_AN_ENTRY = 30
#: A piece with no number of its own goes by this many of those that it is listed in.
_HOLDERS_NAMED = 2


class FrozenSheet(BlankSheet):
    @property
    def entries(self) -> int:
        return len(self._numbered)

    @property
    def pieces(self) -> int:
        return sum(entry.line.piece.copies for entry in self._numbered.values())

    @cached_property
    def has_tracks_that_last_a_turn(self) -> bool:
        return any(track.lasts_a_turn for tracks in self._tracks.values() for track in tracks)

    def called(self, spot: Spot) -> str:
        """Its piece, as the roster has it: "#3 Ogre Mk III", or "Gauss Rifle (A1 Squad 1, #2 Base 2)"."""
        entry, index = self._numbered[spot.path], spot.copy - 1
        name = _name(entry, index)
        if entry.designation(index) or not entry.holder:
            return name
        return f"{name} ({', '.join(_holders(entry, index)[-_HOLDERS_NAMED:])})"


def _name(entry: NumberedLine, index: int) -> str:
    return f"{entry.designation(index)} {entry.line.name}".strip()


def _holders(entry: NumberedLine, index: int) -> list[str]:
    """The largest first."""
    holders = []
    while entry.holder:
        entry, index = entry.holder, index // entry.line.entry.count
        holders.append(_name(entry, index))
    return holders[::-1]


def _weight(blank: FrozenSheet) -> int:
    return _ENTRIES_TO_A_CATALOGUE + blank.entries + blank.pieces // _PIECES_TO_AN_ENTRY


def _cache_key(side: BattleSide) -> tuple[str, int]:
    """A row's id alone can come to mean another list, once a backup is restored."""
    return side.battle.key, side.frozen_id


@cached(LRUCache(_CACHED_ENTRIES, getsizeof=_weight), key=_cache_key, lock=threading.Lock())
def blank_sheet_of(side: BattleSide) -> FrozenSheet:
    """It is priced by the revision that its list was frozen with, so it never changes."""
    return FrozenSheet(freezing.priced_today(side.frozen))
