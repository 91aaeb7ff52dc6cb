"""The sheet, for a player or a spectator."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.web.offline import BATTLE, kept_offline
from armybuilder.web.paging import named_page

from .. import access, log
from ..drawing import SheetPage
from ..state import state_of

_LOG = "log"
_CHANGES_TO_A_PAGE = 300


@kept_offline(BATTLE)
@require_safe
@never_cache
def battle(request: HttpRequest, key: str) -> HttpResponse:
    return _sheet(request, access.as_player(request, key))


@require_safe
@never_cache
def watch(request: HttpRequest, key: str) -> HttpResponse:
    return _sheet(request, access.as_spectator(request, key))


def _sheet(request: HttpRequest, seat: access.Seat) -> HttpResponse:
    sheet = SheetPage(request, seat, state_of(seat.battle))
    if request.GET.get("only") == _LOG:
        return render(request, "battles/sheet/_log.html", _log_context(sheet))
    tab = _tab(request, sheet)
    context = {"sheet": sheet, "can_mark": sheet.can_mark, "tab": tab}
    if sheet.can_mark:
        context["last_change"] = log.last_change(sheet.state)
    if tab == _LOG:
        context |= _log_context(sheet)
    return render(request, "battles/sheet.html", context)


def _tab(request: HttpRequest, sheet: SheetPage) -> str:
    """The one that is asked for, or whose pages are being turned."""
    tabs = [*(f"side-{side.layout.number}" for side in sheet.sides), _LOG]
    asked = request.GET.get("tab") or sheet.asked_page.partition(":")[0]
    return asked if asked in tabs else tabs[0]


def _log_context(sheet: SheetPage) -> dict[str, object]:
    """The latest comes first."""
    rows = []
    for turn in reversed(log.by_turn(sheet.state)):
        for change in reversed(turn.changes):
            rows.append({"turn": turn.number, "side": change.whose, "words": change.words})
    return {"log": named_page(_LOG, rows, _CHANGES_TO_A_PAGE, sheet.asked_page)}
