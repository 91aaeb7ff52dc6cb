"""What a player does in an event. Every change is made under a lock on the event, so places cannot be oversold."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Max
from django.http import Http404
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.lists import freezing
from armybuilder.lists.models import FrozenList
from units.rules.catalogue import Catalogue
from units.rules.names import same_name
from units.rules.problems import Problem, beyond
from units.rules.refusal import Refusal
from units.rules.report import Report
from units.rules.tree import ArmyList

from ..models import Entrant, Event, Holder, Receipt, Side
from . import naming, seal
from .terms import Terms

#: An event with no limit of its own still has this one, which bounds its board and its downloads.
MOST_PLACES = 1_000
MOST_FAULTS_NAMED = 5


class NotLegal(Refusal):
    def __init__(self, report: Report) -> None:
        super().__init__(f"{report.army.name or 'The list'} is not legal by the event's limits.")
        self.report = report


def locked_event(event_id: int) -> Event:
    if event := Event.objects.select_for_update().filter(pk=event_id).first():
        seal.remember_what_is_public(event)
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
        fresh.settle()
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
    entrant.players.add(user)
    return entrant


def hold(entrant: Entrant, secret: str, user: User) -> None:
    """Follow the private link, unless it has been reissued this moment."""
    with changing(entrant) as entrant:
        if entrant.secret != secret:
            raise Http404
        entrant.holders.get_or_create(user=user, defaults={"helps": entrant.event.club.is_run_by(user)})


def submit(
    entrant: Entrant,
    army: ArmyList,
    *,
    by_organiser: bool = False,
    holder: Holder | None = None,
    built_with: Catalogue | None = None,
) -> Receipt:
    """Check the list by the event's own terms and freeze it. An organiser is not held to the deadline."""
    with changing(entrant) as entrant:
        if entrant.left:
            raise Refusal(f"This entry is {entrant.left}, so it has no place.")
        if entrant.closed and not by_organiser:
            raise Refusal(f"{entrant.closed} Ask the organiser for more time.")
        terms = Terms(entrant.event, entrant.side)
        report = terms.check(naming.as_chosen(army, entrant), built_with)
        if not report.legal and not _may_hand_in(entrant, report):
            raise NotLegal(report)
        if holder:
            _count_as_player(entrant, holder)
        entrant.refused_at = None
        entrant.refused_because = ""
        last = entrant.receipt
        if last and entrant.fielded and last.frozen.file == freezing.file_of(report):
            return last
        cause = f"Submitted by {'an organiser' if by_organiser else 'the player'}"
        receipt = give_receipt(entrant, freezing.freeze(report, terms.revision), cause)
        entrant.decision = None
        entrant.faults = ""
        entrant.waived = None if report.legal else receipt
        return receipt


def _may_hand_in(entrant: Entrant, report: Report) -> bool:
    """A waiver lets a player hand in any list, but not hand back errors that new limits have returned it for."""
    if entrant.faults and entrant.receipt and not entrant.receipt.frozen.legal:
        return not unwaived(entrant, report)
    return bool(entrant.waiver)


def unwaived(entrant: Entrant, report: Report) -> list[Problem]:
    """The report's errors that are of another kind than those waived, or are larger."""
    if not entrant.waiver or entrant.waived is None:
        return report.errors
    return beyond(report.errors, freezing.priced_today(entrant.waived.frozen).errors)


def _count_as_player(entrant: Entrant, holder: Holder) -> None:
    """Whoever hands in its list is its player on another device, unless they organise or it is an account's."""
    if holder.helps or entrant.event.club.is_run_by(holder.user):
        return
    # Those whom a new link has shut out have been succeeded.
    entrant.players.remove(*entrant.players.exclude(holding__entrant=entrant))
    if not entrant.players.filter(is_guest=False).exists():
        entrant.players.add(holder.user)


def note_refusal(entrant: Entrant, refusal: Refusal) -> None:
    """So that the organiser can tell a player who has tried from one who has not."""
    because = [str(refusal)]
    if isinstance(refusal, NotLegal):
        because += [problem.text for problem in refusal.report.errors[:MOST_FAULTS_NAMED]]
    Entrant.objects.filter(pk=entrant.pk).update(refused_at=timezone.now(), refused_because=" ".join(because))


def give_receipt(entrant: Entrant, frozen: FrozenList, cause: str, *, waived: bool = True) -> Receipt:
    """The caller holds the event's lock, and saves the entrant. Without `waived`, no waiver covers this list."""
    last_number = entrant.receipts.aggregate(last=Max("number"))["last"] or 0
    receipt = entrant.receipts.create(
        number=last_number + 1,
        frozen=frozen,
        side=entrant.side.name,
        cause=cause,
        waiver=entrant.waiver if waived and not frozen.legal else "",
    )
    entrant.receipt = receipt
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
            entrant.waived = None
            entrant.decision = None
            entrant.faults = ""
        entrant.left = ""
