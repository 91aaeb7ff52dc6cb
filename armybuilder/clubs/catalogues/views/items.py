"""Changing or adding one item of a draft catalogue."""

from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from armybuilder.catalogues.forms import ItemForm
from armybuilder.clubs import access
from armybuilder.clubs.models import ClubCatalogue
from armybuilder.clubs.pages import form_page, show
from units.rules.catalogue import Item
from units.rules.refusal import Refusal

from .. import drafting
from ..drafting import CatalogueDraft


@access.runs_catalogue
@form_page
def item_page(request: HttpRequest, row: ClubCatalogue) -> HttpResponse:
    """`item` names one to change. A new one starts from a `kind`, or is `like` another."""
    draft = CatalogueDraft(row)
    refusal = None
    form = ItemForm(draft.overlay, _start(request, draft), request.POST, access.account(request), key_prefix="club")
    key = form.start.key
    if request.POST.get("do") == "drop":
        drafting.drop(row, key)
        said = "is as built in again" if key in draft.built_in.items else "is removed from the draft"
        messages.success(request, f"{form.start.name} {said}.")
        return redirect(row.draft_url)
    if request.method == "POST":
        try:
            drafting.put(row, item := form.item())
        except Refusal as error:
            refusal = error
        else:
            messages.success(request, f"{item.name} is saved in the draft.")
            return redirect(row.draft_url)
    context = {"row": row, "club": row.club, "built_in": key in draft.built_in.items, "changed": key in draft.own}
    return show(request, "catalogues/item", refusal, form=form, item=form.start, **context)


def _start(request: HttpRequest, draft: CatalogueDraft) -> Item:
    items = draft.catalogue.items
    asked = request.GET
    if item := items.get(asked.get("item", "")):
        return item
    if item := items.get(asked.get("like", "")):
        return replace(item, key="", name="", source="", retired=False, cap=None, approved=())
    if (kind := asked.get("kind", "")) in (each.key for each in draft.row.game.kinds):
        return Item("", "", kind)
    raise Http404
