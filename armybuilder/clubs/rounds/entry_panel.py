"""What a player's entry page shows of the rounds."""

from collections.abc import Iterator

from armybuilder.web.registry import Panel

from ..events.pages import EventPage
from ..models import Event
from .history import History, RoundResults
from .meeting import Meeting
from .results import Status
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
    # One who has dropped out has no table to go to, so all their games are listed in brief.
    earlier = [game for game in reversed(games) if entrant.left or game.pairing.round != round_]
    context = {
        "event": history.event,
        "entrant": entrant,
        "round": round_,
        "round_is_over": _is_over(history.latest, history.event),
        "has_sides": history.has_sides,
        "owes_a_list": history.takes_lists and not (entrant.fielded or entrant.left or entrant.closed),
        "earlier": earlier,
        "awaited": [game for game in earlier if game.is_awaited],
        "placing": next((placing for placing in standings(history) if placing.entrant == entrant), None),
    }
    if len(games) > len(earlier):
        now = games[-1]
        context |= {"standpoint": now, "meeting": Meeting(page.viewer, now.pairing, entrant), "form": now.form()}
    yield Panel("clubs/rounds/entry/_rounds.html", context)


def _is_over(latest: RoundResults, event: Event) -> bool:
    """Whether every game has been played, or the event has moved on to the next round's lists."""
    is_played = all(result.status != Status.WAITING for result in latest.results)
    return is_played or latest.round.number < event.lists_for_round
