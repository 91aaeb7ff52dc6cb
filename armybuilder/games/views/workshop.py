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
    game, user = game_or_404(ruleset), guests.visitor(request)
    if (declared := game.workshop(unit)) is None:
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
    lists = [Draft.of(version) for version in drafts.versions_of(user).filter(saved__ruleset=game.key)[:50]]
    context = {
        "game": game,
        "designed": designed,
        "design": design,
        "designs": [(each, sample(each.entry(designed.catalogue), designed.catalogue)) for each in available],
        "deleted": Design.objects.filter(owner=user, ruleset=game.key, unit=unit, deleted=True) if user else (),
        "lists": lists,
        "target": next((draft for draft in lists if draft.saved.key == data.get("list")), None),
        "entry": data.get("entry", ""),
    }
    return render(request, "games/workshop.html", context, status=400 if designed.refusals else 200)


@require_POST
def change_design(request: HttpRequest, key: str) -> HttpResponse:
    """Delete one of the player's designs, or bring it back."""
    design = get_object_or_404(Design, key=key, owner__isnull=False, owner=request.user.pk)
    design.deleted = "delete" in request.POST
    design.save(update_fields=["deleted"])
    said = "is deleted. Lists that have it keep it, and you can bring it back below." if design.deleted else "is back."
    messages.success(request, f"{design.name} {said}")
    return redirect("games:workshop", design.ruleset, design.unit)


def _act(request: HttpRequest, designed: WorkshopDesign, design: Design | None) -> HttpResponse:
    owner, data = guests.owner(request), request.POST
    if data["do"] in ("save", "copy"):
        saved = _save(owner, designed, design, data)
        messages.success(request, f"Saved {saved.name}.")
        kept = {name: data[name] for name in ("list", "entry") if data.get(name)}
        return redirect(
            reverse("games:workshop", args=[saved.ruleset, saved.unit], query={"design": saved.key, **kept})
        )
    entry, ruleset = designed.entry, designed.catalogue.game.key
    if design and designed.catalogue.options_in_force(designed.item, design.options) == designed.line.piece.options:
        entry = replace(entry, design=design.key)
    if not (key := _key(data, "list")):
        key = store.create(owner, ArmyList(ruleset), personal.revision_in_use(owner.pk, ruleset)).key

    def put(draft: Draft) -> Draft:
        if draft.army.ruleset != ruleset:
            raise Refusal("That list is for another game.")
        return operations.added(draft, entry) if data["do"] == "add" else _replaced(draft, data.get("entry", ""), entry)

    outcome = store.apply(owner, key, [store.Edit(put, _key(data, "token") or new_key())])
    if outcome.refusals:
        raise outcome.refusals[0]
    if outcome.said:
        messages.success(request, outcome.said)
    rows = [piece.entry.id for piece in outcome.draft.force.everything if piece.entry.unit == entry.unit]
    row = data.get("entry") if data["do"] == "replace" else rows[-1] if rows else ""
    return redirect(outcome.draft.saved.get_absolute_url() + (f"#e-{row}" if row in rows else ""))


def _replaced(draft: Draft, entry_id: str, entry: Entry) -> Draft:
    if edits.find(draft.army, entry_id).unit != entry.unit:
        raise edits.Gone
    army = edits.describe(edits.take_design(draft.army, entry_id, entry), entry_id, name=entry.name)
    return replace(draft, army=army, label=f"Redesigned {entry.name or draft.catalogue.items[entry.unit].name}")


def _save(owner: User, designed: WorkshopDesign, design: Design | None, data: QueryDict) -> Design:
    name = designed.entry.name or f"My {designed.item.name.lower()}"
    if design is None or design.owner_id != owner.pk or data["do"] == "copy":
        if design and name == design.name:
            name = f"{name} (copy)"[: limits.NAME]
        # The form's token is the new design's key, so that sending the form twice makes one design.
        key = _key(data, "token")
        mine = Design.objects.filter(key=key, owner=owner, unit=designed.item.key).first()
        free = key and not Design.objects.filter(key=key).exists() and len(key) == len(new_key())
        design = mine or Design(
            key=key if free else new_key(), owner=owner, ruleset=designed.catalogue.game.key, unit=designed.item.key
        )
    design.name, design.options = name, dict(designed.entry.options)
    design.save()
    return design


def _key(data: QueryDict, name: str) -> str:
    text = data.get(name, "")
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,32}", text):
        raise Refusal("is not one that this page sent. Reload the page.", name.title())
    return text
