"""What an organiser is shown of the rounds: on the Rounds page, and on the board."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from armybuilder.web.registry import Panel
from units.rules.names import same_name

from ..events.pages import EventPage
from ..models import Entrant, Pairing, Round
from . import deadlines, pairings, played_lists
from .history import History, RoundResults
from .results import PairingResult, Status
from .swaps import Seat, seats_in

_MOST_GAMES_NAMED = 8


def by_name(entrant: Entrant) -> str:
    return same_name(str(entrant))


def desk_url(round_: Round) -> str:
    """The Rounds page, open on this round."""
    is_earlier = round_.event.rounds.filter(number__gt=round_.number).exists()
    return reverse("clubs:rounds", args=[round_.event.key], query={"round": round_.number} if is_earlier else None)


@dataclass(frozen=True)
class Progress:
    """How far a round has got. A bye is no game."""

    games: int
    #: Those with a result that is not disputed.
    finished: int
    disputed: int

    @classmethod
    def of(cls, current: RoundResults) -> "Progress":
        statuses = [result.status for result in current.results if not result.pairing.is_bye]
        disputed = statuses.count(Status.DISPUTED)
        return cls(len(statuses), len(statuses) - disputed - statuses.count(Status.WAITING), disputed)


@dataclass(frozen=True)
class Row:
    result: PairingResult
    #: What the organiser should know of the table, such as "Rematch".
    marks: list[str]
    #: How far its battle has got, if it has one and no result.
    battle: str


@dataclass(frozen=True)
class Choice:
    """A player who can be chosen in a form that changes the tables."""

    seat: Seat
    battle: str = ""


@dataclass(frozen=True)
class NextRound:
    """The round that is yet to be paired."""

    history: History

    @property
    def number(self) -> int:
        return self.history.next_number

    @cached_property
    def players(self) -> list[Entrant]:
        return sorted((entrant for entrant in self.history.entrants.values() if not entrant.left), key=by_name)

    @property
    def without_a_list(self) -> list[Entrant]:
        if not self.history.takes_lists:
            return []
        return [entrant for entrant in self.players if not entrant.fielded]

    @property
    def can_take_new_lists(self) -> bool:
        return self.number > 1 and self.history.takes_lists and not deadlines.is_open(self.history)

    @cached_property
    def unfinished(self) -> list[PairingResult]:
        """Disputes first."""
        return sorted(pairings.unfinished(self.history), key=lambda result: result.status != Status.DISPUTED)

    @property
    def unfinished_named(self) -> list[PairingResult]:
        return self.unfinished[:_MOST_GAMES_NAMED]

    @property
    def unfinished_not_named(self) -> int:
        return len(self.unfinished[_MOST_GAMES_NAMED:])


@dataclass(frozen=True)
class Desk:
    """One round that has been paired."""

    history: History
    current: RoundResults

    @property
    def progress(self) -> Progress:
        return Progress.of(self.current)

    @cached_property
    def rows(self) -> list[Row]:
        """Disputes first, then by table."""
        earlier = self.history.rounds[: self.current.round.number - 1]
        met = pairings.opponents_met(earlier)
        had_bye = {result.pairing.first_id for each in earlier for result in each.results if result.pairing.is_bye}
        has_two_sides = pairings.second_side_id(self.history.event) is not None
        takes_lists = self.history.takes_lists
        rows = []
        for result in self.current.results:
            pairing = result.pairing
            marks = [f"{entrant} dropped out" for entrant in pairing.players if entrant.left]
            if pairing.second_id in met[pairing.first_id]:
                marks.append("Rematch")
            if has_two_sides and pairing.second and not pairing.has_two_sides:
                marks.append("Same side")
            if pairing.is_bye and pairing.first_id in had_bye:
                marks.append("Had a bye before")
            if takes_lists and result.status == Status.WAITING:
                marks += _lists_lacking(pairing)
            rows.append(Row(result, marks, self.battles.get(pairing.pk, "")))
        return sorted(rows, key=lambda row: row.result.status != Status.DISPUTED)

    @cached_property
    def battles(self) -> dict[int, str]:
        """By pairing's id, how far each battle has got at the tables that have no result."""
        begun = self.current.round.pairings.filter(battle__isnull=False, claims=None)
        return {
            pk: "Battle ended, not confirmed" if ended_at else "Battle under way"
            for pk, ended_at in begun.values_list("pk", "battle__ended_at")
        }

    @property
    def in_battle(self) -> list[Row]:
        return [row for row in self.rows if row.battle]

    @cached_property
    def seats(self) -> list[Seat]:
        return sorted(seats_in(self.history, self.current), key=lambda seat: by_name(seat.entrant))

    @cached_property
    def movable(self) -> list[Choice]:
        """Empty unless one of them is paired."""
        seats = [seat for seat in self.seats if not (seat.result and seat.result.is_in)]
        if not any(seat.pairing for seat in seats):
            return []
        return [Choice(seat, self.battles.get(seat.pairing.pk, "") if seat.pairing else "") for seat in seats]

    @cached_property
    def unpaired(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.pairing is None]

    @cached_property
    def without_opponent(self) -> list[Choice]:
        return [Choice(seat) for seat in self.seats if seat.opponent is None and not seat.entrant.left]

    @property
    def can_be_undone(self) -> bool:
        return not pairings.why_it_stays(self.history, self.current)

    @property
    def other_disputes(self) -> list[PairingResult]:
        """Those of the other rounds, which this one's tables do not show."""
        disputes = [result for result in self.history.results if result.status == Status.DISPUTED]
        return [result for result in disputes if result.pairing.round_id != self.current.round.pk]

    @property
    def lists_are_hidden(self) -> bool:
        """Whether there are lists for this round that its players cannot yet see."""
        event = self.history.event
        if event.revealed or self.current.round.number < event.lists_for_round:
            return False
        return any(seat.entrant.fielded for seat in self.seats)


def _lists_lacking(pairing: Pairing) -> Iterator[str]:
    for entrant in pairing.players:
        if entrant.left or played_lists.has_list(pairing, entrant):
            continue
        was_returned = not pairing.lists_kept and entrant.state == Entrant.State.RETURNED
        yield f"{entrant}'s list was returned" if was_returned else f"{entrant} has no list"


def on_the_board(page: EventPage) -> Iterator[Panel]:
    event = page.viewer.event
    history = History(event)
    if history.latest:
        context = {
            "event": event,
            "round": history.latest.round,
            "progress": Progress.of(history.latest),
            "earlier_disputes": len(Desk(history, history.latest).other_disputes),
        }
        yield Panel("clubs/rounds/desk/_board.html", context)
    elif not event.cancelled and len(NextRound(history).players) >= pairings.FEWEST_PLAYERS:
        yield Panel("clubs/rounds/desk/_begin.html", {"event": event})
