"""The pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.games.lookup import game_or_404
from armybuilder.lists.sources import Source, list_view
from armybuilder.web.downloads import download
from armybuilder.web.faults import refuse
from units import catalogues
from units.rules.catalogue import Catalogue
from units.rules.refusal import Refusal

from . import counter_svg, deck
from .choices import COLOUR, FORMAT, LENGTH, SIZE, Choice
from .counters import COLOURS, SIZES, Counters
from .printed_units import units_of
from .text import MESSAGE, Writer, length

# A longer list is printed in several jobs, since a browser lays out a whole job before it shows any.
SHEETS_TO_A_JOB = 4
_LONGEST_TITLE_IN_A_FILE_NAME = 60


def page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A list view that only reads, and answers an unknown choice with its cause."""

    @wraps(view)
    def refusing(request: HttpRequest, source: Source, **more: Any) -> HttpResponse:
        try:
            return view(request, source, **more)
        except Refusal as refusal:
            return refuse(request, str(refusal))

    return list_view(require_safe(refusing))


@page
def roster(request: HttpRequest, source: Source) -> HttpResponse:
    return render(request, "printing/roster.html", {"source": source, "heading": "Roster sheet"})


@page
def cards(request: HttpRequest, source: Source) -> HttpResponse:
    jobs = deck.jobs(units_of(source.report))
    job = Paginator(jobs, 1).get_page(request.GET.get("page"))
    dealt = []
    for unit in job[0]:
        dealt += deck.cards_of(unit)
    context = {"source": source, "heading": "Unit cards", "page": job, "cards": dealt, "prices": source.prices()}
    return render(request, "printing/cards.html", context)


@page
def counters(request: HttpRequest, source: Source) -> HttpResponse:
    laid_out = _counters(request, source)
    sheet_numbers = range(1, len(laid_out.sheets) + 1)
    job = Paginator(sheet_numbers, SHEETS_TO_A_JOB).get_page(request.GET.get("page"))
    context = {
        "source": source,
        "heading": "Counter sheets",
        "choices": _chosen(request, SIZE, COLOUR),
        "counters": laid_out,
        "page": job,
        "sheets": [(number, counter_svg.sheet(laid_out, number)) for number in job],
    }
    return render(request, "printing/counters.html", context)


@page
def counter_file(request: HttpRequest, source: Source, number: int) -> HttpResponse:
    laid_out = _counters(request, source)
    if not 1 <= number <= len(laid_out.sheets):
        raise Http404
    title = f"{source.report.title[:_LONGEST_TITLE_IN_A_FILE_NAME]} counters {number}"
    return download(counter_svg.sheet(laid_out, number).encode(), title, "svg", "image/svg+xml")


@page
def text(request: HttpRequest, source: Source) -> HttpResponse:
    revision = source.revision
    markdown = FORMAT.of(request.GET) == "markdown"
    writer = Writer(source.report, revision.house_rules, source.address(request), markdown, source.prices())
    parts = writer.compact() if LENGTH.of(request.GET) == "compact" else [writer.full()]
    context = {
        "source": source,
        "heading": "Text",
        "choices": _chosen(request, FORMAT, LENGTH),
        "parts": [(part, f"{length(part):,}") for part in parts],
        "is_split": len(parts) > 1,
        "limit": f"{MESSAGE:,}",
    }
    return render(request, "printing/text.html", context)


@page
def list_reference(request: HttpRequest, source: Source) -> HttpResponse:
    context = {"source": source, "heading": "Reference", **_reference(source.report.catalogue)}
    return render(request, "printing/list_reference.html", context)


@require_safe
def reference(request: HttpRequest, ruleset: str) -> HttpResponse:
    game = game_or_404(ruleset)
    return render(request, "printing/reference.html", _reference(catalogues.built_in(game.key)))


def _reference(catalogue: Catalogue) -> dict[str, object]:
    manual = catalogue.game.manual.under(catalogue)
    return {"game": catalogue.game, "manual": manual}


def _counters(request: HttpRequest, source: Source) -> Counters:
    size = SIZES[SIZE.of(request.GET)]
    colour = COLOURS[COLOUR.of(request.GET)]
    return Counters(source.report, size, colour)


def _chosen(request: HttpRequest, *choices: Choice) -> list[tuple[Choice, str]]:
    return [(choice, choice.of(request.GET)) for choice in choices]
