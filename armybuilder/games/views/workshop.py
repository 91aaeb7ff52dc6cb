"""The workshop: design a unit, keep the design, and add it to a list."""

import re
from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from armybuilder.accounts import guests
from armybuilder.accounts.models import User
from armybuilder.catalogues import designs, personal
from armybuilder.lists import drafts, store
from armybuilder.lists.builder import operations
from armybuilder.lists.drafts import Draft
from armybuilder.web.htmx import is_htmx
from units import catalogues
from units.models import Design
from units.models.keys import new_key
from units.rules import edits, limits
from units.rules.evaluation import sample
from units.rules.refusal import Refusal
from units.rules.tree import ArmyList, Entry

from ..designing import WorkshopDesign
from ..lookup import game_or_404


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def workshop(request: HttpRequest, ruleset: str, unit: str) -> HttpResponse:
    game = game_or_404(ruleset)
    user = guests.visitor(request)
    declared = game.workshop(unit)
    if declared is None:
        raise Http404
    data = request.POST if request.method == "POST" else request.GET
    available = list(designs.available(user.pk if user else None, game.key).filter(unit=unit))
    design = next((each for each in available if each.key == data.get("design")), None)
    designed = WorkshopDesign.read(declared, catalogues.built_in(game.key), data, design)
    if is_htmx(request):
        return render(request, "games/_workshop_answer.html", {"designed": designed, "game": game})
    if request.method == "POST" and not designed.refusals and data.get("do") in ("save", "copy", "add", "replace"):
        try:
            return _act(request, designed, design)
        except Refusal as refusal:
            designed = replace(designed, refusals=(refusal,))
    versions = drafts.versions_of(user).filter(saved__ruleset=game.key)[:50]
    lists = [Draft.of(version) for version in versions]
    target = next((draft for draft in lists if draft.saved.key == data.get("list")), None)
    catalogue = designed.catalogue
    context = {
        "game": game,
        "designed": designed,
        "design": design,
        "designs": [(each, sample(each.entry(catalogue), catalogue)) for each in available],
        "deleted": Design.objects.filter(owner=user, ruleset=game.key, unit=unit, deleted=True) if user else (),
        "lists": lists,
        "target": target,
        "entry": data.get("entry", ""),
    }
    return render(request, "games/workshop.html", context, status=400 if designed.refusals else 200)


@require_POST
def change_design(request: HttpRequest, key: str) -> HttpResponse:
    """Delete one of the player's designs, or bring it back."""
    design = get_object_or_404(Design, key=key, owner__isnull=False, owner=request.user.pk)
    design.deleted = "delete" in request.POST
    design.save(update_fields=["deleted"])
    if design.deleted:
        said = f"{design.name} is deleted. Lists that have it keep it, and you can bring it back below."
    else:
        said = f"{design.name} is back."
    messages.success(request, said)
    return redirect("games:workshop", design.ruleset, design.unit)


def _act(request: HttpRequest, designed: WorkshopDesign, design: Design | None) -> HttpResponse:
    owner = guests.owner(request)
    if request.POST["do"] in ("save", "copy"):
        return _keep_design(request, owner, designed, design)
    return _put_in_list(request, owner, designed, design)


def _keep_design(request: HttpRequest, owner: User, designed: WorkshopDesign, design: Design | None) -> HttpResponse:
    data = request.POST
    saved = _save(owner, designed, design, data)
    messages.success(request, f"Saved {saved.name}.")
    query = {"design": saved.key}
    for name in ("list", "entry"):
        if value := data.get(name):
            query[name] = value
    return redirect(reverse("games:workshop", args=[saved.ruleset, saved.unit], query=query))


def _put_in_list(request: HttpRequest, owner: User, designed: WorkshopDesign, design: Design | None) -> HttpResponse:
    """Add the unit to a list, or put it in place of one of the list's entries."""
    data = request.POST
    ruleset = designed.catalogue.game.key
    replaced_id = data.get("entry", "") if data["do"] == "replace" else None
    entry = designed.entry
    if design and _is_unchanged(designed, design):
        entry = replace(entry, design=design.key)
    key = _key(data, "list")
    if not key:
        key = store.create(owner, ArmyList(ruleset), personal.revision_in_use(owner.pk, ruleset)).key

    def put(draft: Draft) -> Draft:
        if draft.army.ruleset != ruleset:
            raise Refusal("That list is for another game.")
        if replaced_id is None:
            return operations.added(draft, entry)
        return _replaced(draft, replaced_id, entry)

    token = _key(data, "token") or new_key()
    outcome = store.apply(owner, key, [store.Edit(put, token)])
    if outcome.refusals:
        raise outcome.refusals[0]
    if outcome.said:
        messages.success(request, outcome.said)
    anchor = _row_anchor(outcome.draft, entry.unit, replaced_id)
    return redirect(reverse("lists:builder", args=[key], fragment=anchor))


def _is_unchanged(designed: WorkshopDesign, design: Design) -> bool:
    saved_options = designed.catalogue.options_in_force(designed.item, design.options)
    return saved_options == designed.line.piece.options


def _row_anchor(draft: Draft, unit: str, replaced_id: str | None) -> str | None:
    """Where the builder opens: at the row that was replaced, or else at the unit's last row."""
    row_ids = [piece.entry.id for piece in draft.force.everything if piece.entry.unit == unit]
    if replaced_id in row_ids:
        return f"e-{replaced_id}"
    if replaced_id is None and row_ids:
        return f"e-{row_ids[-1]}"
    return None


def _replaced(draft: Draft, entry_id: str, entry: Entry) -> Draft:
    if edits.find(draft.army, entry_id).unit != entry.unit:
        raise edits.Gone
    army = edits.take_design(draft.army, entry_id, entry)
    army = edits.describe(army, entry_id, name=entry.name)
    name = entry.name or draft.catalogue.items[entry.unit].name
    return replace(draft, army=army, label=f"Redesigned {name}")


def _save(owner: User, designed: WorkshopDesign, design: Design | None, data: QueryDict) -> Design:
    name = designed.entry.name or f"My {designed.item.name.lower()}"
    if design is None or design.owner_id != owner.pk or data["do"] == "copy":
        if design and name == design.name:
            name = f"{name} (copy)"[: limits.NAME]
        design = _new_design(owner, designed, _key(data, "token"))
    design.name = name
    design.options = dict(designed.entry.options)
    design.save()
    return design


def _new_design(owner: User, designed: WorkshopDesign, token: str) -> Design:
    """The form's token is the new design's key, so that sending the form twice makes one design."""
    unit = designed.item.key
    if already_made := Design.objects.filter(key=token, owner=owner, unit=unit).first():
        return already_made
    key = new_key()
    if len(token) == len(key) and not Design.objects.filter(key=token).exists():
        key = token
    return Design(key=key, owner=owner, ruleset=designed.catalogue.game.key, unit=unit)


def _key(data: QueryDict, name: str) -> str:
    text = data.get(name, "")
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,32}", text):
        raise Refusal("is not one that this page sent. Reload the page.", name.title())
    return text
