"""Find a design: the cheapest that do a job, as a plot and as a list."""

from collections.abc import Sequence

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from armybuilder.games.lookup import game_or_404
from armybuilder.web.forms import GameForm
from armybuilder.web.htmx import is_htmx
from units import catalogues
from units.rules.catalogue import Catalogue
from units.rules.fields import Values
from units.rules.numbers import against
from units.rules.solver.finder import Finder, Found
from units.rules.solver.solving import solving_of

from ..plot import Plot


@require_safe
@vary_on_headers("HX-Request")
def find(request: HttpRequest, ruleset: str) -> HttpResponse:
    game = game_or_404(ruleset)
    finder = solving_of(game).finder
    if finder is None:
        raise Http404
    asked = (*finder.needs, finder.most_cost)
    is_filled_in = any(field.key in request.GET for field in asked)
    form = GameForm(asked, request.GET, initial=None if is_filled_in else finder.example)
    refusals = form.refusals
    job = form.values
    found: Sequence[Found] = []
    reason = ""
    if not refusals:
        found, reason = _designs(finder, job, catalogues.built_in(game.key))
    links = []
    for design in found:
        link = reverse("games:workshop", args=[game.key, finder.unit], query=dict(design.line.piece.options))
        links.append((design, link))
    context = {
        "game": game,
        "finder": finder,
        "controls": form.controls,
        "refusals": refusals,
        "reason": reason,
        "designs": links,
        "plot": Plot(finder, links) if found else None,
    }
    if is_htmx(request):
        return render(request, "solver/_found.html", context)
    return render(request, "solver/find.html", context, status=400 if refusals else 200)


def _designs(finder: Finder, job: Values, catalogue: Catalogue) -> tuple[list[Found], str]:
    """As `Finder.find`, whose reason gives an exact price. A page rounds it, but never down to the limit."""
    most = job[finder.most_cost.key]
    found, reason = finder.find(job, most, catalogue)
    if found or most is None:
        return found, reason
    dearer, reason = finder.find(job, None, catalogue)
    if dearer:
        cost, _ = against(dearer[0].cost, most)
        reason = f"None is that cheap. The cheapest costs {cost} {finder.cost_label.lower()}."
    return [], reason
