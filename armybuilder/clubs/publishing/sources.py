"""Published forces, as list views take them."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from armybuilder.lists import freezing
from armybuilder.lists.locations import Mount
from armybuilder.lists.models import FrozenList
from armybuilder.lists.sources import Source

from ..models import PublishedForce

PUBLISHED = Mount("clubs:force", "clubs:published")


def standing_force(request: HttpRequest, key: str) -> PublishedForce:
    return get_object_or_404(
        PublishedForce.objects.select_related("frozen__revision", "club"), key=key, withdrawn_at=None
    )


def frozen_list(request: HttpRequest, key: str) -> FrozenList:
    return standing_force(request, key).frozen


def published(request: HttpRequest, key: str) -> Source:
    force = standing_force(request, key)
    location = PUBLISHED.at(force.key)
    report = freezing.thaw(force.frozen, force.waiver)
    return Source(report, force.frozen.revision, location, location.url, force.published_at.astimezone(force.club.zone))
