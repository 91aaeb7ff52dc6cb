"""An event's entries as one viewer may see them, in the same few queries however many there are."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from armybuilder.lists.models import FrozenList
from units.rules.names import same_name

from ..models import Entrant, Receipt, Side
from .seal import Viewer
from .terms import Terms

#: What each badge on the board means.
MEANINGS = {
    "Missing": "No list has been submitted yet.",
    "Submitted": "The list is in, and counts. It is waiting for an organiser to approve or return it.",
    "Returned": "The list is back with its player to be changed, and does not count.",
    "Approved": "An organiser has accepted the list. That holds until it is returned, or its player submits another.",
    "Withdrawn": "The player has given up their place.",
    "Removed": "An organiser has taken the player's place away.",
}


@dataclass(frozen=True)
class Row:
    entrant: Entrant
    #: None if there is none, or the viewer may not read it.
    receipt: Receipt | None

    @property
    def verdict(self) -> str:
        """For organisers, who see it even under the seal."""
        receipt = self.entrant.receipt
        if receipt is None:
            return ""
        return f"{receipt.frozen.verdict}, waived" if receipt.waiver else receipt.frozen.verdict

    @property
    def meaning(self) -> str:
        return MEANINGS[self.entrant.standing]

    @property
    def waiting(self) -> str:
        """Names the receipt that is waiting to be approved, if there is one."""
        entrant = self.entrant
        if entrant.receipt is None or entrant.left or entrant.state != Entrant.State.SUBMITTED:
            return ""
        return f"{entrant.key}:{entrant.receipt.number}"


@dataclass(frozen=True)
class SideLineUp:
    """A side, with those who hold its places."""

    side: Side
    terms: Terms
    rows: list[Row]

    @property
    def full(self) -> bool:
        return self.side.places is not None and len(self.rows) >= self.side.places


@dataclass(frozen=True)
class Board:
    viewer: Viewer
    #: Whether to load the lists themselves, and not only their titles and verdicts.
    whole: bool = False

    @cached_property
    def rows(self) -> list[Row]:
        rows = []
        for entrant in sorted(self._entrants(), key=lambda each: (same_name(each.name), each.pk)):
            readable = None
            if receipt := entrant.receipt:
                # Spares a query for each receipt's entrant.
                receipt.entrant = entrant
                readable = receipt if self.viewer.may_read(receipt) else None
            rows.append(Row(entrant, readable))
        return rows

    @cached_property
    def has_rounds(self) -> bool:
        return self.viewer.event.rounds.exists()

    @property
    def seated(self) -> list[Row]:
        return [row for row in self.rows if not row.entrant.left]

    @property
    def gone(self) -> list[Row]:
        return [row for row in self.rows if row.entrant.left]

    @property
    def readable(self) -> list[Receipt]:
        return [row.receipt for row in self.seated if row.receipt]

    @property
    def held(self) -> list[Entrant]:
        return [row.entrant for row in self.rows if row.entrant.pk in self.viewer.held]

    @cached_property
    def line_ups(self) -> list[SideLineUp]:
        event = self.viewer.event
        line_ups = []
        for side in event.sides.all():
            rows = [row for row in self.seated if row.entrant.side_id == side.pk]
            line_ups.append(SideLineUp(side, Terms(event, side), rows))
        return line_ups

    @property
    def full(self) -> bool:
        places = self.viewer.event.places
        return (places is not None and len(self.seated) >= places) or all(line_up.full for line_up in self.line_ups)

    @cached_property
    def absent(self) -> list[str]:
        """Invitees who have not signed up."""
        known = {same_name(row.entrant.name) for row in self.rows}
        lines = [line.strip() for line in self.viewer.event.invitees.splitlines()]
        invited = {same_name(name): name for name in lines if name}
        return [name for key, name in invited.items() if key not in known]

    @cached_property
    def counts(self) -> dict[str, int]:
        counts = Counter(row.entrant.state for row in self.seated)
        counts[Entrant.State.MISSING] += len(self.absent)
        return {state: counts[state] for state in Entrant.State.values}

    def _entrants(self) -> QuerySet[Entrant]:
        entrants = self.viewer.event.entrants.select_related("side", "receipt__frozen__revision")
        if self.whole:
            return entrants.defer("receipt__frozen__page")
        return entrants.defer(*FrozenList.bulk_of("receipt__frozen"))
