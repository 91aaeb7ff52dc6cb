"""The player's own catalogue: what it holds, and undoing changes to it."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.accounts import guests
from armybuilder.accounts.models import User
from armybuilder.catalogues import history, personal, tidying
from armybuilder.lists import updates
from units import catalogues
from units.models import CatalogueRevision, CatalogueSeries
from units.rules.catalogue import Catalogue, Item
from units.rules.evaluation import sample
from units.rules.refusal import Refusal
from units.rules.report import Line
from units.rules.tree import Entry
from units.rules.wwii import GAME

from .. import own


@dataclass(frozen=True)
class Own:
    item: Item
    #: None for a table of thresholds.
    line: Line | None
    #: How it differs from the built-in item; empty if there is none.
    difference: str


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def mine(request: HttpRequest) -> HttpResponse:
    user = guests.visitor(request)
    if request.method == "POST":
        if user is None:
            raise Http404
        form = {name: str(request.POST[name]) for name in request.POST}
        try:
            messages.success(request, _act(user, form))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect("vehicles:mine")
    revision = own.in_use(user)
    catalogue = catalogues.load(revision)
    built_in = catalogues.built_in(GAME.key)
    newest_first = catalogues.own_items(revision)[::-1]
    page = Paginator(newest_first, 50).get_page(request.GET.get("page"))
    context = {
        "game": GAME,
        "page": page,
        "entries": [_described(item, catalogue, built_in) for item in page],
        "history": history.latest_steps(revision),
        "others": _other_catalogues(user, revision),
        "drafts": updates.behind(user, revision),
    }
    return render(request, "vehicles/mine.html", context)


def _described(item: Item, catalogue: Catalogue, built_in: Catalogue) -> Own:
    line = sample(Entry(item.key), catalogue) if item.key in catalogue.units else None
    difference = built_in.difference(item) if item.key in built_in.items else ""
    return Own(item, line, difference)


def _other_catalogues(user: User | None, in_use: CatalogueRevision) -> list[tuple[CatalogueSeries, list[Item]]]:
    if user is None:
        return []
    others = []
    for series in user.catalogues.filter(ruleset=GAME.key).exclude(pk=in_use.catalogue_id or 0):
        items = personal.items_of(series.current)
        others.append((series, list(items.values())))
    return others


def _act(user: User, form: dict[str, str]) -> str:
    if "use" in form:
        key = form["use"].replace("\x00", "")
        personal.use(get_object_or_404(CatalogueSeries, key=key, owner=user, ruleset=GAME.key))
        return "New lists and imports now use this catalogue."
    return tidying.act(user, GAME.key, form)
