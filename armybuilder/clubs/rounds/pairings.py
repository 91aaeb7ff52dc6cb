"""Pairing an event's next round, changing its note, and undoing it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from random import Random

from django.db import transaction

from units.rules.refusal import Refusal

from ..events.entries import locked_event
from ..models import Event, Pairing, Round
from . import battles, matching, played_lists
from .history import History, RoundResults
from .matching import Player
from .results import PairingResult
from .standings import standings

FEWEST_PLAYERS = 2
MOST_PLAYERS = 256
#: The table number that gives a player a bye.
BYE = 0
_MOST_TRIES = 3


class AlreadyPaired(Refusal):
    pass


@dataclass(frozen=True)
class Wishes:
    """What an organiser asks of a round. Players are named by their entrants' ids."""

    number: int
    sitting_out: frozenset[int] = frozenset()
    #: The table, or `BYE`, of each player who is paired by hand. The others are matched.
    by_hand: Mapping[int, int] = field(default_factory=dict)
    note: str = ""
    #: Whether the organiser has been warned of games that have no result or are disputed.
    despite_unfinished: bool = False


def pair(event: Event, wishes: Wishes, draw: Random | None = None) -> Round:
    """Call this outside any transaction. Matching may take seconds, so it is done before the lock is taken."""
    players = _playing(History(event), wishes)
    for _ in range(_MOST_TRIES):
        pairings = _proposed(players, wishes, draw or Random())
        with transaction.atomic():
            history = History(locked_event(event.pk))
            players_now = _playing(history, wishes)
            if players_now == players:
                return _save(history, wishes, pairings)
        players = players_now
    raise Refusal("Results or players kept changing while the round was being paired. Try again.")


def check_not_cancelled(event: Event) -> None:
    if event.cancelled:
        raise Refusal("The event is cancelled, so its rounds cannot be changed.")


def check_size(players: int) -> None:
    if players < FEWEST_PLAYERS:
        raise Refusal(f"A round needs at least {FEWEST_PLAYERS} players, and this one would have {players}.")
    if players > MOST_PLAYERS:
        raise Refusal(f"A round takes at most {MOST_PLAYERS} players, and this one would have {players}.")


def second_side_id(event: Event) -> int | None:
    """None unless the event has exactly two sides, which is when they are paired against each other."""
    sides = list(event.sides.values_list("pk", flat=True))
    return sides[1] if len(sides) == 2 else None


def unfinished(history: History) -> list[PairingResult]:
    """The games, of any round, that are disputed or have no result."""
    open_games = (result for result in history.results if not result.pairing.is_bye)
    return [result for result in open_games if not result.counted and not result.was_not_played]


def opponents_met(rounds: Iterable[RoundResults]) -> defaultdict[int, set[int]]:
    """By entrant's id. A game that awaits its result is a meeting, and one settled as not played is none."""
    met = defaultdict(set)
    for each in rounds:
        for result in each.results:
            pairing = result.pairing
            if pairing.second_id and not result.was_not_played:
                met[pairing.first_id].add(pairing.second_id)
                met[pairing.second_id].add(pairing.first_id)
    return met


def _playing(history: History, wishes: Wishes) -> list[Player]:
    """All that pairing goes by, if the round can be paired as wished."""
    _check_is_next(history, wishes)
    playing = {pk for pk, entrant in history.entrants.items() if not entrant.left} - wishes.sitting_out
    check_size(len(playing))
    _check_by_hand(history, wishes, playing)
    second_side = second_side_id(history.event)
    met = opponents_met(history.rounds)
    players = []
    for placing in standings(history):
        entrant = placing.entrant
        if entrant.pk in playing:
            player = Player(
                id=entrant.pk,
                side=int(entrant.side_id == second_side),
                points=placing.points,
                place=placing.place,
                had_bye=placing.byes > 0,
                met=frozenset(met[entrant.pk]),
            )
            players.append(player)
    return players


def _check_is_next(history: History, wishes: Wishes) -> None:
    check_not_cancelled(history.event)
    if wishes.number < history.next_number:
        raise AlreadyPaired(f"Round {wishes.number} was paired already, so it was not paired again.")
    if wishes.number > history.next_number:
        raise Refusal(f"Round {history.next_number} is the next to pair. A round was undone since you opened the page.")
    if unfinished(history) and not wishes.despite_unfinished:
        raise Refusal("A game has been disputed or added since you opened the page. Check it, then pair again.")


