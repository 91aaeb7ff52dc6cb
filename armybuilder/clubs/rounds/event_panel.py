"""The way from an event's public page to its rounds."""

from collections.abc import Iterator

from armybuilder.web.registry import Panel

from ..events.pages import EventPage


def current_round(page: EventPage) -> Iterator[Panel]:
    event = page.viewer.event
    if latest := event.rounds.last():
        yield Panel("clubs/rounds/_current_round.html", {"event": event, "round": latest})
