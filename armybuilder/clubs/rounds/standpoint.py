"""A pairing's result as one of its players, or an organiser, sees it and can answer it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.urls import reverse

from units.rules.numbers import figure

from ..events.seal import Viewer
from ..models import Claim, Entrant, Pairing
from . import battles, locking
from .claims import Version
from .result_form import ResultForm
from .results import PairingResult, Status, against_the_scores, in_words


def voices(viewer: Viewer, pairing: Pairing) -> list[str]:
    """Whom the viewer may speak as at this table. The first is what its page opens on."""
    found: list[str] = [Claim.By.ORGANISER] if viewer.organises else []
    return found + [pairing.claimant(entrant) for entrant in pairing.players if entrant.pk in viewer.held]


def url_as(pairing: Pairing, by: str) -> str:
    return reverse("clubs:pairing", args=[pairing.key], query={"as": by})


def speaker(pairing: Pairing, by: str) -> Entrant | None:
    """None for an organiser."""
    return {Claim.By.FIRST: pairing.first, Claim.By.SECOND: pairing.second}.get(Claim.By(by))


def other_victory(pairing: Pairing) -> str:
    """How the event's scenario is won, unless that is by the higher score."""
    scenario = pairing.round.event.scenario
    return scenario.victory if scenario and not scenario.won_on_score else ""


@dataclass(frozen=True)
class Said:
    """A claim, in words."""

    pairing: Pairing
    claim: Claim

    @property
    def player(self) -> Entrant | None:
        return speaker(self.pairing, self.claim.by)

    @property
    def words(self) -> str:
        return in_words(self.pairing, self.claim.outcome, self.claim.scores)

    @property
    def is_a_result(self) -> bool:
        return self.claim.outcome != Claim.Outcome.DISPUTED

    @property
    def caution(self) -> str:
        """What looks like a slip in it, or ""."""
        return "" if other_victory(self.pairing) else against_the_scores(self.claim)


@dataclass(frozen=True)
class Standpoint:
    result: PairingResult
    #: A `Claim.By`.
    by: str

    @property
    def pairing(self) -> Pairing:
        return self.result.pairing

    @property
    def entrant(self) -> Entrant | None:
        return speaker(self.pairing, self.by)

    @property
    def opponent(self) -> Entrant | None:
        return self.pairing.opponent_of(self.entrant) if self.entrant else None

    @property
    def opponents_side(self) -> str:
        return self.pairing.side_of(self.opponent) if self.opponent else ""

    @property
    def url(self) -> str:
        return url_as(self.pairing, self.by)

    @property
    def line_up(self) -> str:
        return locking.line_up(self.pairing)

    @property
    def last_seen(self) -> int:
        claims = [*self.result.by_players, self.result.by_organiser]
        return max((claim.pk for claim in claims if claim), default=0)

    @property
    def may_speak(self) -> bool:
        if self.pairing.is_bye or self.pairing.round.event.cancelled:
            return False
        return self.entrant is None or self.result.status != Status.SETTLED

    @property
    def own(self) -> Claim | None:
        return self.result.last_of(self.by)

    @property
    def players_say(self) -> list[Said]:
        return [Said(self.pairing, claim) for claim in self.result.by_players]

    @property
    def theirs(self) -> Said | None:
        """For a player: the result that their opponent gives."""
        claim = self.result.opposite(self.by) if self.entrant else None
        if claim is None or claim.outcome == Claim.Outcome.DISPUTED:
            return None
        return Said(self.pairing, claim)

    @property
    def to_confirm(self) -> Said | None:
        return self.theirs if self.may_speak and self.result.status != Status.AGREED else None

    @property
    def is_awaited(self) -> bool:
        """Whether the result waits for this player's word."""
        return self.may_speak and (self.own is None or self.result.status == Status.DISPUTED)

    @cached_property
    def battle(self) -> Version | None:
        """How the pairing's battle ended, if it has."""
        scores = battles.final_scores(self.pairing)
        return Version.of_battle(scores) if scores else None

    @property
    def victory(self) -> str:
        return other_victory(self.pairing)

    @property
    def is_past_a_battle(self) -> bool:
        """Whether none was started, and it is too late to offer this player one."""
        has_left = self.entrant is not None and bool(self.entrant.left)
        return self.pairing.battle_id is None and (self.result.is_final or has_left)

    @property
    def battle_words(self) -> str:
        if self.battle is None or self.battle.scores is None:
            return ""
        if not self.victory:
            return in_words(self.pairing, self.battle.outcome, self.battle.scores)
        scored = zip(self.pairing.players, self.battle.scores, strict=True)
        return ", ".join(f"{player} scored {figure(score)}" for player, score in scored)

    @property
    def battle_seen(self) -> str:
        """The button that takes the battle's scores carries this, so that it takes only those that it showed."""
        return " ".join(map(str, self.battle.scores or ())) if self.battle else ""

    @property
    def _standing(self) -> list[Claim]:
        return [self.result.by_organiser] if self.result.by_organiser else self.result.by_players

    @property
    def battle_differs(self) -> bool:
        """Whether there is a result, and nobody's version of it has the battle's scores."""
        if self.battle is None or not self._standing:
            return False
        return all(claim.scores != self.battle.scores for claim in self._standing)

    @property
    def offers_battle(self) -> bool:
        return self.may_speak and self.battle is not None and (not self.result.is_in or self.battle_differs)

    @property
    def battle_was_reopened(self) -> bool:
        is_open = self.pairing.battle is not None and self.battle is None
        return is_open and any(claim.from_battle for claim in self._standing)

    def form(self, data: Any = None) -> ResultForm:
        start, may_dispute = self._to_start_from(), self.theirs is not None
        return ResultForm(data, self.pairing, self.by, start, may_dispute=may_dispute, won_on_score=not self.victory)

    def _to_start_from(self) -> Version | None:
        if self.own:
            return replace(Version.of(self.own), comment=self.own.comment)
        if not self.result.is_in:
            return self.battle
        if self.entrant is None and self.result.counted:
            return Version.of(self.result.counted)
        return None
