"""What an organiser does to an event and its entries."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from armybuilder.lists import documents, freezing
from units.models.keys import new_key
from units.rules.refusal import Refusal

from ..models import Entrant, Event, Receipt
from .entries import changing, give_receipt, locked_event, seat
from .terms import Terms

_NEW_LIMITS = "The event's limits have changed."


@transaction.atomic
def walk_in(event: Event, name: str, side_id: int | None) -> Entrant:
    event = locked_event(event.pk)
    return event.entrants.create(name=name, side=seat(event, name, side_id))


@transaction.atomic
def amend(entrant: Entrant, name: str, side_id: int | None) -> bool:
    """Rename a player, or move them to another side. False if their list breaks that side's limits."""
    with changing(entrant) as entrant:
        if entrant.left:
            raise Refusal(f"This entry is {entrant.left}. Give its place back first.")
        side = seat(entrant.event, name, side_id or entrant.side_id, moving=entrant)
        moved = side.pk != entrant.side_id
        entrant.name = name
        entrant.side = side
    return check_again(entrant) if moved else True


def approve(entrant: Entrant, seen: str) -> None:
    with changing(entrant) as entrant:
        receipt = _as_seen(entrant, seen)
        if receipt.frozen.revision_id != entrant.event.revision_id:
            raise Refusal(f"The event's catalogue cannot price the list of {entrant}, who must submit another.")
        if not receipt.frozen.legal and not receipt.waiver:
            raise Refusal(f"The list of {entrant} is not legal. Record a waiver first.")
        entrant.state = Entrant.State.APPROVED
        entrant.comment = ""


def send_back(entrant: Entrant, seen: str, comment: str) -> None:
    with changing(entrant) as entrant:
        _as_seen(entrant, seen)
        entrant.state = Entrant.State.RETURNED
        entrant.comment = comment


def waive(entrant: Entrant, reason: str) -> None:
    """Let the entrant field a list that is not legal. With no reason, take that back."""
    with changing(entrant) as entrant:
        entrant.waiver = reason
        receipt = entrant.receipt
        if receipt and not receipt.frozen.legal and receipt.waiver != reason:
            give_receipt(entrant, receipt.frozen, "Waiver recorded" if reason else "Waiver taken back")
            entrant.state = Entrant.State.SUBMITTED if reason else Entrant.State.RETURNED
            entrant.comment = "" if reason else "The waiver was taken back, and the list is not legal."


def extend(entrant: Entrant, until: datetime | None) -> None:
    with changing(entrant) as entrant:
        if until and until <= timezone.now():
            raise Refusal(f"{entrant.event.when(until)} has passed. Choose a later time.")
        if until and until <= entrant.event.deadline and not entrant.event.revealed:
            raise Refusal(
                f"Choose a time after the event's own deadline, {entrant.event.when(entrant.event.deadline)}."
            )
        entrant.extended_until = until


def remove(entrant: Entrant) -> None:
    with changing(entrant) as entrant:
        entrant.left = Entrant.Left.REMOVED


def reissue(entrant: Entrant) -> None:
    """The old link, and every browser that followed it, loses the entry."""
    with changing(entrant) as entrant:
        entrant.secret = new_key()
        entrant.holders.all().delete()


@transaction.atomic
def reveal(event: Event) -> None:
    if not (event := locked_event(event.pk)).revealed:
        Event.objects.filter(pk=event.pk).update(revealed_at=timezone.now())


def check_again(entrant: Entrant) -> bool:
    """After its side's terms have changed: a new receipt under them. False if the list is returned for that.

    A waiver was given for the faults of its day, so it does not cover a list whose faults are now others.
    """
    with changing(entrant) as entrant:
        if entrant.receipt is None:
            return True
        terms = Terms(entrant.event, entrant.side)
        before = entrant.receipt.frozen
        try:
            report = terms.check(documents.read(before.document))
        except Refusal as refusal:
            faults = [str(refusal)]
        else:
            faults = [problem.message for problem in report.errors]
            if faults and faults == freezing.errors_of(before) and entrant.receipt.waiver:
                faults = []
            elif faults:
                entrant.waiver = ""
            give_receipt(entrant, freezing.freeze(report, terms.revision), "Checked again after the limits changed")
        if faults:
            entrant.state = Entrant.State.RETURNED
            entrant.comment = f"{_NEW_LIMITS} {' '.join(faults[:5])}"
        elif entrant.comment.startswith(_NEW_LIMITS):
            entrant.state = Entrant.State.SUBMITTED
            entrant.comment = ""
        return not faults


def _as_seen(entrant: Entrant, seen: str) -> Receipt:
    """A ruling is on the list that the organiser was looking at. `seen` is the number of its receipt."""
    if entrant.receipt is None:
        raise Refusal(f"{entrant} has submitted no list.")
    if str(entrant.receipt.number) != seen:
        raise Refusal(f"{entrant} has a newer receipt than the one you were shown. Look again.")
    return entrant.receipt
