"""The standings: points, then score for less score against, then the mean points of opponents met."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from units.rules.names import same_name
from units.rules.numbers import Exact, simplest

from ..models import Claim, Entrant
from .history import History

WIN = 3
DRAW = 1


@dataclass(eq=False)
class Placing:
    """One player's line in the standings."""

    entrant: Entrant
    #: Players who are level on every tie-break share one.
    place: int = 1
    shares_place: bool = False
    #: Byes among them.
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    score_for: Exact = 0
    score_against: Exact = 0
    #: One for each game that counts, so an opponent who was met twice is here twice.
    opponents: list["Placing"] = field(default_factory=list, repr=False)
    #: Whether they have played on another side than the one that they are on.
    changed_sides: bool = False

    @property
    def points(self) -> int:
        return WIN * self.wins + DRAW * self.draws

    @property
    def score_difference(self) -> Exact:
        return self.score_for - self.score_against

    @property
    def opponents_mean(self) -> Exact:
        if not self.opponents:
            return 0
        total = sum(opponent.points for opponent in self.opponents)
        return simplest(Fraction(total, len(self.opponents)))

    @property
    def merit(self) -> tuple[Exact, Exact, Exact]:
        return self.points, self.score_difference, self.opponents_mean


def standings(history: History) -> list[Placing]:
    """Best first: everyone who has a place in the event, or has left after being paired."""
    placings = {entrant.pk: Placing(entrant) for entrant in history.entrants.values() if not entrant.left}
    for result in history.results:
        players = [placings.setdefault(entrant.pk, Placing(entrant)) for entrant in result.pairing.players]
        for player in players:
            player.changed_sides |= result.pairing.side_of(player.entrant) != player.entrant.side.name
        if result.pairing.is_bye:
            players[0].wins += 1
            players[0].byes += 1
        elif result.counted:
            _count_game(result.counted, *players)
    return _in_order(list(placings.values()))


def _count_game(claim: Claim, first: Placing, second: Placing) -> None:
    first.opponents.append(second)
    second.opponents.append(first)
    if claim.outcome == Claim.Outcome.DRAW:
        first.draws += 1
        second.draws += 1
    else:
        winner, loser = (first, second) if claim.outcome == Claim.Outcome.FIRST_WON else (second, first)
        winner.wins += 1
        loser.losses += 1
    if claim.scores:
        first_score, second_score = claim.scores
        first.score_for += first_score
        first.score_against += second_score
        second.score_for += second_score
        second.score_against += first_score


def _in_order(placings: list[Placing]) -> list[Placing]:
    """Those who share a place are listed by name."""
    placings.sort(key=lambda placing: (same_name(str(placing.entrant)), placing.entrant.pk))
    placings.sort(key=lambda placing: placing.merit, reverse=True)
    next_place = 1
    for _, group in groupby(placings, key=lambda placing: placing.merit):
        level = list(group)
        for placing in level:
            placing.place = next_place
            placing.shares_place = len(level) > 1
        next_place += len(level)
    return placings
