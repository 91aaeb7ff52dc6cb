"""How the features above events add to an event's pages."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.safestring import SafeString

from armybuilder.web.registry import Panel, Registry

from ..models import Entrant
from .seal import Viewer


@dataclass(frozen=True)
class EventPage:
    request: HttpRequest
    viewer: Viewer
    #: Set on a player's own page.
    entrant: Entrant | None = None


#: Drawn under the heading of the event's public page, the organiser's board and a player's entry.
EVENT_PANELS: Registry[EventPage, Panel] = Registry("rounds")
BOARD_PANELS: Registry[EventPage, Panel] = Registry("rounds")
ENTRY_PANELS: Registry[EventPage, Panel] = Registry("rounds")


def drawn(panels: Registry[EventPage, Panel], page: EventPage) -> list[SafeString]:
    return [panel.html(page.request) for panel in panels.parts(page)]