def _check_by_hand(history: History, wishes: Wishes, playing: set[int]) -> None:
    names_at = defaultdict(list)
    for pk, table in wishes.by_hand.items():
        entrant = history.entrants.get(pk)
        if entrant is None or entrant.left:
            raise Refusal(f"{entrant or 'A player'} has dropped out, so cannot be paired.")
        if pk not in playing:
            raise Refusal(f"{entrant} is given a table, and is also ticked to sit out. Clear one or the other.")
        names_at[table].append(str(entrant))
    for table, names in sorted(names_at.items()):
        if table != BYE and len(names) != 2:
            raise Refusal(f"Table {table} needs two players, and has {len(names)}: {', '.join(names)}.")


def _proposed(players: list[Player], wishes: Wishes, draw: Random) -> list[Pairing]:
    """Not yet saved. The matched tables take the lowest numbers that were not given by hand."""
    by_hand = defaultdict(list)
    others = []
    for player in players:
        if player.id in wishes.by_hand:
            by_hand[wishes.by_hand[player.id]].append(player)
        else:
            others.append(player)
    matched = matching.match(others, draw)

    byes = by_hand.pop(BYE, [])
    if matched.bye:
        byes.append(matched.bye)
    tables = {number: matching.seated(*two) for number, two in by_hand.items()}
    free_numbers = (number for number in count(1) if number not in by_hand)
    tables.update(zip(free_numbers, matched.tables, strict=False))

    pairings = []
    for number, (first, second) in sorted(tables.items()):
        pairings.append(Pairing(table=number, first_id=first.id, second_id=second.id))
    return pairings + [Pairing(first_id=player.id) for player in byes]


def _save(history: History, wishes: Wishes, pairings: list[Pairing]) -> Round:
    played_lists.keep(result.pairing for result in history.results)
    paired = history.event.rounds.create(number=wishes.number, note=wishes.note)
    for pairing in pairings:
        pairing.round = paired
    Pairing.objects.bulk_create(pairings)
    return paired


def locked_round(event: Event, round_id: int) -> tuple[History, RoundResults]:
    """Take the event's lock, and read it. A round goes by its id, since one that is paired again keeps its number."""
    history = History(locked_event(event.pk))
    check_not_cancelled(history.event)
    for each in history.rounds:
        if each.round.pk == round_id:
            return history, each
    raise Refusal("That round has been undone since you opened the page, so nothing was changed.")


@transaction.atomic
def set_note(event: Event, round_id: int, note: str, seen: str) -> None:
    """`seen` is the note that the organiser's page showed."""
    _, current = locked_round(event, round_id)
    saved = current.round.note
    if saved not in (seen, note):
        now = f"changed the note to “{saved}”" if saved else "removed the note"
        raise Refusal(f"Another organiser has {now}. Save again to replace it with yours.")
    current.round.note = note
    current.round.save(update_fields=["note"])


def why_it_stays(history: History, current: RoundResults) -> str:
    """Why the round cannot be undone, or ""."""
    if current is not history.latest:
        return "a later round has been paired"
    for result in current.results:
        if result.is_in:
            return f"it has a result at table {result.pairing.table}. Players who have none can still be swapped"
    if current.round.number < history.event.lists_for_round:
        return "a new deadline has been opened since it was paired"
    return ""


@transaction.atomic
def undo(event: Event, round_id: int, warned_of: Collection[str] = ()) -> RoundResults:
    """Gives the round as it was. Its battles stay with their players.

    `warned_of` has the keys of the pairings whose battles the organiser's page showed.
    """
    history, current = locked_round(event, round_id)
    if cause := why_it_stays(history, current):
        raise Refusal(f"{current.round} cannot be undone, because {cause}.")
    for result in current.results:
        pairing = result.pairing
        if pairing.battle_id and pairing.key not in warned_of:
            raise Refusal(
                f"A battle has begun at table {pairing.table} since you opened the page, so nothing was undone. "
                "To undo the round all the same, press Undo the round again."
            )
    battles.cut_off(result.pairing for result in current.results)
    current.round.delete()
    return current
