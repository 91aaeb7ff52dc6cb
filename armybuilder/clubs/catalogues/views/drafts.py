"""An organiser's draft of a catalogue: starting it, its units, and the review before it is published."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from armybuilder.accounts import repeats
from armybuilder.catalogues import changes
from armybuilder.clubs import access
from armybuilder.clubs.models import Club, ClubCatalogue
from armybuilder.clubs.pages import form_page, locked_for, page_of, show, unknown_action
from armybuilder.web import merging
from armybuilder.web.faults import refuse
from armybuilder.web.htmx import is_htmx
from units.models import CatalogueSeries
from units.rules import registry
from units.rules.catalogue import Item
from units.rules.evaluation import sample
from units.rules.finding.units import found
from units.rules.refusal import Refusal
from units.rules.tree import Entry

from .. import breakage, drafting
from ..drafting import CatalogueDraft
from ..forms import HouseRulesForm, NewCatalogueForm


@access.runs_club
@form_page
def new(request: HttpRequest, club: Club) -> HttpResponse:
    form = NewCatalogueForm(request.POST or None)
    if form.is_valid():
        game = registry.game(form.cleaned_data["game"])
        name = form.cleaned_data["name"] or f"{club.name[:70]} {game.name}"
        # The Back button gives a new form with all that was typed.
        started = drafting.untouched(club, game.key, name) if repeats.has_token(request) else None
        return redirect((started or drafting.start(club, game.key, name)).draft_url)
    return show(request, "catalogues/new_catalogue", club=club, form=form)


@access.runs_catalogue
@form_page
def draft_page(request: HttpRequest, row: ClubCatalogue) -> HttpResponse:
    saving = request.POST.get("do") == "save"
    refusal = None
    with locked_for(request, lambda: drafting.locked(row).row, row) as row:
        current = HouseRulesForm(initial={"name": row.catalogue.name, "house_rules": row.house_rules})
        merged = merging.merge(request.POST if saving else QueryDict(), merging.values_of(current))
        form = HouseRulesForm(merged.data) if saving else current
        if form.is_valid() and not merged.clashes:
            ClubCatalogue.objects.filter(pk=row.pk).update(house_rules=form.cleaned_data["house_rules"])
            CatalogueSeries.objects.filter(pk=row.catalogue_id).update(name=form.cleaned_data["name"])
            messages.success(request, "Saved in the draft.")
            return redirect(row.draft_url)
    if request.method == "POST" and not saving:
        try:
            return _act(request, row)
        except Refusal as error:
            if is_htmx(request):
                return refuse(request, str(error))
            refusal = error
    draft = CatalogueDraft(row)
    query = request.GET.get("q", "")
    page = page_of(request, _listed(draft, query), 60)
    context = {"row": row, "club": row.club, "draft": draft, "form": form, "query": query, "page": page}
    rows = [_row(draft, item) for item in page]
    return show(request, "catalogues/draft", refusal, rows=rows, merged=merged, **context)


def _listed(draft: CatalogueDraft, query: str) -> list[Item]:
    """Kind by kind. In a search, the kind of the best match comes first."""
    items = found(query, list(draft.catalogue.items.values()), draft.catalogue)
    kinds = [item.kind for item in items] if query.strip() else [kind.key for kind in draft.row.game.kinds]
    order = {kind: place for place, kind in enumerate(dict.fromkeys(kinds))}
    return sorted(items, key=lambda item: order[item.kind])


def _row(draft: CatalogueDraft, item: Item) -> dict[str, object]:
    kind = draft.row.game.kind(item.kind)
    return {
        "item": item,
        "kind": kind.title,
        "line": sample(Entry(item.key), draft.catalogue) if kind.fielded else None,
        "change": changes.difference(draft.built_in, item) if item.key in draft.own else "",
    }


@transaction.atomic
def _act(request: HttpRequest, row: ClubCatalogue) -> HttpResponse:
    verb, _, key = request.POST.get("do", "").partition(":")
    if verb in ("ban", "allow"):
        drafting.set_banned(row, key, verb == "ban")
        return redirect(f"{request.get_full_path()}#u-{key}")
    draft = drafting.locked(row)
    if request.POST.get("seen", draft.digest) != draft.digest:
        raise Refusal("The draft has changed since you opened this page. Nothing was discarded: look at it again.")
    if verb == "discard":
        drafting.discard(row)
        messages.success(request, "The draft's changes are discarded.")
        return redirect(row.draft_url)
    if verb == "delete" and draft.published is None:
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
    draft = CatalogueDraft(row)
    broken = breakage.of(row.club, draft.catalogue, access.account(request), draft.in_force)
    return show(request, "catalogues/review", refusal, row=row, club=row.club, draft=draft, breakage=broken)
