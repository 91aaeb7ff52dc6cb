"""An event's lists, all at once: a workbook, a zip of list files, and the pack to print."""

import io
from dataclasses import replace
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from armybuilder.clubs import access
from armybuilder.clubs.models import Entrant, Event, Receipt
from armybuilder.clubs.pages import show
from armybuilder.lists.sources import Source
from armybuilder.web.downloads import download, file_name
from armybuilder.web.faults import refuse
from armybuilder.web.turns import heavy
from units.rules.problems import warning
from units.sheets import lists, output

from .. import sources
from ..board import Board
from ..seal import Viewer

_SEALED = "You chose to see only verdicts until the reveal, so the lists cannot be downloaded yet."


def _board(request: HttpRequest, event: Event) -> Board:
    return Board(Viewer(access.account(request), event), whole=True)


def _source(receipt: Receipt) -> Source:
    """Among the lists that stand, one that was returned must not pass for another of them.

    The comment is left out, since it is for the player alone and a roster is for the table.
    """
    source = sources.of_receipt(receipt)
    entrant = receipt.entrant
    if entrant.state != Entrant.State.RETURNED:
        return source
    returned = warning("returned", "This list was returned, and does not count.", rule="Organiser")
    return replace(source, report=replace(source.report, problems=(returned, *source.report.problems)))


def _name(receipt: Receipt) -> str:
    returned = ", returned" if receipt.entrant.state == Entrant.State.RETURNED else ""
    return f"{receipt.entrant} ({receipt.side}{returned})"


@heavy("GET")
@access.runs_event
@require_safe
def workbook(request: HttpRequest, event: Event) -> HttpResponse:
    if (board := _board(request, event)).viewer.blind:
        return refuse(request, _SEALED, 403)
    receipts = board.readable
    more = {"State": [each.entrant.standing for each in receipts], "Waiver": [each.waiver for each in receipts]}
    data = lists.many_to_xlsx(((_name(each), _source(each).report) for each in receipts), more)
    return download(data, event.name, "xlsx", output.XLSX)


@heavy("GET")
@access.runs_event
@require_safe
def archive(request: HttpRequest, event: Event) -> HttpResponse:
    if (board := _board(request, event)).viewer.blind:
        return refuse(request, _SEALED, 403)
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as files:
        for number, receipt in enumerate(board.readable, 1):
            name = file_name(_name(receipt), "json", most=60)
            files.writestr(f"{number:03}-{name}", receipt.frozen.file)
    return download(data.getvalue(), event.name, "zip", "application/zip")


@heavy("GET")
@access.runs_event
@require_safe
def pack(request: HttpRequest, event: Event) -> HttpResponse:
    """`player` names one entry, for its roster alone."""
    board = _board(request, event)
    player = request.GET.get("player")
    receipts = [receipt for receipt in board.readable if player in (None, receipt.entrant.key)]
    if player is not None and not receipts:
        raise Http404
    # An unnamed list's title has its player and side in it already.
    rosters = [(_name(receipt) if receipt.is_named else "", _source(receipt)) for receipt in receipts]
    return show(request, "events/pack", event=event, board=board, rosters=rosters, alone=player is not None)
