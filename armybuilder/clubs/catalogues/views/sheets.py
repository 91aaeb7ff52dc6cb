"""The spreadsheet, into and out of a club's draft."""

from dataclasses import replace

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from armybuilder.catalogues import imports
from armybuilder.catalogues.exports import catalogue_file
from armybuilder.catalogues.overlay import Overlay
from armybuilder.clubs import access
from armybuilder.clubs.models import ClubCatalogue
from armybuilder.clubs.pages import form_page, show
from armybuilder.web.turns import heavy
from units.rules.catalogue import Item
from units.rules.refusal import Refusal

from .. import drafting
from ..drafting import CatalogueDraft

_GONE = "That preview has been applied or has expired. If the draft lacks its changes, choose the file again."


@heavy("GET")
@access.runs_catalogue
@require_safe
def export(request: HttpRequest, row: ClubCatalogue) -> HttpResponse:
    _require_spreadsheet(row)
    return catalogue_file(CatalogueDraft(row).catalogue, f"{row} draft", "xlsx")


@heavy("POST")
@access.runs_catalogue
@form_page
def upload(request: HttpRequest, row: ClubCatalogue) -> HttpResponse:
    _require_spreadsheet(row)
    if request.method != "POST":
        return show(request, "catalogues/import", row=row)
    try:
        return redirect("clubs:import-preview", row.catalogue.key, imports.stash(request).key)
    except Refusal as refusal:
        return show(request, "catalogues/import", refusal, row=row)


@heavy("GET", "POST")
@access.runs_catalogue
@form_page
def preview(request: HttpRequest, row: ClubCatalogue, sheet: str) -> HttpResponse:
    _require_spreadsheet(row)
    try:
        stashed = imports.find(request, sheet)
    except Http404:
        return render(request, "clubs/catalogues/import.html", {"row": row, "refusal": _GONE}, status=404)
    seen = CatalogueDraft(row)
    review = imports.Review(stashed, seen.catalogue.items.values(), request.POST)
    if review.wants_refused:
        return review.refused_file()

    def imported(overlay: Overlay) -> Overlay:
        if overlay.own != seen.own:
            raise Refusal("Someone has just changed the draft. Look over this again, then repeat it.")
        return overlay.with_items(_with_ban(item, seen) for item in review.preview.items)

    if review.accepted:
        try:
            with transaction.atomic():
                drafting.edit(row, imported)
                stashed.delete()
        except Refusal as refusal:
            review.refusal = str(refusal)
        else:
            messages.success(request, f"Imported {stashed.name} into the draft: {review.summary}.")
            return redirect(row.draft_url)
    status = 409 if request.POST.get("do") == "apply" else 200
    return render(request, "clubs/catalogues/import.html", {"row": row, "review": review}, status=status)


def _require_spreadsheet(row: ClubCatalogue) -> None:
    if not row.game.has_spreadsheet:
        raise Http404


def _with_ban(item: Item, draft: CatalogueDraft) -> Item:
    """A unit that a sheet removes is banned too, since a list may still field one that is only retired."""
    old = draft.catalogue.items.get(item.key, item)
    if item.retired == old.retired:
        return item
    return replace(item, cap=0) if item.retired else drafting.allowed(draft.row, item)
