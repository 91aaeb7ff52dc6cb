"""Published forces and receipts, as readers take them."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from armybuilder.accounts import guests
from armybuilder.lists.sources import Source

from . import freezing, seal
from .models import PublishedForce, Receipt


def standing_force(request: HttpRequest, key: str) -> PublishedForce:
    return get_object_or_404(PublishedForce.objects.select_related("frozen__revision"), key=key, withdrawn_at=None)


def readable_receipt(request: HttpRequest, key: str) -> Receipt:
    """A sealed receipt is as absent as one that never was."""
    receipt = get_object_or_404(Receipt.objects.select_related("frozen__revision", "entrant__event__club"), key=key)
    if not seal.Viewer(guests.visitor(request), receipt.entrant.event).may_read(receipt):
        raise Http404
    return receipt


def of_receipt(receipt: Receipt) -> Source:
    frozen, url = receipt.frozen, receipt.get_absolute_url()
    public = url if seal.is_public(receipt) else ""
    return Source(freezing.thaw(frozen, receipt.waiver), frozen.revision, url, public, receipt.created_at)


def published(request: HttpRequest, key: str) -> Source:
    force = standing_force(request, key)
    frozen, url = force.frozen, force.get_absolute_url()
    return Source(freezing.thaw(frozen, force.waiver), frozen.revision, url, url, force.published_at)


def submitted(request: HttpRequest, key: str) -> Source:
    return of_receipt(readable_receipt(request, key))
