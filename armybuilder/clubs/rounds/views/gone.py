"""The way on from a table's address, once a swap or an undone round has taken the table away."""

from django.contrib import messages
from django.db.models import F, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armybuilder.accounts import guests
from armybuilder.clubs.events.seal import Viewer
from armybuilder.clubs.models import Claim, Entrant

from .. import locking

_MOST_ENTRIES = 5


def table_is_gone(request: HttpRequest) -> HttpResponse:
    if onward := _senders_page(request):
        messages.error(request, locking.GONE)
        return onward
    user = guests.visitor(request)
    held = Entrant.objects.filter(holders__user=user) if user else Entrant.objects.none()
    # An event whose first round has been undone has no rounds, and may still be the one that is wanted.
    dated = held.select_related("event").annotate(paired_at=Max("event__rounds__paired_at"))
    entries = dated.order_by(F("paired_at").desc(nulls_last=True), "-pk")[:_MOST_ENTRIES]
    return render(request, "clubs/rounds/gone.html", {"entries": entries}, status=404)


def _senders_page(request: HttpRequest) -> HttpResponse | None:
    """A form names its players and whom it speaks as, which the address alone does not."""
    ids = locking.entrant_ids(request.POST.get("players", ""))
    if not ids:
        return None
    by = request.GET.get("as")
    entrant = Entrant.objects.filter(pk=ids[1] if by == Claim.By.SECOND else ids[0]).first()
    if entrant is None:
        return None
    viewer = Viewer(guests.visitor(request), entrant.event)
    if by == Claim.By.ORGANISER:
        return redirect("clubs:rounds", entrant.event.key) if viewer.organises else None
    return redirect(entrant) if entrant.pk in viewer.held else None
