"""What an organiser does to an event and its entries."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.lists import documents, freezing
from armybuilder.lists.models import FrozenList
from units.models.keys import new_key
from units.rules.refusal import Refusal

from ..models import Entrant, Event, Receipt, Ruling
from .entries import MOST_FAULTS_NAMED, changing, give_receipt, locked_event, seat, unwaived
from .terms import Terms

_NEW_LIMITS = "The event's limits have changed."
_TIME_FOR_A_LATE_LIST = timedelta(hours=24)
_WAIVER_GONE = "The waiver was taken back, and the list is not legal."


@transaction.atomic
def walk_in(event: Event, name: str, side_id: int | None, *, with_time: bool = False) -> Entrant:
    """`with_time` lets someone who joins after the deadline submit their own list."""
    event = locked_event(event.pk)
    until = timezone.now() + _TIME_FOR_A_LATE_LIST if with_time else None
    return event.entrants.create(name=name, side=seat(event, name, side_id), extended_until=until)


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


def approve(entrant: Entrant, seen: str, *, by: User | None = None, seen_decision: str | None = None) -> None:
    """`seen` is the number of the receipt that the organiser was shown, and `seen_decision` the id of its decision."""
    with changing(entrant) as entrant:
        _check_approvable(entrant, seen)
        _decide(entrant, Ruling(kind=Ruling.Kind.APPROVED, by=by), seen_decision)


@dataclass
class Approvals:
    approved: list[Entrant] = field(default_factory=list)
    #: Those whose list or standing has changed since the organiser was shown it.
    passed_over: list[Entrant] = field(default_factory=list)


@transaction.atomic
def approve_all(event: Event, seen: Mapping[str, str], *, by: User | None = None) -> Approvals:
    """`seen` has the number of each waiting receipt that the organiser was shown, by its entrant's key."""
    entrants = locked_event(event.pk).entrants.select_related("receipt__frozen").order_by("pk")
    outcome = Approvals()
    for entrant in entrants.defer(*FrozenList.bulk_of("receipt__frozen")):
        if entrant.key not in seen or entrant.state == Entrant.State.APPROVED:
            continue
        if _is_waiting(entrant, seen[entrant.key]):
            outcome.approved.append(entrant)
        else:
            outcome.passed_over.append(entrant)
    approvals = [Ruling(entrant=entrant, kind=Ruling.Kind.APPROVED, by=by) for entrant in outcome.approved]
    for ruling in Ruling.objects.bulk_create(approvals):
        ruling.entrant.decision = ruling
        ruling.entrant.settle()
    Entrant.objects.bulk_update(outcome.approved, ["decision", "state"])
    return outcome


def _is_waiting(entrant: Entrant, seen: str) -> bool:
    try:
        _check_approvable(entrant, seen)
    except Refusal:
        return False
    return entrant.state == Entrant.State.SUBMITTED and not entrant.left


def _check_approvable(entrant: Entrant, seen: str) -> None:
    receipt = _as_seen(entrant, seen)
    if receipt.frozen.revision_id != entrant.event.revision_id:
        raise Refusal(f"The event's catalogue cannot price the list of {entrant}, who must submit another.")
    if not receipt.frozen.legal and not receipt.waiver:
        raise Refusal(f"The list of {entrant} is not legal. Record a waiver first.")


def send_back(
    entrant: Entrant, seen: str, comment: str, *, by: User | None = None, seen_decision: str | None = None
) -> None:
    with changing(entrant) as entrant:
        _as_seen(entrant, seen)
        _decide(entrant, Ruling(kind=Ruling.Kind.RETURNED, text=comment, by=by), seen_decision)


def waive(entrant: Entrant, reason: str, *, by: User | None = None) -> None:
    """Let the entrant field a list that is not legal. With no reason, take that back."""
    with changing(entrant) as entrant:
        receipt = entrant.receipt
        changes_the_receipt = receipt is not None and not receipt.frozen.legal and receipt.waiver != reason
        if entrant.waiver == reason and not changes_the_receipt:
            return
        entrant.waiver = reason
        ruling = entrant.rulings.create(kind=Ruling.Kind.WAIVED if reason else Ruling.Kind.UNWAIVED, text=reason, by=by)
        if receipt and changes_the_receipt:
            entrant.waived = give_receipt(entrant, receipt.frozen, str(ruling))
            # No waiver helps a list that the event's catalogue cannot price.
            if receipt.frozen.revision_id == entrant.event.revision_id:
                entrant.faults = "" if reason else _WAIVER_GONE
        if not reason:
            entrant.waived = None


def extend(entrant: Entrant, until: datetime | None) -> None:
    with changing(entrant) as entrant:
        event = entrant.event
        if until and until <= timezone.now():
            raise Refusal(f"{event.when(until)} has passed. Choose a later time.")
        if until and until <= event.due():
            raise Refusal(f"Choose a time after the event's own deadline, {event.when(event.due())}.")
        entrant.extended_until = until


def remove(entrant: Entrant) -> None:
    with changing(entrant) as entrant:
        entrant.left = Entrant.Left.REMOVED


def reissue(entrant: Entrant) -> None:
    """The old link, and every browser that followed it, loses the entry."""
    with changing(entrant) as entrant:
        entrant.secret = new_key()
        entrant.holders.all().delete()
        # An account stays its player until someone else hands in a list. A guest is only a browser.
        entrant.players.remove(*entrant.players.filter(is_guest=True))


@transaction.atomic
def reveal(event: Event) -> None:
    event = locked_event(event.pk)
    if not event.revealed:
        # It may bring the deadline forward, which calendars must take as a change.
        Event.objects.filter(pk=event.pk).update(revealed_at=timezone.now(), edits=event.edits + 1)


def check_again(entrant: Entrant) -> bool:
    """After its side's terms have changed: a new receipt under them. False if the list is returned for that.

    It changes nothing that an organiser decided.
    """
    with changing(entrant) as entrant:
        if entrant.receipt is None:
            return True
        terms = Terms(entrant.event, entrant.side)
        try:
            report = terms.check(documents.read(entrant.receipt.frozen.document))
        except Refusal as refusal:
            faults = [str(refusal)]
        else:
            faults = [problem.text for problem in unwaived(entrant, report)]
            frozen = freezing.freeze(report, terms.revision)
            give_receipt(entrant, frozen, "Checked again after the limits changed", waived=not faults)
        entrant.faults = " ".join([_NEW_LIMITS, *faults[:MOST_FAULTS_NAMED]]) if faults else ""
        return not faults


def _as_seen(entrant: Entrant, seen: str) -> Receipt:
    """A ruling is on the list that the organiser was looking at."""
    if entrant.receipt is None:
        raise Refusal(f"{entrant} has submitted no list.")
    if str(entrant.receipt.number) != seen:
        raise Refusal(f"{entrant} has a newer receipt than the one you were shown. Reload the page, and look again.")
    return entrant.receipt


def _decide(entrant: Entrant, ruling: Ruling, seen_decision: str | None) -> None:
    """It never replaces a decision that the organiser has not seen."""
    standing = entrant.decision
    if standing and (standing.kind, standing.text) == (ruling.kind, ruling.text):
        return
    if standing and seen_decision not in (None, str(standing.pk)):
        who = standing.by or "An organiser"
        raise Refusal(f"{who} has {standing.kind} the list of {entrant} since you opened this page. Look again.")
    ruling.entrant = entrant
    ruling.save()
    entrant.decision = ruling
