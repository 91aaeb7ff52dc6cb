"""Surprise me: a legal force from nothing. Its address has the seed and the settings, so it can be passed on."""

import secrets
from dataclasses import replace

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.accounts import guests
from armybuilder.games.lookup import game_or_404
from armybuilder.lists import store
from armybuilder.web.forms import GameForm
from armybuilder.web.htmx import is_htmx
from armybuilder.web.tags import ONCE
from units import catalogues
from units.rules.catalogue import Catalogue
from units.rules.fields import Field, Whole
from units.rules.solver.box import Owned
from units.rules.solver.finish import NO_BUDGET, Answer, surprise
from units.rules.solver.solving import solving_of

from ..box import KEEP_TO_THE_BOX, box_of
from ..offered import offered
from ..shown import Shown

_SEED = Whole("seed", "Seed", blank="Any", help="The same number gives the same force")
_SEEDS = 1_000_000
_NOT_KEPT = "Not kept, because the settings, the prices or your models have changed. This is the force that they give."


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def surprise_page(request: HttpRequest, ruleset: str) -> HttpResponse:
    """Only the built-in catalogue and designs are used, so an address shows everyone the same force.

    An address that keeps to the box names no model. It means the box of whoever opens it.
    """
    game = game_or_404(ruleset)
    revision = catalogues.built_in_revision(game.key)
    catalogue = catalogues.load(revision)
    solving = solving_of(game)
    visitor = guests.visitor(request)
    box = box_of(visitor.pk if visitor else None, catalogue)
    fields: list[Field] = [*catalogue.settings.values(), _SEED]
    if box:
        fields.append(KEEP_TO_THE_BOX)
    asked = _asked(request, [each.key for each in fields])
    form = GameForm(fields, asked, initial=solving.usual_settings)
    faults = [str(refusal) for refusal in form.refusals]
    seed = form.values[_SEED.key]
    if not faults and (seed is None or "another" in request.POST or "another" in request.GET):
        asked[_SEED.key] = str(secrets.randbelow(_SEEDS))
        return redirect(reverse("solver:surprise", args=[game.key], query=asked))
    if not faults and "show" in request.POST:
        return redirect(reverse("solver:surprise", args=[game.key], query=asked))

    owned = box if form.values.get(KEEP_TO_THE_BOX.key) else None
    answer = Answer() if faults else _answer(catalogue, form, seed, owned)
    shown = Shown(answer.suggestions[0]) if answer.suggestions else None
    if request.method == "POST" and shown:
        if request.POST.get("suggestion") == shown.name:
            army = replace(shown.suggestion.report.army, name=f"Surprise {seed}")
            return redirect(store.create(guests.owner(request), army, revision))
        faults.append(_NOT_KEPT)
    # htmx swaps only a success, so only a whole page says 400.
    status = 400 if faults and not is_htmx(request) else 200
    if answer.reason.startswith(NO_BUDGET):
        faults.append("Give a budget for the force to fill.")
    elif answer.reason:
        faults.append(answer.reason)
    budget = [*solving.budget_settings(catalogue), *(catalogue.settings[key] for key in game.headline)]
    budget.append(KEEP_TO_THE_BOX)
    context = {
        "game": game,
        "shown": shown,
        "faults": faults,
        "budget": [control for control in form.controls if control.field in budget],
        "controls": [control for control in form.controls if control.field not in budget],
        "seed": seed,
        "from_the_box": owned is not None,
        "shortfall": answer.shortfall,
        "once": ONCE,
    }
    return render(request, "solver/surprise.html", context, status=status)


def _asked(request: HttpRequest, keys: list[str]) -> QueryDict:
    """The settings and the seed: as the form sent them, or else as the address has them."""
    asked = QueryDict(mutable=True)
    for key in keys:
        if texts := request.POST.getlist(key) or request.GET.getlist(key):
            asked.setlist(key, texts)
    if ONCE in request.POST and not asked.get(_SEED.key):
        # Keep was pressed with the seed's box emptied, for which one was rolled.
        asked[_SEED.key] = request.POST.get("rolled", "")
    return asked


def _answer(catalogue: Catalogue, form: GameForm, seed: int, owned: Owned | None) -> Answer:
    values = {key: value for key, value in {**form.initial, **form.sent}.items() if key in catalogue.settings}
    settings = {key: value for key, value in values.items() if value != catalogue.settings[key].default}
    return surprise(catalogue, settings, offered(catalogue, settings, None), seed, owned)
