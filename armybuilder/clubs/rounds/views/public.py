"""What anyone may read of an event's rounds: the standings, their spreadsheet, and each round."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import conditional_page, require_safe
from django.views.decorators.vary import vary_on_headers

from armybuilder.accounts import guests
from armybuilder.clubs import access
from armybuilder.clubs.events.seal import Viewer
from armybuilder.clubs.models import Receipt
from armybuilder.clubs.pages import show
from armybuilder.web.downloads import download
from armybuilder.web.htmx import is_htmx
from armybuilder.web.turns import heavy
from units.sheets import output

from .. import tiebreaks, workbook
from ..history import History
from ..played_lists import PlayedList, PlayedLists
from ..results import PairingResult, Status
from ..standings import standings

T = TypeVar("T")

#: What a projector shows at once. It goes through the rest a screen at a time.
_PLAYERS_TO_A_SCREEN = 10
_TABLES_TO_A_SCREEN = 6
#: No more than these leave room for larger type.
_FEW_PLAYERS = 7
_FEW_TABLES = 4
_MOST_SCREEN_DIGITS = 9


@dataclass(frozen=True)
class Table:
    """A pairing on its round's page."""

    result: PairingResult
    lists: list[PlayedList]
    is_own: bool

    @property
    def receipts(self) -> list[Receipt]:
        """Those that the viewer may read."""
        return [played.receipt for played in self.lists if played.receipt]


@require_safe
@cache_control(private=True, no_cache=True)
@vary_on_headers("HX-Request")
@conditional_page
def standings_page(request: HttpRequest, key: str) -> HttpResponse:
    """The page polls its own address for the part that changes. With `screen`, it is for a projector."""
    event = get_object_or_404(access.EVENTS, key=key)
    history = History(event)
    lines = tiebreaks.written(standings(history))
    statuses = Counter(result.status for result in history.results)
    context: dict[str, Any] = {
        "event": event,
        "history": history,
        "lines": lines,
        "to_come": statuses[Status.WAITING],
        "disputed": statuses[Status.DISPUTED],
        "unconfirmed": statuses[Status.REPORTED],
    }
    if "screen" in request.GET:
        screen = _screen_asked_for(request)
        tables = history.latest.results if history.latest else []
        context["lines"] = _screenful(lines, _PLAYERS_TO_A_SCREEN, screen)
        context["tables"] = _screenful(tables, _TABLES_TO_A_SCREEN, screen)
        context["has_few_rows"] = len(lines) <= _FEW_PLAYERS and len(tables) <= _FEW_TABLES
        context["next_screen"] = screen + 1
        return show(request, "rounds/_screen" if is_htmx(request) else "rounds/projector", **context)
    viewer = Viewer(guests.visitor(request), event)
    context["held"] = viewer.held
    if is_htmx(request):
        return show(request, "rounds/_standings", **context)
    return show(request, "rounds/standings", club=event.club, organises=viewer.organises, **context)


def _screen_asked_for(request: HttpRequest) -> int:
    try:
        return int(request.GET["screen"][:_MOST_SCREEN_DIGITS])
    except ValueError:
        return 1


def _screenful(rows: Sequence[T], size: int, screen: int) -> Page[T]:
    """Screens count from 1, and start again at the top after the last."""
    pages = Paginator(rows, size)
    return pages.page((screen - 1) % pages.num_pages + 1)


@heavy("GET")
@never_cache
@require_safe
def standings_workbook(request: HttpRequest, key: str) -> HttpResponse:
    event = get_object_or_404(access.EVENTS, key=key)
    return download(workbook.to_xlsx(History(event)), f"{event.name} standings", "xlsx", output.XLSX)


@never_cache
@require_safe
def round_page(request: HttpRequest, key: str, number: int) -> HttpResponse:
    event = get_object_or_404(access.EVENTS, key=key)
    history = History(event)
    if not 1 <= number <= len(history.rounds):
        raise Http404
    shown = history.rounds[number - 1]
    viewer = Viewer(guests.visitor(request), event)
    tables = _tables(viewer, shown.results)
    return show(
        request,
        "rounds/round",
        event=event,
        club=event.club,
        history=history,
        round=shown.round,
        tables=tables,
        organises=viewer.organises,
        has_hidden_lists=any(played.is_hidden for table in tables for played in table.lists),
    )


def _tables(viewer: Viewer, results: list[PairingResult]) -> list[Table]:
    """The viewer's own come first."""
    played_lists = PlayedLists(viewer, [result.pairing for result in results])
    tables = []
    for result in results:
        players = result.pairing.players
        lists = [played_lists.of(result.pairing, entrant) for entrant in players]
        is_own = any(entrant.pk in viewer.held for entrant in players)
        tables.append(Table(result, lists, is_own))
    return sorted(tables, key=lambda table: not table.is_own)
