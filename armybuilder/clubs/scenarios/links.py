"""What an organiser may do with a shipped scenario, from its page."""

from collections.abc import Iterator

from django.urls import reverse

from armybuilder.accounts import guests
from armybuilder.scenarios.page import ScenarioPage
from armybuilder.web.registry import Link

from ..events.scenarios import shipped_address
from ..models import Club


def for_organisers(page: ScenarioPage) -> Iterator[Link]:
    user = guests.visitor(page.request)
    published = page.published
    if user is None or user.is_guest or not published.is_shipped:
        return
    query = {"scenario": shipped_address(published.game, published.scenario)}
    for club in Club.objects.filter(organisers__user=user).order_by("name"):
        yield Link("Make an event of it", reverse("clubs:new-event", args=[club.slug], query=query), heading=club.name)
        adapt = reverse("clubs:new-scenario", args=[club.slug], query=query)
        yield Link("Start a new scenario from it", adapt, heading=club.name)
