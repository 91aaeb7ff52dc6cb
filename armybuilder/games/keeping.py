"""What becomes of a design: it is saved, added to a list, or put in place of one of a list's entries."""

from dataclasses import replace

from django.db import transaction

from armybuilder.accounts.models import User
from armybuilder.catalogues import designs, personal
from armybuilder.lists import store
from armybuilder.lists.builder import operations
from armybuilder.lists.drafts import Draft
from units.models import Design
from units.models.keys import new_key
from units.rules import edits, limits
from units.rules.tree import ArmyList, Entry

from .designing import WorkshopDesign


def save(owner: User, designed: WorkshopDesign, design: Design | None, token: str, *, as_copy: bool) -> Design:
    """Only the player's own design is changed. A built-in one is copied."""
    if design is None or design.owner_id != owner.pk or as_copy:
        design = _new_design(owner, designed, token)
    name = designed.entry.name or f"My {designed.item.name.lower()}"
    if name != design.name:
        design.name = _free_name(name, design)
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


def _free_name(name: str, design: Design) -> str:
    """Wasp, or else Wasp (copy), Wasp (copy 2) and so on: two of one name could not be told apart in the builder."""
    others = designs.available(design.owner_id, design.ruleset).exclude(key=design.key)
    taken = set(others.values_list("name", flat=True))
    free = name
    copies = 0
    while free in taken:
        copies += 1
        ending = " (copy)" if copies == 1 else f" (copy {copies})"
        free = name[: limits.NAME - len(ending)] + ending
    return free


@transaction.atomic
def put_in_list(
    owner: User, ruleset: str, entry: Entry, draft: Draft | None, replaced_id: str | None, token: str
) -> store.Outcome:
    """With no `draft` it makes a list, which a refusal takes away again."""
    if draft:
        saved = draft.saved
    else:
        saved = store.create(owner, ArmyList(ruleset), personal.revision_in_use(owner.pk, ruleset))

    def put(current: Draft) -> Draft:
        if replaced_id is None:
            return operations.added(current, entry)
        return _replaced(current, replaced_id, entry)

    outcome = store.apply(owner, saved.key, [store.Edit(put, token or new_key())])
    if outcome.refusals:
        raise outcome.refusals[0]
    return outcome


def _replaced(draft: Draft, entry_id: str, entry: Entry) -> Draft:
    if edits.find(draft.army, entry_id).unit != entry.unit:
        raise edits.Gone
    army = edits.take_design(draft.army, entry_id, entry)
    army = edits.describe(army, entry_id, name=entry.name)
    name = entry.name or draft.catalogue.items[entry.unit].name
    return replace(draft, army=army, label=f"Redesigned {name}")
