"""A new deadline, with any new limits, for the next round's lists.

The event's own deadline, reveal and limits move on to that round, so submitting, ruling and revealing work as they did
for the first. Earlier rounds keep their lists.
"""

from datetime import datetime

from django.db import transaction

from units.rules.refusal import Refusal

from ..events import scheduling
from ..events.entries import give_receipt, locked_event
from ..models import Event, Side
from . import played_lists
from .history import History


def is_open(history: History) -> bool:
    """Whether the next round has a deadline of its own already, and its lists are still hidden."""
    event = history.event
    return event.lists_for_round == history.next_number and not event.revealed


@transaction.atomic
def open_for(event: Event, number: int, deadline: datetime, reveal_at: datetime | None, sides: list[Side]) -> int:
    """Gives how many lists were returned because they break the new limits."""
    event = locked_event(event.pk)
    history = History(event)
    _check(history, number)
    played_lists.keep(result.pairing for result in history.results)
    earlier_receipts = [entrant.receipt_id for entrant in history.entrants.values() if entrant.receipt_id]
    values = {"deadline": deadline, "reveal_at": reveal_at, "revealed_at": None, "lists_for_round": number}
    event, returned = scheduling.save(event, values, sides)
    # An extension was for the earlier lists. Left standing, it would let a player submit after this round's reveal.
    event.entrants.update(extended_until=None)
    _carry_forward(event, earlier_receipts)
    return returned


def _check(history: History, number: int) -> None:
    if history.event.cancelled:
        raise Refusal("The event is cancelled.")
    if not history.rounds:
        raise Refusal("No round is paired yet. Change the first deadline under Edit the event.")
    if number != history.next_number:
        raise Refusal(
            f"The rounds have changed since you opened this page. The next is now round {history.next_number}, "
            "so check the deadline and open it again."
        )
    if is_open(history):
        raise Refusal(f"Round {number} has a deadline already. Change it under Edit the event.")


def _carry_forward(event: Event, earlier_receipts: list[int]) -> None:
    """Everyone gets a hidden receipt. If an unchanged list stayed on show, that would tell opponents what is coming."""
    cause = f"Carried forward to round {event.lists_for_round}"
    for entrant in event.entrants.filter(receipt__in=earlier_receipts).select_related("side", "receipt__frozen"):
        if earlier := entrant.receipt:
            give_receipt(entrant, earlier.frozen, cause, waived=bool(earlier.waiver))
            entrant.save(update_fields=["receipt"])
