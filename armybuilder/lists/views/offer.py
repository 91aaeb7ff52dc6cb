"""What the builder asks about the units on offer: a card, and a search."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.accounts import guests
from armybuilder.web.faults import refuse
from armybuilder.web.searching import rows_found

from .. import drafts
from ..builder import offers, platoons
from ..builder.searching import PickerSearch


@never_cache
@require_safe
def offer(request: HttpRequest, key: str) -> HttpResponse:
    """The builder would be twice the size with every card on it."""
    draft = drafts.own(guests.visitor(request), key)
    argument = request.GET.get("key", "")
    if unit := offers.find(draft, argument):
        return render(request, "lists/builder/offer.html", {"draft": draft, "offer": unit})
    if platoon := platoons.find(draft, argument):
        return render(request, "lists/builder/platoon.html", {"draft": draft, "offer": platoon})
    return refuse(request, "That unit is no longer on offer to this list.")


@never_cache
@require_safe
def search(request: HttpRequest, key: str) -> HttpResponse:
    draft = drafts.own(guests.visitor(request), key)
    return rows_found(PickerSearch(draft, request.GET.get("q", "")).rows())
