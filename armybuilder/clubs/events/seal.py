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
        return is_public(receipt) or self.sees_all_of(receipt.entrant)


def is_public(receipt: Receipt) -> bool:
    entrant = receipt.entrant
    return (
        entrant.event.revealed and not entrant.event.cancelled and entrant.fielded and entrant.receipt_id == receipt.pk
    )
