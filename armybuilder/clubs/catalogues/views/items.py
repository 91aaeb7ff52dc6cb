"""Changing or adding one item of a draft catalogue."""

from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from armybuilder.catalogues.forms import ItemForm
from armybuilder.clubs import access
from armybuilder.clubs.models import ClubCatalogue
from armybuilder.clubs.pages import form_page, key_in, locked_for, show
from armybuilder.web import merging
from armybuilder.web.merging import Clash
from units.rules.catalogue import Item
from units.rules.refusal import Refusal

from .. import drafting
from ..drafting import CatalogueDraft


@access.runs_catalogue
@form_page
def item_page(request: HttpRequest, row: ClubCatalogue) -> HttpResponse:
    """`item` names one to change. A new one starts from a `kind`, or is `like` another."""
    with locked_for(request, lambda: drafting.locked(row), CatalogueDraft(row)) as draft:
        start = _start(request, draft)
        if request.POST.get("do") == "drop":
            return _drop(request, draft, start)
        current = ItemForm(draft.overlay, start, QueryDict(), access.account(request), key_prefix="club")
        merged = merging.merge(request.POST, current.values() if start.key else {})
        if not start.key and merging.SHOWN in request.POST:
            merged.clashes.append(Clash("This unit", "removed from the draft"))
        form = replace(current, data=merged.data) if request.POST else current
        refusal = None
        if request.method == "POST" and not merged.clashes:
            try:
                item = form.item()
                drafting.put(row, item)
            except Refusal as error:
                refusal = error
            else:
                messages.success(request, f"{item.name} is saved in the draft.")
                return redirect(row.draft_url)
    return show(
        request,
        "catalogues/item",
        refusal,
        row=row,
        club=row.club,
        form=form,
        merged=merged,
        item=start,
        built_in=start.key in draft.built_in.items,
        changed=start.key in draft.own,
    )


def _drop(request: HttpRequest, draft: CatalogueDraft, item: Item) -> HttpResponse:
    drafting.drop(draft.row, item.key)
    if item.key in draft.built_in.items:
        messages.success(request, f"{item.name} is as built in again.")
    elif item.key:
        messages.success(request, f"{item.name} is removed from the draft.")
    return redirect(draft.row.draft_url)


def _start(request: HttpRequest, draft: CatalogueDraft) -> Item:
    items = draft.catalogue.items
    if item := items.get(request.GET.get("item", "")):
        return item
    if item := items.get(request.GET.get("like", "")):
        return replace(item, key="", name="", source="", retired=False, cap=None, approved=(), home_made=False)
    # A form sends its kind too, so that what was typed is kept if its item has been removed meanwhile.
    kind = key_in(request, "kind")
    if any(each.key == kind for each in draft.row.game.kinds):
        return Item("", "", kind)
    raise Http404
