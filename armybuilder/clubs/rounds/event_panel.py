"""The way from an event's public page to its rounds."""

from collections.abc import Iterator

from django.db.models import Q

from armybuilder.web.registry import Panel

from ..events.pages import EventPage


def current_round(page: EventPage) -> Iterator[Panel]:
    event, held = page.viewer.event, page.viewer.held
    if latest := event.rounds.last():
        own = latest.pairings.filter(Q(first__in=held) | Q(second__in=held)).select_related("first", "second")
        own_games = [(pairing, pairing.first if pairing.first_id in held else pairing.second) for pairing in own]
        yield Panel("clubs/rounds/_current_round.html", {"event": event, "round": latest, "own_games": own_games})
