"""Receipts, as list views take them."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from armybuilder.accounts import guests
from armybuilder.battles.seals import Asking
from armybuilder.lists import freezing
from armybuilder.lists.locations import Mount
from armybuilder.lists.models import FrozenList
from armybuilder.lists.sources import Source
from units.rules import limits
from units.rules.report import Report

from ..models import Receipt
from . import scenarios, seal

SUBMITTED = Mount("clubs:receipt", "clubs:submitted")


def readable_receipt(request: HttpRequest, key: str) -> Receipt:
    """A sealed receipt is as absent as one that never was."""
    receipt = get_object_or_404(Receipt.objects.select_related("frozen__revision", "entrant__event__club"), key=key)
    if not seal.Viewer(guests.visitor(request), receipt.entrant.event).may_read(receipt):
        raise Http404
    return receipt


def readable_keys(asking: Asking) -> Iterator[str]:
    """For battles that hold copies of receipts."""
    viewers: dict[int, seal.Viewer] = {}
    for receipt in Receipt.objects.select_related("entrant__event__club").filter(key__in=asking.keys):
        event = receipt.entrant.event
        if viewers.setdefault(event.pk, seal.Viewer(asking.user, event)).may_read(receipt):
            yield receipt.key


def frozen_list(request: HttpRequest, key: str) -> FrozenList:
    return readable_receipt(request, key).frozen


def of_receipt(receipt: Receipt) -> Source:
    location = SUBMITTED.at(receipt.key)
    public_url = location.url if seal.is_open_to_all(receipt) else ""
    report = freezing.thaw(receipt.frozen, receipt.waiver).with_settings_fixed()
    if not receipt.is_named:
        # Thawing may have added to the title.
        report = _renamed(report, report.title.replace(receipt.frozen.title, receipt.title))
    made = receipt.created_at.astimezone(receipt.entrant.event.zone)
    return Source(report, receipt.frozen.revision, location, public_url, made)


def _renamed(report: Report, name: str) -> Report:
    force = copy(report.force)
    force.army = replace(report.army, name=name[: limits.NAME])
    return replace(report, force=force)


def submitted(request: HttpRequest, key: str) -> Source:
    receipt = readable_receipt(request, key)
    return replace(of_receipt(receipt), assignment=scenarios.assignment_of(receipt.entrant))
