"""The home page and My lists: starting, uploading, renaming, copying, deleting and bringing back."""

from dataclasses import replace

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.accounts import guests
from armybuilder.catalogues import personal
from armybuilder.web.faults import refuse
from units import catalogues
from units.models import CatalogueSeries
from units.rules import limits, listfile, registry
from units.rules.evaluation import evaluate
from units.rules.refusal import Refusal
from units.rules.tree import ArmyList, Entry

from .. import drafts, store
from ..builder import operations
from ..drafts import Draft
from ..pages import MY_LISTS_PANELS

_PAGE = 20


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    recent = [Draft.of(version) for version in drafts.versions_of(guests.visitor(request))[:3]]
    return render(request, "lists/home.html", {"drafts": recent})


@never_cache
@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    return _mine(request)


def _mine(request: HttpRequest, refusal: str = "") -> HttpResponse:
    user = guests.visitor(request)
    deleted = "deleted" in request.GET
    page = Paginator(drafts.versions_of(user, deleted=deleted), _PAGE).get_page(request.GET.get("page"))
    in_bin = drafts.versions_of(user, deleted=True)
    just_deleted = []
    if key := request.GET.get("undo", "").replace("\x00", ""):
        just_deleted = [Draft.of(version) for version in in_bin.filter(saved__key=key)]
    context = {
        "page": page,
        "drafts": [Draft.of(version) for version in page],
        "deleted": deleted,
        "in_bin": in_bin.count(),
        "just_deleted": just_deleted,
        "refusal": refusal,
        "panels": [panel.html(request) for panel in MY_LISTS_PANELS.parts(request)],
    }
    return render(request, "lists/mine.html", context, status=400 if refusal else 200)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    """`ruleset` names the game, `starter` asks for its starter list, and `catalogue` for one of the player's own."""
    try:
        game = registry.game(request.POST.get("ruleset", ""))
    except Refusal as refusal:
        return refuse(request, f"The list was not started: {refusal}")
    owner = guests.owner(request)
    revision = None
    if key := request.POST.get("catalogue", "").replace("\x00", ""):
        revision = get_object_or_404(CatalogueSeries, key=key, owner=owner, ruleset=game.key).current
    if "starter" in request.POST:
        army = replace(game.starter, units=tuple(entry.copy() for entry in game.starter.units))
    else:
        army = ArmyList(game.key, tuple(Entry(unit) for unit in game.opening))
    if revision is None:
        revision = personal.revision_in_use(owner.pk, game.key)
    if "starter" in request.POST and not evaluate(army, catalogues.load(revision)).legal:
        cause = (
            f"The starter list was written for the original catalogue, and {revision} has changed some of its units."
        )
        messages.warning(request, f"{cause} Mend it before you play.")
    return redirect(store.create(owner, army, revision))


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    file = request.FILES.get("file")
    if file is None:
        return _mine(request, "Choose a list file first.")
    try:
        army, catalogue = listfile.loads(file.read(limits.DOWNLOAD_BYTES + 1), catalogues.built_in)
    except Refusal as refusal:
        return _mine(request, f"{file.name} was not opened. {refusal}")
    return redirect(store.create(guests.owner(request), army, catalogues.pin(catalogue)))


@require_POST
def rename(request: HttpRequest, key: str) -> HttpResponse:
    edit = store.Edit(lambda draft: operations.about(draft, request.POST))
    outcome = store.apply(guests.visitor(request), key, [edit])
    if outcome.refusals:
        return _mine(request, str(outcome.refusals[0]))
    return redirect("lists:mine")


@require_POST
def delete(request: HttpRequest, key: str) -> HttpResponse:
    store.set_deleted(guests.visitor(request), key, True)
    return redirect(reverse("lists:mine", query={"undo": key}))


@require_POST
def bring_back(request: HttpRequest, key: str) -> HttpResponse:
    draft = store.set_deleted(guests.visitor(request), key, False)
    messages.success(request, f"{draft.report.title} is back.")
    return redirect("lists:mine")
