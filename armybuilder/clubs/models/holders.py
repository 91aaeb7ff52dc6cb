"""Who may act for an entrant, and what becomes of an entry when a user is merged or deleted."""

import json
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q

from armybuilder.accounts.models import User
from armybuilder.battles.models import BattleSide
from armybuilder.lists.models import FrozenList, SavedList
from units.models.keys import new_key

from .entries import Entrant, Ruling
from .forces import PublishedForce
from .rounds import Pairing


class Holder(models.Model):
    """A user who has signed up or opened the private link. That alone does not make the entry theirs."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="holders", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holding")
    #: The list that they are building for it.
    saved = models.ForeignKey(SavedList, models.SET_NULL, null=True, blank=True, related_name="+")
    #: They opened the link as an organiser of the club, so nothing that they do with it makes the entry theirs.
    helps = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "event entries"
        constraints = [models.UniqueConstraint(fields=["entrant", "user"], name="a_user_holds_an_entry_once")]

    def __str__(self) -> str:
        return f"Holder {self.pk}"

    @classmethod
    def personal_data(cls, user: User) -> list[dict[str, Any]]:
        held = Entrant.objects.filter(holders__user=user).select_related("event__club", "side")
        return [_described(entrant) for entrant in held]

    @classmethod
    def before_merging_users(cls, guest: User, into: User) -> None:
        for kept in cls.objects.filter(user=into, entrant__holders__user=guest):
            twin = cls.objects.get(user=guest, entrant=kept.entrant_id)
            first, second = sorted((kept, twin), key=lambda holder: holder.pk)
            first.user = into
            first.saved_id = twin.saved_id or kept.saved_id
            first.helps = twin.helps and kept.helps
            second.delete()
            first.save()
        for entrant in Entrant.objects.filter(players=guest).filter(players=into):
            entrant.players.remove(guest)

    @classmethod
    def before_deleting_user(cls, user: User) -> None:
        theirs_or_held = Entrant.objects.filter(Q(players=user) | Q(holders__user=user)).distinct()
        for entrant in theirs_or_held.select_related("event"):
            if user in entrant.owners():
                _forget_player(entrant)


def _described(entrant: Entrant) -> dict[str, Any]:
    receipts = entrant.receipts.select_related("frozen").order_by("number")
    return {
        "club": entrant.event.club.name,
        "event": entrant.event.name,
        "name": entrant.name,
        "side": entrant.side.name,
        "state": entrant.standing,
        "comment": entrant.comment,
        "waiver": entrant.waiver,
        "last_refusal": entrant.refused_because,
        "rulings": [
            {"ruling": str(ruling), "text": ruling.text, "made": ruling.created_at}
            for ruling in entrant.rulings.order_by("pk")
        ],
        "games": [_described_game(pairing, entrant) for pairing in _pairings_of(entrant)],
        "receipts": [
            {"number": receipt.number, "made": receipt.created_at.isoformat(), "list": json.loads(receipt.frozen.file)}
            for receipt in receipts
        ],
    }


def _forget_player(entrant: Entrant) -> None:
    """A revealed list and a game in a round stay, with no name. Any other entry goes, with all that it handed in."""
    handed_in = list(entrant.receipts.values_list("frozen", flat=True))
    PublishedForce.objects.filter(frozen__in=handed_in).update(player="")
    is_public = entrant.event.revealed and entrant.fielded
    was_public = entrant.event.revealed and not entrant.left and entrant.receipts.filter(was_public=True).exists()
    if entrant.was_paired:
        _drop_out(entrant, is_public=is_public)
        _make_nameless(entrant)
    elif is_public or was_public:
        _make_nameless(entrant)
    else:
        entrant.delete()
    FrozenList.unused().filter(pk__in=handed_in).delete()


def _drop_out(entrant: Entrant, *, is_public: bool) -> None:
    """Its results stay, since other players' standings rest on them. A list that is still hidden goes."""
    if is_public:
        entrant.receipts.filter(pk=entrant.receipt_id or 0).update(was_public=True)
    entrant.left = entrant.left or Entrant.Left.WITHDRAWN
    entrant.save()
    entrant.receipts.filter(was_public=False).delete()
    for pairing in _pairings_of(entrant):
        pairing.claims.filter(by=pairing.claimant(entrant)).update(comment="")
        # Its side of the battle has its name, even if another device played it.
        number = pairing.players.index(entrant) + 1
        for side in BattleSide.objects.filter(battle__pairing=pairing, number=number):
            side.give_up()


def _pairings_of(entrant: Entrant) -> models.QuerySet[Pairing]:
    pairings = Pairing.objects.filter(Q(first=entrant) | Q(second=entrant))
    return pairings.select_related("round", "first", "second").order_by("round__number")


def _described_game(pairing: Pairing, entrant: Entrant) -> dict[str, Any]:
    """With what the player said of it. What others said is theirs."""
    claims = pairing.claims.filter(by=pairing.claimant(entrant))
    return {
        "round": pairing.round.number,
        "table": pairing.table,
        "players": [str(player) for player in pairing.players],
        "said": list(claims.values("outcome", "first_score", "second_score", "comment", "created_at")),
    }


def _make_nameless(entrant: Entrant) -> None:
    """What was said to the player in private goes too."""
    entrant.holders.all().delete()
    entrant.players.clear()
    in_use = [entrant.receipt_id or 0, entrant.waived_id or 0]
    entrant.receipts.filter(was_public=False).exclude(pk__in=in_use).delete()
    entrant.rulings.filter(kind=Ruling.Kind.RETURNED).update(text="")
    entrant.refresh_from_db()
    entrant.name = ""
    entrant.secret = new_key()
    entrant.refused_at = None
    entrant.refused_because = ""
    entrant.settle()
    entrant.save()
