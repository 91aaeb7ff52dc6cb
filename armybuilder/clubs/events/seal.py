"""Who may read which submitted list. Every page, export and preview of one asks here."""

from dataclasses import dataclass
from functools import cached_property

from armybuilder.accounts.models import User

from ..models import Entrant, Event, Holder, Receipt


@dataclass(frozen=True)
class Viewer:
    """One user at one event. It costs the same few queries however many lists it is asked about."""

    user: User | None
    event: Event

    @cached_property
    def organises(self) -> bool:
        return self.event.club.is_run_by(self.user)

    @cached_property
    def blind(self) -> bool:
        """An organiser who has chosen to see only verdicts until the reveal."""
        user = self.user
        return user is not None and not self.event.revealed and self.event.blind.filter(pk=user.pk).exists()

    @cached_property
    def held(self) -> frozenset[int]:
        if self.user is None:
            return frozenset()
        holds = Holder.objects.filter(user=self.user, entrant__event=self.event)
        return frozenset(holds.values_list("entrant", flat=True))

    def sees_all_of(self, entrant: Entrant) -> bool:
        """Its receipts old and new, and what organisers wrote on them."""
        return entrant.pk in self.held or (self.organises and not self.blind)

    def may_read(self, receipt: Receipt) -> bool:
        return is_open_to_all(receipt) or self.sees_all_of(receipt.entrant)


def is_public(receipt: Receipt) -> bool:
    """Whether it is one of the lists that the event's page shows."""
    entrant = receipt.entrant
    event = entrant.event
    return event.revealed and not event.cancelled and entrant.fielded and entrant.receipt_id == receipt.pk


def is_open_to_all(receipt: Receipt) -> bool:
    """A list that was once on the event's page stays at its address, even if it has been replaced or returned.

    It goes when its player leaves, unless it was played in a round.
    """
    entrant = receipt.entrant
    if entrant.event.cancelled or (entrant.left and not receipt.was_played):
        return False
    return receipt.was_public or is_public(receipt)


def remember_what_is_public(event: Event) -> None:
    """Call this before any change to an event or its entries."""
    if event.revealed and not event.cancelled:
        fielded = event.entrants.filter(left="", state__in=(Entrant.State.SUBMITTED, Entrant.State.APPROVED))
        Receipt.objects.filter(pk__in=fielded.values("receipt"), was_public=False).update(was_public=True)
