"""An organiser's draft of a catalogue: starting it, its units, and the review before it is published."""

from dataclasses import replace

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from armybuilder.web import search
from units.models import Catalogue
from units.rules import registry
from units.rules.catalogue import Item
from units.rules.evaluation import sample
from units.rules.refusal import Refusal
from units.rules.tree import Entry

from .. import access, breakage, drafting
from ..drafting import Draft
from ..forms.clubs import HouseRulesForm, NewCatalogueForm
from ..models import Club, ClubCatalogue
from . import sheets
from .pages import form_page, page_of, show, unknown_action


@access.runs_club
@form_page
def new(request: HttpRequest, club: Club) -> HttpResponse:
    form = NewCatalogueForm(request.POST or None)
    if form.is_valid():
        game = registry.game(form.cleaned_data["game"])
        name = form.cleaned_data["name"] or f"{club.name[:70]} {game.name}"
        return redirect(drafting.start(club, game.key, name).draft_url)
    return show(request, "new_catalogue", club=club, form=form)


@access.runs_catalogue
@form_page
def draft_page(request: HttpRequest, row: ClubCatalogue) -> HttpResponse:
    saving, refusal = request.POST.get("do") == "save", None
    initial = {"name": row.catalogue.name, "house_rules": row.house_rules}
    form = HouseRulesForm(request.POST if saving else None, initial=initial)
    if form.is_valid():
        with transaction.atomic():
            ClubCatalogue.objects.filter(pk=row.pk).update(house_rules=form.cleaned_data["house_rules"])
            Catalogue.objects.filter(pk=row.catalogue_id).update(name=form.cleaned_data["name"])
        messages.success(request, "Saved in the draft.")
        return redirect(row.draft_url)
    if request.method == "POST" and not saving:
        try:
            return _act(request, row)
        except Refusal as error:
            refusal = error
    draft, query = Draft(row), request.GET.get("q", "")
    order = {kind.key: place for place, kind in enumerate(row.game.kinds)}
    items = [item for item in draft.catalogue.items.values() if search.matches(query, _words(draft, item))]
    page = page_of(request, sorted(items, key=lambda item: order[item.kind]), 60)
    context = {"row": row, "club": row.club, "draft": draft, "form": form, "query": query, "page": page}
    rows = [_row(draft, item) for item in page]
    return show(request, "draft", refusal, rows=rows, takes_sheets=sheets.suit(row), **context)


def _words(draft: Draft, item: Item) -> str:
    texts = (value for value in item.stats.values() if isinstance(value, str))
    return search.folded(" ".join((item.name, draft.row.game.kind(item.kind).title, *texts)))


def _row(draft: Draft, item: Item) -> dict[str, object]:
    kind = draft.row.game.kind(item.kind)
    return {
        "item": item,
        "kind": kind.title,
        "line": sample(Entry(item.key), draft.catalogue) if kind.fielded else None,
        "change": drafting.difference(draft.built_in, item) if item.key in draft.own else "",
    }


def _act(request: HttpRequest, row: ClubCatalogue) -> HttpResponse:
    verb, _, key = request.POST.get("do", "").partition(":")

    def capped(draft: Draft) -> list[Item]:
        if key not in draft.catalogue.units:
            raise Refusal("That unit is no longer in the draft.")
        item = draft.catalogue.units[key]
        return [*draft.own.values(), replace(item, cap=0) if verb == "ban" else replace(item, cap=None, retired=False)]

    if verb in ("ban", "allow"):
        drafting.edit(row, capped)
        return redirect(f"{request.get_full_path()}#u-{key}")
    if verb == "discard":
        drafting.discard(row)
        messages.success(request, "The draft's changes are discarded.")
        return redirect(row.draft_url)
    if verb == "delete" and row.catalogue.current is None:
        row.catalogue.delete()
        return redirect(row.club)
    raise unknown_action()


@access.runs_catalogue
@form_page
def review(request: HttpRequest, row: ClubCatalogue) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            revision = drafting.publish(row, request.POST.get("seen", ""))
        except Refusal as error:
            refusal = error
        else:
            messages.success(request, f"Revision {revision.number} is published.")
            return redirect(row)
    draft = Draft(row)
    found = breakage.of(row.club, draft.catalogue, access.account(request))
    return show(request, "review", refusal, row=row, club=row.club, draft=draft, breakage=found)
