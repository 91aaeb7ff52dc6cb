"""The unit workshop, and the page of the units that a player has made in it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.accounts import guests
from armybuilder.catalogues import history, home_units, personal, tidying
from armybuilder.lists import updates
from units import catalogues
from units.rules.evaluation import sample
from units.rules.game import Game
from units.rules.pricing import Designer
from units.rules.refusal import Refusal
from units.rules.tree import Entry

from .. import targets, unit_keeping
from ..lookup import game_or_404
from ..targets import Target
from ..unit_design import UnitDesign


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unit_workshop(request: HttpRequest, ruleset: str) -> HttpResponse:
    game, designer = _designing(ruleset)
    user = guests.visitor(request)
    data = request.POST if request.method == "POST" else request.GET
    target = targets.target_of(request, data, game.key, unit="")
    own = home_units.of_player(user.pk if user else None, game.key)
    of_list = target.draft.catalogue if target.draft else None
    designed = UnitDesign(designer, catalogues.built_in(game.key), own, data, of_list)
    context: dict[str, object] = {"game": game, "designed": designed, "target": target}
    if request.headers.get("HX-Trigger") == "options":
        return render(request, "games/units/_answer.html", context)
    if request.POST.get("do") in ("save", "copy", "add"):
        try:
            return _keep(request, designed, target)
        except Refusal as refusal:
            context["refusal"] = refusal
    context["lists"] = targets.lists_to_choose(request, game.key, target)
    context["came_from_list"] = target.draft and "list" in data
    is_refused = "refusal" in context or designed.refusals
    return render(request, "games/units/workshop.html", context, status=400 if is_refused else 200)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def my_units(request: HttpRequest, ruleset: str) -> HttpResponse:
    game, _ = _designing(ruleset)
    user = guests.visitor(request)
    if request.method == "POST":
        if user is None:
            raise Http404
        try:
            messages.success(request, tidying.act(user, game.key, request.POST))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect("games:my-units", game.key)
    revision = personal.revision_in_use(user.pk if user else None, game.key)
    catalogue = catalogues.load(revision)
    newest_first = [item for item in reversed(catalogues.own_items(revision)) if item.key in catalogue.units]
    page = Paginator(newest_first, 50).get_page(request.GET.get("page"))
    context = {
        "game": game,
        "page": page,
        "lines": [sample(Entry(item.key), catalogue) for item in page],
        "history": history.latest_steps(revision),
        "drafts": updates.behind(user, revision),
    }
    return render(request, "games/units/mine.html", context)


def _designing(ruleset: str) -> tuple[Game, Designer]:
    game = game_or_404(ruleset)
    if game.designer is None:
        raise Http404
    return game, game.designer


def _keep(request: HttpRequest, designed: UnitDesign, target: Target) -> HttpResponse:
    item = designed.to_save()
    ruleset = designed.printed.game.key
    if request.POST["do"] != "add":
        unit_keeping.save(guests.owner(request), ruleset, item)
        messages.success(request, f"{item.name} is in My units.")
        return redirect("games:my-units", ruleset)
    targets.check_still_there(request, target)
    outcome = unit_keeping.put_in_list(guests.owner(request), ruleset, item, target.draft)
    messages.success(request, f"{item.name} is in this list, and in My units.")
    anchor = targets.row_anchor(outcome.draft, item.key, None)
    return redirect(reverse("lists:builder", args=[outcome.draft.saved.key], fragment=anchor))
