"""A player's own lists against their models. These are no list views: nobody else may see them."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.accounts import guests
from armybuilder.catalogues import owned
from armybuilder.games.lookup import game_or_404
from armybuilder.lists import drafts
from armybuilder.lists.drafts import Draft
from units.rules import owning
from units.rules.refusal import Refusal

from ..intake import ADD, RAISE, Intake, not_counted

_LISTS_TO_A_PAGE = 20


@never_cache
@require_safe
def shopping(request: HttpRequest, key: str) -> HttpResponse:
    draft = drafts.own(guests.visitor(request), key)
    counts = owned.counts_of(draft.saved.owner_id, draft.army.ruleset)
    needs = owning.needs(draft.force, counts)
    short = [need for need in needs if need.short]
    context = {
        "draft": draft,
        "game": draft.catalogue.game,
        "owns_any": bool(counts),
        "needs": sorted(needs, key=lambda need: not need.short),
        "short": sum(need.short for need in short),
        "text": _as_text(short),
        "left_out": not_counted(draft.force),
    }
    return render(request, "owned/shopping.html", context)


@never_cache
@require_safe
def choose(request: HttpRequest, ruleset: str) -> HttpResponse:
    game = game_or_404(ruleset)
    versions = drafts.versions_of(guests.visitor(request)).filter(saved__ruleset=game.key)
    page = Paginator(versions, _LISTS_TO_A_PAGE).get_page(request.GET.get("page"))
    context = {"game": game, "page": page, "drafts": [Draft.of(version) for version in page]}
    return render(request, "owned/choose_list.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def take(request: HttpRequest, key: str) -> HttpResponse:
    draft = drafts.own(guests.visitor(request), key)
    intake = Intake(request, draft.force, (RAISE, ADD))
    context = {"draft": draft, "game": draft.catalogue.game, "intake": intake}
    if request.method != "POST":
        return render(request, "owned/from_list.html", context)
    try:
        return intake.apply()
    except Refusal as refusal:
        return render(request, "owned/from_list.html", context | {"refusal": refusal}, status=400)


def _as_text(short: list[owning.Need]) -> str:
    """Only counts and names, so that it can be pasted back once the models have been bought."""
    return "\n".join(f"{need.short} × {need.name}" for need in short)
