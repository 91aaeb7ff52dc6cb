"""All that has been paired and played in an event, in the same few queries however much there is."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from ..models import Claim, Entrant, Event, Pairing, Round
from .results import PairingResult, result_of


@dataclass(frozen=True)
class RoundResults:
    round: Round
    #: By table, with any byes last.
    results: list[PairingResult]


@dataclass(frozen=True)
class History:
    event: Event

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """By id, with those who have left."""
        return {entrant.pk: entrant for entrant in self.event.entrants.select_related("side").order_by("pk")}

    @cached_property
    def rounds(self) -> list[RoundResults]:
        """Oldest first. Each pairing comes with its round and its players."""
        rounds = {each.pk: RoundResults(each, []) for each in self.event.rounds.all()}
        if not rounds:
            return []
        claims = self._claims_by_pairing(list(rounds))
        for pairing in Pairing.objects.filter(round__in=list(rounds)):
            paired_in = rounds[pairing.round_id]
            pairing.round = paired_in.round
            pairing.first = self.entrants[pairing.first_id]
            if pairing.second_id:
                pairing.second = self.entrants[pairing.second_id]
            paired_in.results.append(result_of(pairing, claims[pairing.pk]))
        return list(rounds.values())

    @cached_property
    def has_sides(self) -> bool:
        """Whether a player's side tells them from any other, or did in an earlier round."""
        if len({entrant.side_id for entrant in self.entrants.values()}) > 1:
            return True
        return any(result.pairing.has_two_sides for result in self.results)

    @property
    def latest(self) -> RoundResults | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def takes_lists(self) -> bool:
        """Whether anyone has submitted one. A club night can be run with none."""
        return any(entrant.receipt_id for entrant in self.entrants.values())

    @property
    def next_number(self) -> int:
        return len(self.rounds) + 1

    @property
    def results(self) -> list[PairingResult]:
        return [result for each in self.rounds for result in each.results]

    @staticmethod
    def _claims_by_pairing(round_ids: list[int]) -> dict[int, list[Claim]]:
        claims = defaultdict(list)
        for claim in Claim.objects.filter(pairing__round__in=round_ids):
            claims[claim.pairing_id].append(claim)
        return claims
