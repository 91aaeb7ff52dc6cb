"""A receipt's page. It evaluates nothing, and shows what was stored."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.accounts import guests
from armybuilder.clubs.models import Receipt
from armybuilder.clubs.pages import show
from armybuilder.lists.pages import ACTIONS, ListPage
from armybuilder.web.offline import LIST, kept_offline
from units.rules import registry

from .. import seal, sources


@kept_offline(LIST)
@never_cache
@require_safe
def receipt_page(request: HttpRequest, key: str) -> HttpResponse:
    try:
        receipt = sources.readable_receipt(request, key)
    except Http404:
        return _no_longer_shown(request, key)
    entrant = receipt.entrant
    viewer = seal.Viewer(guests.visitor(request), entrant.event)
    latest = entrant.receipt
    return show(
        request,
        "events/receipt",
        receipt=receipt,
        frozen=receipt.frozen,
        entrant=entrant,
        event=entrant.event,
        viewer=viewer,
        latest=latest if latest and viewer.may_read(latest) else None,
        public=seal.is_public(receipt),
        actions=ACTIONS.parts(ListPage(sources.SUBMITTED.at(key), registry.game(receipt.frozen.ruleset))),
    )


def _no_longer_shown(request: HttpRequest, key: str) -> HttpResponse:
    """An address that was once public may be on paper, so it says what became of the list."""
    receipt = get_object_or_404(Receipt.objects.select_related("entrant__event"), key=key, was_public=True)
    return render(request, "clubs/events/receipt_gone.html", {"event": receipt.entrant.event}, status=410)
