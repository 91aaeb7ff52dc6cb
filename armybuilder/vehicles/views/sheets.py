"""Spreadsheets in and out."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.accounts import guests
from armybuilder.catalogues import imports
from armybuilder.catalogues.exports import catalogue_file
from armybuilder.web.turns import heavy
from units import catalogues
from units.models import CatalogueSeries
from units.rules.refusal import Refusal, TooLarge
from units.rules.wwii import GAME

from .. import own

_GONE = "That preview has been applied or has expired. If your catalogue lacks its changes, choose the file again."


@heavy("POST")
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def spreadsheet(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"game": GAME, "revision": own.in_use(guests.visitor(request))}
    status = 200
    if request.method == "POST":
        try:
            return redirect("vehicles:preview", imports.stash(request).key)
        except Refusal as refusal:
            context["refusal"] = refusal
            status = 413 if isinstance(refusal, TooLarge) else 400
    return render(request, "vehicles/spreadsheet.html", context, status=status)


@heavy("GET", "POST")
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: HttpRequest, key: str) -> HttpResponse:
    try:
        upload = imports.find(request, key)
    except Http404:
        return render(request, "vehicles/spreadsheet.html", {"game": GAME, "refusal": _GONE}, status=404)
    revision = own.in_use(upload.owner)
    review = imports.Review(upload, catalogues.load(revision).items.values(), request.POST)
    if review.wants_refused:
        return review.refused_file()
    if review.accepted:
        notes = f"Imported {upload.name}: {review.summary}"
        try:
            with transaction.atomic():
                own.save(upload.owner, review.preview.items, notes, seen=revision)
                upload.delete()
        except Refusal as refusal:
            review.refusal = str(refusal)
        else:
            messages.success(request, f"{notes}.")
            return redirect("vehicles:mine")
    status = 409 if request.POST.get("do") == "apply" else 200
    return render(request, "vehicles/preview.html", {"game": GAME, "review": review}, status=status)


@heavy("GET")
@never_cache
@require_safe
def export(request: HttpRequest, extension: str, blank: bool = False) -> HttpResponse:
    """The catalogue in use, or the one that `catalogue` names: the built-in one, or another of the player's."""
    user = guests.visitor(request)
    key = request.GET.get("catalogue", "").replace("\x00", "")
    revision = catalogues.built_in_revision(GAME.key) if key == GAME.key else own.in_use(user)
    if key not in ("", GAME.key):
        mine = CatalogueSeries.objects.filter(owner_id=user.pk if user else 0, ruleset=GAME.key)
        revision = get_object_or_404(mine, key=key).current or revision
    name = "template" if blank else revision.name
    title = f"{GAME.name} {name}"
    return catalogue_file(catalogues.load(revision), title, extension, blank=blank)
