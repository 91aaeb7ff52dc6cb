"""Moving players in a round that has been paired."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count

from django.db import transaction

from units.rules.refusal import Refusal

from ..models import Entrant, Event, Pairing
from . import battles, played_lists
from .history import History, RoundResults
from .pairings import check_size, locked_round, opponents_met, second_side_id
from .played_lists import ListAndSide
from .results import PairingResult

#: Ends the token of a seat whose battle the organiser was shown.
_IN_BATTLE = ":battle"


@dataclass(frozen=True)
class Seat:
    """Where a player is in a round."""

    entrant: Entrant
    #: None for a player who is not paired.
    result: PairingResult | None = None

    @property
    def pairing(self) -> Pairing | None:
        return self.result.pairing if self.result else None

    @property
    def side(self) -> str:
        return self.pairing.side_of(self.entrant) if self.pairing else self.entrant.side.name

    @property
    def opponent(self) -> Entrant | None:
        return self.pairing.opponent_of(self.entrant) if self.pairing else None

    @property
    def where(self) -> str:
        return str(self.pairing or "Not paired")

    @property
    def token(self) -> str:
        """What a form calls it. A change of players makes a new pairing, so a stale form is known by its key."""
        if self.pairing is None:
            return f"{self.entrant.pk}:"
        return f"{self.entrant.pk}:{self.pairing.key}{_IN_BATTLE if self.pairing.battle_id else ''}"


def seats_in(history: History, current: RoundResults) -> list[Seat]:
    """One for everyone who is paired in the round, or has a place and is not."""
    seats = {pk: Seat(entrant) for pk, entrant in history.entrants.items() if not entrant.left}
    for result in current.results:
        for entrant in result.pairing.players:
            seats[entrant.pk] = Seat(entrant, result)
    return list(seats.values())


@dataclass
class Change:
    """One change to a round, made under the event's lock."""

    history: History
    current: RoundResults
    #: The tables and byes that it made or altered, as they now are.
    pairings: list[Pairing] = field(default_factory=list)
    #: Those whom it took out of the round.
    unpaired: list[Entrant] = field(default_factory=list)
    #: The numbers of the tables that lost their link to a battle.
    unlinked: list[int] = field(default_factory=list)

    @property
    def rematches(self) -> list[Pairing]:
        """Those of its tables whose players have met in another round."""
        met = opponents_met(each for each in self.history.rounds if each is not self.current)
        return [pairing for pairing in self.pairings if pairing.second_id in met[pairing.first_id]]


def swap(event: Event, round_id: int, one_token: str, other_token: str) -> Change:
    """Each takes the other's place. Either may be a player who is not paired."""
    with _changing(event, round_id) as change:
        one, other = _two_seats(change, one_token, other_token)
        if one.pairing is None and other.pairing is None:
            raise Refusal(f"Neither {one.entrant} nor {other.entrant} is paired. Add a table for them instead.")
        if one.pairing is other.pairing:
            raise Refusal(f"{one.entrant} and {other.entrant} are playing each other. Choose players who are not.")
        if one.opponent is None and other.opponent is None and one.pairing and other.pairing:
            raise Refusal(f"{one.entrant} and {other.entrant} both have a bye. Add a table for them instead.")
        for leaving, arriving in ((one, other), (other, one)):
            if leaving.pairing is None:
                change.unpaired.append(arriving.entrant)
                continue
            players = [arriving.entrant if each == leaving.entrant else each for each in leaving.pairing.players]
            _propose(change, leaving.pairing.table, players)
        _replace(change, [one, other])
    return change


def take_out(event: Event, round_id: int, token: str) -> Change:
    """Their opponent is given a bye."""
    with _changing(event, round_id) as change:
        seat = _free_seat(change, token)
        if seat.pairing is None:
            raise Refusal(f"{seat.entrant} is not paired in this round.")
        change.unpaired.append(seat.entrant)
        if seat.opponent:
            _propose(change, None, [seat.opponent])
        _replace(change, [seat])
    return change


