"""How a battle's menu and result page lead back to its pairing."""

from collections.abc import Iterator

from django.urls import reverse

from armybuilder.accounts import guests
from armybuilder.battles.access import Seat
from armybuilder.battles.pages import ResultPage
from armybuilder.web.registry import Link, Panel

from ..events.seal import Viewer
from ..models import Claim, Pairing
from . import locking
from .results import result_of
from .standpoint import Standpoint, url_as, voices

_VOICES = {1: Claim.By.FIRST, 2: Claim.By.SECOND}


def back_to_the_pairing(seat: Seat) -> Iterator[Link]:
    if pairing := Pairing.objects.select_related("round").filter(battle=seat.battle).first():
        yield Link(f"{pairing.round} pairing", _url(pairing, seat))


def offer_the_scores(page: ResultPage) -> Iterator[Panel]:
    seat = page.seat
    key = Pairing.objects.filter(battle=seat.battle).values_list("key", flat=True).first()
    if key is None or (pairing := locking.found(key)) is None:
        return
    event = pairing.round.event
    context: dict[str, object] = {"pairing": pairing, "event": event, "url": _url(pairing, seat)}
    if seat.side and _VOICES[seat.side] in voices(Viewer(guests.visitor(page.request), event), pairing):
        context["standpoint"] = Standpoint(result_of(pairing, pairing.claims.all()), _VOICES[seat.side])
    yield Panel("clubs/rounds/pairing/_in_battle.html", context)


def _url(pairing: Pairing, seat: Seat) -> str:
    if seat.side is None:
        return reverse("clubs:pairing", args=[pairing.key])
    return url_as(pairing, _VOICES[seat.side])
