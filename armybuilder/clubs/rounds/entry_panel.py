"""What a player's entry page shows of the rounds."""

from collections.abc import Iterator

from armybuilder.web.registry import Panel

from ..events.pages import EventPage
from .history import History
from .meeting import Meeting
from .standings import standings
from .standpoint import Standpoint


def own_rounds(page: EventPage) -> Iterator[Panel]:
    entrant = page.entrant
    history = History(page.viewer.event)
    if entrant is None or history.latest is None:
        return
    games = [
        Standpoint(result, result.pairing.claimant(entrant))
        for result in history.results
        if entrant in result.pairing.players
    ]
    round_ = history.latest.round
    earlier = [game for game in reversed(games) if game.pairing.round != round_]
    context = {
        "event": history.event,
        "entrant": entrant,
        "round": round_,
        "has_sides": history.has_sides,
        "earlier": earlier,
        "awaited": [game for game in earlier if game.is_awaited],
        "placing": next((placing for placing in standings(history) if placing.entrant == entrant), None),
    }
    if len(games) > len(earlier):
        now = games[-1]
        context |= {"standpoint": now, "meeting": Meeting(page.viewer, now.pairing, entrant), "form": now.form()}
    yield Panel("clubs/rounds/entry/_rounds.html", context)