def add_table(event: Event, round_id: int, one_token: str, other_token: str) -> Change:
    """For two players who each have a bye or are not paired."""
    with _changing(event, round_id) as change:
        seats = _two_seats(change, one_token, other_token)
        for seat in seats:
            if seat.opponent:
                raise Refusal(f"{seat.entrant} is playing {seat.opponent} already.")
            if seat.entrant.left:
                raise Refusal(f"{seat.entrant} has dropped out, so cannot be paired.")
        taken = {result.pairing.table for result in change.current.results}
        number = next(number for number in count(1) if number not in taken)
        _propose(change, number, [seat.entrant for seat in seats])
        _replace(change, seats)
    return change


@contextmanager
def _changing(event: Event, round_id: int) -> Iterator[Change]:
    with transaction.atomic():
        yield Change(*locked_round(event, round_id))


def _two_seats(change: Change, one_token: str, other_token: str) -> list[Seat]:
    if one_token == other_token:
        raise Refusal("Choose two different players.")
    return [_free_seat(change, one_token), _free_seat(change, other_token)]


def _free_seat(change: Change, token: str) -> Seat:
    """The seat, if it is as the organiser saw it and its game has no result."""
    if not token:
        raise Refusal("Choose both players.")
    for seat in seats_in(change.history, change.current):
        if seat.token not in (token, token + _IN_BATTLE):
            continue
        if seat.result and seat.result.is_in:
            raise Refusal(f"{seat.where} has a result, so {seat.entrant} cannot be moved.")
        if seat.token != token:
            raise Refusal(
                f"A battle has begun at {seat.where.lower()} since you opened the page, so nobody was moved. "
                f"To move {seat.entrant} all the same, choose them again."
            )
        return seat
    raise Refusal("The tables have changed since you opened the page, so nobody was moved. Check them and try again.")


def _propose(change: Change, table: int | None, players: list[Entrant]) -> None:
    if len(players) == 1 and players[0].left:
        # A bye is a win, and is no use to someone who has gone.
        change.unpaired.append(players[0])
        return
    second_side = second_side_id(change.history.event)
    first, *others = sorted(players, key=lambda entrant: entrant.side_id == second_side)
    second = others[0] if others else None
    change.pairings.append(Pairing(round=change.current.round, table=table, first=first, second=second))


def _replace(change: Change, seats: list[Seat]) -> None:
    """Put the proposed pairings in place of those at these seats.

    They are new rows at new addresses, so a result typed on an old page cannot land on a game of other players.
    """
    old = [seat.pairing for seat in seats if seat.pairing]
    kept = [result.pairing for result in change.current.results if result.pairing not in old]
    check_size(sum(len(pairing.players) for pairing in kept + change.pairings))
    if _keeps_its_lists(change):
        played_lists.keep_as(change.pairings, _brought_to_the_round(change, old))
    change.unlinked = [pairing.table for pairing in old if pairing.battle_id and pairing.table]
    battles.cut_off(old)
    Pairing.objects.filter(pk__in=[pairing.pk for pairing in old]).delete()
    Pairing.objects.bulk_create(change.pairings)


def _keeps_its_lists(change: Change) -> bool:
    """In the round that is being played, a new table follows its players' lists as any other does."""
    return change.current is not change.history.latest or _has_older_lists(change)


def _has_older_lists(change: Change) -> bool:
    return change.current.round.number < change.history.event.lists_for_round


def _brought_to_the_round(change: Change, old: list[Pairing]) -> dict[int, ListAndSide]:
    """Each player keeps the list and side that they had in the round. A list for a later deadline never comes in."""
    brought = {}
    for pairing in change.pairings:
        for entrant in pairing.players:
            if _has_older_lists(change):
                brought[entrant.pk] = ListAndSide(None, entrant.side.name)
            else:
                brought[entrant.pk] = played_lists.brought_now(entrant)
    for pairing in old:
        for entrant in pairing.players:
            brought[entrant.pk] = played_lists.brought_to(pairing, entrant)
    return brought
