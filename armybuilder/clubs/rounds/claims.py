"""Giving, confirming, disputing and settling a result. Each adds a claim, and none changes an earlier one."""

from dataclasses import dataclass, replace

from armybuilder.accounts.models import User
from units.rules.refusal import Refusal

from ..models import Claim, Pairing
from . import battles, locking, played_lists
from .results import PairingResult, Scores, by_the_scores, result_of

#: How often one player may speak of one game. Every page of the event's rounds loads every claim.
MOST_CLAIMS = 30


@dataclass(frozen=True)
class Version:
    """How someone says that a game ended."""

    outcome: str
    scores: Scores | None = None
    comment: str = ""
    from_battle: bool = False

    @classmethod
    def of(cls, claim: Claim) -> "Version":
        """Without its comment, which is its author's."""
        return cls(claim.outcome, claim.scores, from_battle=claim.from_battle)

    @classmethod
    def of_battle(cls, scores: Scores) -> "Version":
        return cls(by_the_scores(scores), scores, from_battle=True)

    def agrees_with(self, claim: Claim) -> bool:
        return (self.outcome, self.scores) == (claim.outcome, claim.scores)

    def repeats(self, claim: Claim | None) -> bool:
        return claim is not None and self.agrees_with(claim) and self.comment == claim.comment


def report(pairing: Pairing, by: str, version: Version) -> PairingResult:
    """A player's word, which takes the place of their own last and of nobody else's."""
    with locking.changing(pairing) as pairing:
        claims = list(pairing.claims.all())
        result = result_of(pairing, claims)
        if result.by_organiser:
            raise Refusal("An organiser has settled this result. If it is wrong, speak to the organiser.")
        if version.repeats(result.last_of(by)):
            return result
        theirs = result.opposite(by)
        if version.outcome == Claim.Outcome.DISPUTED and (theirs is None or theirs.outcome == version.outcome):
            raise Refusal("Your opponent has given no result to dispute. Give the scores, or choose who won.")
        if sum(claim.by == by for claim in claims) >= MOST_CLAIMS:
            raise Refusal(f"You have given this result {MOST_CLAIMS} times, which is the most. Speak to the organiser.")
        return result_of(pairing, [*claims, _record(pairing, by, version)])


def settle(pairing: Pairing, organiser: User, version: Version, seen: int) -> PairingResult:
    """`seen` is the id of the last claim that the organiser's page showed, or 0."""
    with locking.changing(pairing) as pairing:
        claims = list(pairing.claims.all())
        result = result_of(pairing, claims)
        if version.repeats(result.by_organiser):
            return result
        unseen = [claim for claim in claims if claim.pk > seen]
        if any(claim.comment or not version.agrees_with(claim) for claim in unseen):
            raise Refusal(
                "Something new was said of this game since you opened the page, so nothing was saved. "
                "Read it below, and save again if yours is right."
            )
        return result_of(pairing, [*claims, _record(pairing, Claim.By.ORGANISER, version, organiser)])


def _record(pairing: Pairing, by: str, version: Version, organiser: User | None = None) -> Claim:
    played_lists.keep([pairing])
    if version.scores and not version.from_battle:
        version = replace(version, from_battle=version.scores == battles.final_scores(pairing))
    first_score, second_score = version.scores or ("", "")
    return pairing.claims.create(
        by=by,
        organiser=organiser,
        outcome=version.outcome,
        first_score=str(first_score),
        second_score=str(second_score),
        from_battle=version.from_battle,
        comment=version.comment,
    )
