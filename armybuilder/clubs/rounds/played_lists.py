"""Which list each player brings to a pairing, and who may read it.

A pairing follows its players' lists until it keeps them: when its battle starts, a result is given, the next round is
paired or a new deadline is opened. After that, no later list takes their place, and no change of side shows there.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from armybuilder.lists.models import FrozenList

from ..events.seal import Viewer
from ..models import Entrant, Pairing, Receipt


@dataclass(frozen=True)
class PlayedList:
    """One player's list at one pairing, as a viewer may know it."""

    #: None if there is none, or the viewer may not read it.
    receipt: Receipt | None = None
    is_hidden: bool = False


class PlayedLists:
    """The lists at some pairings, in one query. Each pairing must come with its players, as a `History` gives it."""

    def __init__(self, viewer: Viewer, pairings: Iterable[Pairing]) -> None:
        self._viewer = viewer
        wanted = [_receipt_id(pairing, entrant) for pairing in pairings for entrant in pairing.players]
        receipts = Receipt.objects.select_related("frozen").defer(*FrozenList.bulk_of("frozen"))
        self._receipts = {receipt.pk: receipt for receipt in receipts.filter(pk__in=filter(None, wanted))}

    def of(self, pairing: Pairing, entrant: Entrant) -> PlayedList:
        receipt = self._receipts.get(_receipt_id(pairing, entrant) or 0)
        if receipt is None:
            return PlayedList()
        # Spares a query for the receipt's entrant.
        receipt.entrant = entrant
        if self._viewer.may_read(receipt):
            return PlayedList(receipt)
        return PlayedList(is_hidden=True)


class ListAndSide(NamedTuple):
    """What a player brings to a pairing."""

    receipt_id: int | None
    side: str


def brought_now(entrant: Entrant) -> ListAndSide:
    return ListAndSide(_standing_receipt_id(entrant), entrant.side.name)


def brought_to(pairing: Pairing, entrant: Entrant) -> ListAndSide:
    return ListAndSide(_receipt_id(pairing, entrant), pairing.side_of(entrant))


def has_list(pairing: Pairing, entrant: Entrant) -> bool:
    return _receipt_id(pairing, entrant) is not None


def _receipt_id(pairing: Pairing, entrant: Entrant) -> int | None:
    if not pairing.lists_kept:
        return _standing_receipt_id(entrant)
    return pairing.first_receipt_id if entrant.pk == pairing.first_id else pairing.second_receipt_id


def _standing_receipt_id(entrant: Entrant) -> int | None:
    return entrant.receipt_id if entrant.fielded else None


def keep(pairings: Iterable[Pairing]) -> None:
    """Have each keep its players' lists and sides, unless it has already. The caller holds the event's lock."""
    following = [pairing for pairing in pairings if not pairing.lists_kept]
    keep_as(following, {entrant.pk: brought_now(entrant) for pairing in following for entrant in pairing.players})
    Pairing.objects.bulk_update(
        following, ["first_receipt", "second_receipt", "first_side", "second_side", "lists_kept"]
    )


def keep_as(pairings: Iterable[Pairing], brought: Mapping[int, ListAndSide]) -> None:
    """Give each what its players `brought`, by entrant's id. The caller saves the pairings."""
    played: list[int] = []
    for pairing in pairings:
        pairing.first_receipt_id, pairing.first_side = brought[pairing.first_id]
        if pairing.second_id:
            pairing.second_receipt_id, pairing.second_side = brought[pairing.second_id]
        pairing.lists_kept = True
        played += filter(None, (pairing.first_receipt_id, pairing.second_receipt_id))
    Receipt.objects.filter(pk__in=played).update(was_played=True)
