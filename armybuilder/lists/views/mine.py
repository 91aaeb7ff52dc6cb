"""The home page and My lists: starting, renaming, filing, deleting and bringing back."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.accounts import guests
from armybuilder.catalogues import personal
from armybuilder.web.faults import refuse
from armybuilder.web.forms import submitted
from units import catalogues
from units.models import CatalogueSeries
from units.rules import registry
from units.rules.evaluation import evaluate
from units.rules.refusal import Refusal
from units.rules.tree import ArmyList

from .. import drafts, listing, store
from ..builder import operations
from ..drafts import Draft
from ..listing import View
from ..pages import HOME_PANELS, MY_LISTS_PANELS

_ON_THE_HOME_PAGE = 3


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    recent = [Draft.of(version) for version in drafts.versions_of(guests.visitor(request))[: _ON_THE_HOME_PAGE + 1]]
    panels = [panel.html(request) for panel in HOME_PANELS.parts(request)]
    # The page keeps to 15 links, so a panel takes the place of one list and of See all. My lists is in the masthead.
    context = {
        "drafts": recent[: _ON_THE_HOME_PAGE - 1] if panels else recent[:_ON_THE_HOME_PAGE],
        "has_more": len(recent) > _ON_THE_HOME_PAGE and not panels,
        "panels": panels,
    }
    return render(request, "lists/home.html", context)


@never_cache
@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    return _mine(request)


def refused(request: HttpRequest, refusal: str) -> HttpResponse:
    """My lists, with why something was not done."""
    return _mine(request, refusal)


def _mine(request: HttpRequest, refusal: str = "") -> HttpResponse:
    user = guests.visitor(request)
    view = View.of(request.GET)
    page, found = listing.page_of(user, view, request.GET.get("undo", "").replace("\x00", ""))
    context = {
        "view": view,
        "page": page,
        "drafts": found,
        "folders": listing.folders(user),
        "has_lists": drafts.versions_of(user).exists(),
        "in_bin": drafts.versions_of(user, deleted=True).count(),
        "refusal": refusal,
        "panels": [panel.html(request) for panel in MY_LISTS_PANELS.parts(request)],
    }
    return render(request, "lists/mine.html", context, status=400 if refusal else 200)


def _back_to_mine(request: HttpRequest, key: str, **more: str) -> HttpResponse:
    """To the same search, folder and page, at the list that was dealt with."""
    query = {**View.of(request.GET).in_use, **more}
    return redirect(reverse("lists:mine", query=query, fragment=f"l-{key}"))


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
        army = ArmyList(game.key, game.opening_units())
    if revision is None:
        revision = personal.revision_in_use(owner.pk, game.key)
    if "starter" in request.POST and not evaluate(army, catalogues.load(revision)).legal:
        cause = (
            f"The starter list was written for the original catalogue, and {revision} has changed some of its units."
        )
        messages.warning(request, f"{cause} Mend it before you play.")
    return redirect(store.create(owner, army, revision))


@require_POST
def rename(request: HttpRequest, key: str) -> HttpResponse:
    """Takes a `name`, a `folder` or both. A folder is made if it is new, and an empty one takes the list out."""
    user = guests.visitor(request)
    drafts.own(user, key)
    try:
        folder = listing.folder_named(user, _typed_folder(request))
    except Refusal as refusal:
        return _mine(request, str(refusal))
    if _was_changed(request, "name") or _was_changed(request, "notes"):
        outcome = store.apply(user, key, [store.Edit(lambda draft: operations.about(draft, request.POST))])
        if outcome.refusals:
            return _mine(request, str(outcome.refusals[0]))
    if _was_changed(request, "folder"):
        store.set_folder(user, key, folder)
        messages.success(request, f"Moved to {folder}." if folder else "Taken out of its folder.")
    return _back_to_mine(request, key)


def _was_changed(request: HttpRequest, field: str) -> bool:
    """A field that is sent as it was shown is left alone, since another device may have changed it."""
    return field in request.POST and request.POST[field] != request.POST.get(f"{field}_shown")


@require_POST
def rename_folder(request: HttpRequest) -> HttpResponse:
    """From `was` to `folder`. Joining two folders could not be undone, so a name that is in use is refused."""
    user = guests.visitor(request)
    was = request.POST.get("was", "").replace("\x00", "")
    try:
        folder = listing.folder_named(user, _typed_folder(request), besides=was)
    except Refusal as refusal:
        return _mine(request, str(refusal))
    if not folder:
        return _mine(request, "Type a name for the folder.")
    in_use = dict(listing.folders(user))
    if was in in_use and folder != was and folder in in_use:
        return _mine(request, f"You already have a folder named {folder}.")
    store.rename_folder(user, was, folder)
    return redirect(reverse("lists:mine", query={"folder": folder}))


def _typed_folder(request: HttpRequest) -> str:
    return str(submitted(request.POST, [listing.FOLDER]).get("folder", ""))


@require_POST
def delete(request: HttpRequest, key: str) -> HttpResponse:
    store.set_deleted(guests.visitor(request), key, True)
    return _back_to_mine(request, key, undo=key)


@require_POST
def bring_back(request: HttpRequest, key: str) -> HttpResponse:
    draft = store.set_deleted(guests.visitor(request), key, False)
    messages.success(request, f"{draft.title} is back.")
    return _back_to_mine(request, key)
