"""What a player does in an event. Every change is made under a lock on the event, so places cannot be oversold."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Max
from django.http import Http404

from armybuilder.accounts.models import User
from armybuilder.lists import freezing
from armybuilder.lists.models import FrozenList
from units.rules.names import same_name
from units.rules.refusal import Refusal
from units.rules.report import Report
from units.rules.tree import ArmyList

from ..models import Entrant, Event, Receipt, Side
from .terms import Terms

#: An event with no limit of its own still has this one, which bounds its board and its downloads.
MOST_PLACES = 1_000


class NotLegal(Refusal):
    def __init__(self, report: Report) -> None:
        super().__init__(f"{report.title} is not legal by the event's limits.")
        self.report = report


def locked_event(event_id: int) -> Event:
    if event := Event.objects.select_for_update().filter(pk=event_id).first():
        return event
    raise Http404


@contextmanager
def changing(entrant: Entrant) -> Iterator[Entrant]:
    """The entry as it stands now, which is saved unless the block refuses."""
    with transaction.atomic():
        event = locked_event(entrant.event_id)
        if (fresh := event.entrants.filter(pk=entrant.pk).first()) is None:
            raise Http404
        yield fresh
        fresh.save()


def seat(event: Event, name: str, side_id: int | None, moving: Entrant | None = None) -> Side:
    """The side, if it and the event have a place for this name. The caller holds the event's lock."""
    side = _chosen_side(event, side_id)
    seated = event.entrants.filter(left="")
    if moving:
        seated = seated.exclude(pk=moving.pk)
    names = list(seated.values_list("name", flat=True))
    if name and same_name(name) in map(same_name, names):
        raise Refusal(
            f"{name} has signed up already. If that is you, open your private link or ask the organiser for a new one. "
            "If not, add an initial."
        )
    places = event.places or MOST_PLACES
    if len(names) >= places:
        raise Refusal(f"The event is full: {len(names)} of {places} places are taken.")
    on_side = seated.filter(side=side).count()
    if side.places and on_side >= side.places:
        raise Refusal(f"{side.name} is full: {on_side} of {side.places} places are taken. Choose another side.")
    return side


def _chosen_side(event: Event, side_id: int | None) -> Side:
    sides = list(event.sides.all())
    for side in sides:
        if side.pk == side_id or len(sides) == 1:
            return side
    raise Refusal("Choose one of the event's sides.")


@transaction.atomic
def sign_up(event: Event, user: User, name: str, side_id: int | None) -> Entrant:
    """A user who has an entry already is given that one, so a double tap takes one place."""
    event = locked_event(event.pk)
    if held := event.entrants.filter(holders__user=user).first():
        return held
    if cause := event.closed():
        raise Refusal(f"{cause} Ask the organiser if you still want to play.")
    entrant = event.entrants.create(name=name, side=seat(event, name, side_id))
    entrant.holders.create(user=user)
    return entrant


def hold(entrant: Entrant, secret: str, user: User) -> None:
    """Follow the private link, unless it has been reissued this moment."""
    with changing(entrant) as entrant:
        if entrant.secret != secret:
            raise Http404
        entrant.holders.get_or_create(user=user)


def submit(entrant: Entrant, army: ArmyList, *, by_organiser: bool = False) -> Receipt:
    """Check the list by the event's own terms and freeze it. An organiser is not held to the deadline."""
    with changing(entrant) as entrant:
        if entrant.left:
            raise Refusal(f"This entry is {entrant.left}, so it has no place.")
        if entrant.closed and not by_organiser:
            raise Refusal(f"{entrant.closed} Ask the organiser for more time.")
        terms = Terms(entrant.event, entrant.side)
        report = terms.check(army)
        if not report.legal and not entrant.waiver:
            raise NotLegal(report)
        last = entrant.receipt
        if last and entrant.fielded and last.frozen.file == freezing.file_of(report):
            return last
        entrant.state = Entrant.State.SUBMITTED
        entrant.comment = ""
        cause = f"Submitted by {'an organiser' if by_organiser else 'the player'}"
        return give_receipt(entrant, freezing.freeze(report, terms.revision), cause)


def give_receipt(entrant: Entrant, frozen: FrozenList, cause: str) -> Receipt:
    """The caller holds the event's lock, and saves the entrant."""
    entrant.receipt = receipt = entrant.receipts.create(
        number=(entrant.receipts.aggregate(last=Max("number"))["last"] or 0) + 1,
        frozen=frozen,
        side=entrant.side.name,
        cause=cause,
        waiver="" if frozen.legal else entrant.waiver,
    )
    return receipt


def withdraw(entrant: Entrant) -> None:
    with changing(entrant) as entrant:
        entrant.left = entrant.left or Entrant.Left.WITHDRAWN


def come_back(entrant: Entrant, side_id: int | None, *, by_organiser: bool = False) -> None:
    """Take a place again. On another side, the list must be submitted afresh."""
    with changing(entrant) as entrant:
        if not entrant.left:
            return
        if not by_organiser and entrant.left == Entrant.Left.REMOVED:
            raise Refusal("An organiser removed this entry, and only an organiser can bring it back.")
        if not by_organiser and entrant.closed:
            raise Refusal(f"{entrant.closed} Ask the organiser if you still want to play.")
        side = seat(entrant.event, entrant.name, side_id or entrant.side_id)
        if side != entrant.side:
            entrant.side = side
            entrant.receipt = None
            entrant.state = Entrant.State.MISSING
            entrant.comment = ""
        entrant.left = ""
