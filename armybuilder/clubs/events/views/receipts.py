"""A receipt's page. It evaluates nothing, and shows what was stored."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.accounts import guests
from armybuilder.clubs.pages import show
from armybuilder.lists.pages import ACTIONS, ListPage
from units.rules import registry

from .. import seal, sources


@never_cache
@require_safe
def receipt_page(request: HttpRequest, key: str) -> HttpResponse:
    receipt = sources.readable_receipt(request, key)
    entrant = receipt.entrant
    return show(
        request,
        "events/receipt",
        receipt=receipt,
        frozen=receipt.frozen,
        entrant=entrant,
        event=entrant.event,
        viewer=seal.Viewer(guests.visitor(request), entrant.event),
        public=seal.is_public(receipt),
        actions=ACTIONS.parts(ListPage(sources.SUBMITTED.at(key), registry.game(receipt.frozen.ruleset))),
    )
