"""The two lists at a table, their match-up and their battle, as far as a viewer may know them."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from armybuilder.odds import gist

from ..events.seal import Viewer
from ..events.sources import of_receipt
from ..models import Entrant, Pairing, Receipt
from . import battles
from .played_lists import PlayedLists


@dataclass(frozen=True)
class Brought:
    """One player's list."""

    entrant: Entrant
    receipt: Receipt | None
    #: What to say in place of a list that is not shown.
    absence: str


@dataclass(frozen=True)
class MatchUp:
    url: str
    gist: str


@dataclass(frozen=True)
class Meeting:
    viewer: Viewer
    pairing: Pairing
    #: The player whose page it is, if it is one's.
    entrant: Entrant | None = None

    @cached_property
    def brought(self) -> list[Brought]:
        """A player's own comes first."""
        lists = PlayedLists(self.viewer, [self.pairing])
        found = []
        for entrant in sorted(self.pairing.players, key=lambda player: player != self.entrant):
            played = lists.of(self.pairing, entrant)
            absence = self._why_hidden() if played.is_hidden else "No list for this round"
            found.append(Brought(entrant, played.receipt, absence))
        return found

    def _why_hidden(self) -> str:
        event = self.viewer.event
        is_to_come = not event.revealed and not event.cancelled and self.pairing.round.number >= event.lists_for_round
        return "Hidden until the reveal" if is_to_come else "Not revealed"

    @cached_property
    def match_up(self) -> MatchUp | None:
        sources = [of_receipt(each.receipt) for each in self.brought if each.receipt]
        if len(sources) < 2:
            return None
        own, enemy = sources
        whose = "your force" if self.entrant else f"{self.pairing.first}'s force"
        words = gist.of_match_up(own.report.force, enemy.report.force, own.report.game, whose)
        if words is None:
            return None
        return MatchUp(f"{own.location.url_of('match-up')}?{urlencode({'against': enemy.url})}", words)

    @cached_property
    def why_no_battle(self) -> str:
        if self.pairing.battle_id:
            return ""
        return battles.why_not_started(self.pairing, battles.public_lists(self.pairing), self.entrant)
