"""The workshop: design a unit, keep the design, and add it to a list."""

import re
from dataclasses import replace
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from armybuilder.accounts import guests
from armybuilder.catalogues import designs
from units import catalogues
from units.models import Design
from units.rules.refusal import Refusal

from .. import keeping, targets
from ..designing import WorkshopDesign
from ..lookup import game_or_404
from ..targets import Target


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def workshop(request: HttpRequest, ruleset: str, unit: str) -> HttpResponse:
    game = game_or_404(ruleset)
    declared = game.workshop(unit)
    if declared is None:
        raise Http404
    user = guests.visitor(request)
    data = request.POST if request.method == "POST" else request.GET
    target = targets.target_of(request, data, game.key, unit)
    saved_designs = designs.with_deleted(user.pk if user else None, game.key).filter(unit=unit)
    design_key = data.get("design", target.entry.design if target.entry else "")
    design = saved_designs.filter(key=targets.without_nulls(design_key), deleted=False).first()
    # A list's entry may have been changed since it was copied from its design.
    start = design if data.get("design") else target.entry
    settings = target.draft.army.settings if target.draft else {}
    designed = WorkshopDesign.read(declared, catalogues.built_in(game.key), data, start, settings)
    context: dict[str, object] = {"game": game, "designed": designed}
    if request.headers.get("HX-Trigger") == "options":
        return render(request, "games/_workshop_answer.html", context)
    refusals = list(designed.refusals)
    if not refusals:
        try:
            if request.POST.get("do") in ("save", "copy"):
                return _keep_design(request, designed, design, target)
            if request.POST.get("do") in ("add", "replace"):
                return _put_in_list(request, designed, design, target)
        except Refusal as refusal:
            refusals.append(refusal)
            context["refusal"] = refusal
    context |= _shelves(list(saved_designs), designed, data.get("changed", ""))
    context |= {
        "design": design,
        "lists": targets.lists_to_choose(request, game.key, target),
        "target": target,
        "target_query": urlencode(target.query),
        "came_from_list": target.draft and "list" in data,
    }
    return render(request, "games/workshop.html", context, status=400 if refusals else 200)


@require_POST
def change_design(request: HttpRequest, key: str) -> HttpResponse:
    """Delete one of the player's designs, or bring it back."""
    design = get_object_or_404(Design, key=key, owner__isnull=False, owner=request.user.pk)
    design.deleted = "delete" in request.POST
    design.save(update_fields=["deleted"])
    query = {**targets.target_of(request, request.GET, design.ruleset, design.unit).query, "changed": design.key}
    return redirect(reverse("games:workshop", args=[design.ruleset, design.unit], query=query, fragment="designs"))


def _shelves(saved_designs: list[Design], designed: WorkshopDesign, just_changed: str) -> dict[str, object]:
    """The designs to start from, and those that were deleted. One that has just gone keeps its place."""
    shown = []
    deleted = []
    for design in saved_designs:
        if not design.deleted or design.key == just_changed:
            shown.append((design, designed.of_saved(design)))
        elif design.owner_id:
            deleted.append(design)
    return {"designs": shown, "deleted": deleted}


def _keep_design(request: HttpRequest, designed: WorkshopDesign, design: Design | None, target: Target) -> HttpResponse:
    token = _token(request)
    saved = keeping.save(guests.owner(request), designed, design, token, as_copy=request.POST["do"] == "copy")
    if designed.legal:
        messages.success(request, f"Saved {saved.name}.")
    else:
        messages.warning(request, f"Saved {saved.name}, but it is not legal. {designed.problems[0].text}")
    query = {**target.query, "design": saved.key}
    return redirect(reverse("games:workshop", args=[saved.ruleset, saved.unit], query=query))


def _put_in_list(request: HttpRequest, designed: WorkshopDesign, design: Design | None, target: Target) -> HttpResponse:
    """Add the unit to a list, or put it in place of one of the list's entries."""
    targets.check_still_there(request, target)
    token = _token(request)
    replaced_id = request.POST.get("entry", "") if request.POST["do"] == "replace" else None
    entry = designed.entry
    if design and designed.matches(design):
        entry = replace(entry, design=design.key)
    ruleset = designed.catalogue.game.key
    outcome = keeping.put_in_list(guests.owner(request), ruleset, entry, target.draft, replaced_id, token)
    if outcome.said:
        messages.success(request, outcome.said)
    anchor = targets.row_anchor(outcome.draft, entry.unit, replaced_id)
    return redirect(reverse("lists:builder", args=[outcome.draft.saved.key], fragment=anchor))


def _token(request: HttpRequest) -> str:
    text = request.POST.get("token", "")
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,32}", text):
        raise Refusal("is not one that this page sent. Reload the page.", "Token")
    return text
