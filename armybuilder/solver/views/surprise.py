"""Surprise me: a legal force from nothing. Its address has the seed and the settings, so it can be passed on."""

import secrets
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.accounts import guests
from armybuilder.games.lookup import game_or_404
from armybuilder.lists import store
from armybuilder.web.controls import control
from armybuilder.web.forms import GameForm
from units import catalogues
from units.rules.fields import Whole
from units.rules.refusal import Refusal
from units.rules.solver.finish import Answer, surprise
from units.rules.solver.solving import solving_of

from ..offered import offered
from ..question import Shown

_SEED = Whole("seed", "Seed", blank="Any", help="The same seed and settings give the same force")
_SEEDS = 1_000_000


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def surprise_page(request: HttpRequest, ruleset: str) -> HttpResponse:
    """Only the built-in catalogue and designs are used, so an address shows everyone the same force."""
    game = game_or_404(ruleset)
    revision = catalogues.built_in_revision(game.key)
    catalogue = catalogues.load(revision)
    form = GameForm([*catalogue.settings.values(), _SEED], request.GET)
    refusals = form.refusals
    values = {**solving_of(game).usual_settings, **form.sent}
    seed = values.pop(_SEED.key, None)
    if not refusals and (seed is None or "another" in request.GET):
        return _redirect_with_new_seed(request, ruleset)
    settings = {key: value for key, value in values.items() if value != catalogue.settings[key].default}
    answer = Answer()
    if not refusals:
        answer = surprise(catalogue, settings, offered(catalogue, settings, None), seed)
    shown = Shown(answer.suggestions[0]) if answer.suggestions else None
    if request.method == "POST" and shown:
        if request.POST.get("suggestion") == shown.name:
            army = replace(shown.suggestion.report.army, name=f"Surprise {seed}")
            return redirect(store.create(guests.owner(request), army, revision))
        refusals.append(Refusal("The catalogue has changed since that force was shown. This is what it gives now."))
    in_force = {**catalogue.settings_in_force(settings), _SEED.key: seed}
    context = {
        "game": game,
        "shown": shown,
        "answer": answer,
        "refusals": refusals,
        "controls": [control(each, in_force) for each in (*catalogue.settings.values(), _SEED)],
    }
    return render(request, "solver/surprise.html", context, status=400 if refusals else 200)


def _redirect_with_new_seed(request: HttpRequest, ruleset: str) -> HttpResponse:
    query = request.GET.copy()
    query.pop("another", None)
    query[_SEED.key] = str(secrets.randbelow(_SEEDS))
    return redirect(reverse("solver:surprise", args=[ruleset], query=query))
