"""Which of the claims about a game count."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from units.rules.numbers import Exact, figure

from ..models import Claim, Pairing

Scores = tuple[Exact, Exact]


class Status(StrEnum):
    BYE = "bye"
    WAITING = "waiting"
    #: One player has given it. It counts unless the other disputes it.
    REPORTED = "reported"
    AGREED = "agreed"
    #: It counts for nobody until the players agree or an organiser settles it.
    DISPUTED = "disputed"
    SETTLED = "settled"


@dataclass(frozen=True)
class PairingResult:
    """A pairing, with the last word of each player and of the organisers."""

    pairing: Pairing
    by_first: Claim | None = None
    by_second: Claim | None = None
    by_organiser: Claim | None = None

    @property
    def by_players(self) -> list[Claim]:
        return [claim for claim in (self.by_first, self.by_second) if claim]

    @property
    def is_in(self) -> bool:
        """Whether anyone has given a result, agreed or not."""
        return self.status not in (Status.BYE, Status.WAITING)

    @property
    def is_final(self) -> bool:
        """Whether it waits for nobody's word."""
        return self.status in (Status.AGREED, Status.SETTLED)

    @property
    def status(self) -> Status:
        claims = self.by_players
        if self.pairing.is_bye:
            return Status.BYE
        if self.by_organiser:
            return Status.SETTLED
        if not claims:
            return Status.WAITING
        if any(claim.outcome == Claim.Outcome.DISPUTED for claim in claims):
            return Status.DISPUTED
        if len(claims) == 1:
            return Status.REPORTED
        return Status.AGREED if say_the_same(*claims) else Status.DISPUTED

    @property
    def counted(self) -> Claim | None:
        """The claim that the standings go by. A bye has none, and nor has a game that was not played."""
        if self.status in (Status.REPORTED, Status.AGREED):
            return self.by_players[0]
        if self.by_organiser and not self.was_not_played:
            return self.by_organiser
        return None

    @property
    def was_not_played(self) -> bool:
        return self.by_organiser is not None and self.by_organiser.outcome == Claim.Outcome.NOT_PLAYED

    def last_of(self, by: str) -> Claim | None:
        return {Claim.By.FIRST: self.by_first, Claim.By.SECOND: self.by_second}.get(Claim.By(by), self.by_organiser)

    def opposite(self, by: str) -> Claim | None:
        """The last word of this player's opponent."""
        return self.by_second if by == Claim.By.FIRST else self.by_first

    @property
    def words(self) -> str:
        """One short line, fit for anyone to read."""
        if self.status == Status.BYE:
            return "Bye"
        if self.status == Status.DISPUTED:
            return "Disputed"
        claim = self.by_organiser or self.counted
        if claim is None:
            return "No result yet"
        return in_words(self.pairing, claim.outcome, claim.scores)


def by_the_scores(scores: Scores) -> Claim.Outcome:
    """What is proposed. A scenario can be won on fewer points, so a player may say otherwise."""
    first, second = scores
    if first == second:
        return Claim.Outcome.DRAW
    return Claim.Outcome.FIRST_WON if first > second else Claim.Outcome.SECOND_WON


def in_words(pairing: Pairing, outcome: str, scores: Scores | None) -> str:
    """Such as "Ann won, 23 to 12". The winner's score comes first, even if it is the lower."""
    if outcome == Claim.Outcome.NOT_PLAYED:
        return "Not played"
    if outcome == Claim.Outcome.DISPUTED:
        return "That result is wrong"
    if outcome == Claim.Outcome.DRAW:
        verdict = "A draw"
    elif outcome == Claim.Outcome.FIRST_WON:
        verdict = f"{pairing.first} won"
    else:
        verdict = f"{pairing.second} won"
    if scores is None:
        return verdict
    first, second = map(figure, scores)
    if outcome == Claim.Outcome.SECOND_WON:
        return f"{verdict}, {second} to {first}"
    if outcome == Claim.Outcome.DRAW and scores[0] != scores[1]:
        return f"{verdict}: {pairing.first} {first}, {pairing.second} {second}"
    return f"{verdict}, {first} to {second}"


def against_the_scores(claim: Claim) -> str:
    """How the claim's outcome is not the one that its scores give, or ""."""
    if claim.scores is None or claim.outcome == by_the_scores(claim.scores):
        return ""
    if claim.outcome == Claim.Outcome.DRAW:
        return "It is a draw, but the scores differ."
    if by_the_scores(claim.scores) == Claim.Outcome.DRAW:
        return "There is a winner, but the scores are level."
    return "The winner has the lower score."


def say_the_same(one: Claim, other: Claim) -> bool:
    return (one.outcome, one.scores) == (other.outcome, other.scores)


def result_of(pairing: Pairing, claims: Iterable[Claim]) -> PairingResult:
    """The claims come oldest first."""
    last = {claim.by: claim for claim in claims}
    return PairingResult(pairing, last.get(Claim.By.FIRST), last.get(Claim.By.SECOND), last.get(Claim.By.ORGANISER))
