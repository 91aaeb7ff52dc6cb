"""The spreadsheet, into and out of a club's draft."""

from dataclasses import replace

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from armybuilder.vehicles import own, previews
from armybuilder.vehicles.views.sheets import catalogue_file
from units.rules.catalogue import Item
from units.rules.refusal import Refusal
from units.rules.wwii import GAME

from .. import access, drafting
from ..drafting import Draft
from ..models import ClubCatalogue
from .pages import form_page, show

_GONE = "That preview has been applied or has expired. If the draft lacks its changes, choose the file again."


def suit(row: ClubCatalogue) -> bool:
    """Whether it is for the game that is kept in a spreadsheet."""
    return row.game is GAME


def _with_ban(item: Item, draft: Draft) -> Item:
    """A unit that a sheet removes is banned too, since a list may still field one that is only retired."""
    old = draft.catalogue.items.get(item.key, item)
    return item if item.retired == old.retired else replace(item, cap=0 if item.retired else None)


@access.runs_catalogue
@require_safe
def export(request: HttpRequest, row: ClubCatalogue) -> HttpResponse:
    if not suit(row):
        raise Http404
    return catalogue_file(Draft(row).catalogue, f"{row} draft", "xlsx")


@access.runs_catalogue
@form_page
def upload(request: HttpRequest, row: ClubCatalogue) -> HttpResponse:
    if not suit(row):
        raise Http404
    if request.method != "POST":
        return show(request, "import", row=row)
    try:
        return redirect("clubs:import-preview", row.catalogue.key, previews.stash(request).key)
    except Refusal as refusal:
        return show(request, "import", refusal, row=row)


@access.runs_catalogue
@form_page
def preview(request: HttpRequest, row: ClubCatalogue, sheet: str) -> HttpResponse:
    if not suit(row):
        raise Http404
    try:
        stashed = previews.find(request, sheet)
    except Http404:
        return render(request, "clubs/import.html", {"row": row, "refusal": _GONE}, status=404)
    seen = Draft(row)
    review = previews.Review(stashed, seen.catalogue.items.values(), request.POST)
    if review.wants_refused:
        return review.refused_file()

    def imported(draft: Draft) -> list[Item]:
        if draft.row.items != seen.row.items:
            raise Refusal("Someone has just changed the draft. Look over this again, then repeat it.")
        items = draft.own | {item.key: _with_ban(item, draft) for item in review.preview.items}
        if len(items) > own.MOST_ITEMS:
            raise Refusal(f"A catalogue holds at most {own.MOST_ITEMS:,} entries of its own.")
        return list(items.values())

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
    return render(request, "clubs/import.html", {"row": row, "review": review}, status=status)
