"""What becomes of a home-made unit: it is saved in the player's catalogue, and perhaps put in a list."""

from dataclasses import replace

from django.db import transaction

from armybuilder.accounts.models import User
from armybuilder.catalogues import personal
from armybuilder.lists import store, updates
from armybuilder.lists.builder import operations
from armybuilder.lists.drafts import Draft
from units import catalogues
from units.models import CatalogueRevision
from units.rules.catalogue import BUILT_IN, Item
from units.rules.tree import ArmyList, Entry

_WITH_ADDITIONS = ", with home-made units"


def save(owner: User, ruleset: str, item: Item) -> None:
    personal.change(owner, ruleset, lambda overlay: overlay.with_items([item]), f"Saved {item.name}")


@transaction.atomic
def put_in_list(owner: User, ruleset: str, item: Item, draft: Draft | None) -> store.Outcome:
    """Save the unit and add it, or renew it if the list has it already. With no `draft` it makes a list."""
    save(owner, ruleset, item)
    if draft:
        saved = draft.saved
    else:
        saved = store.create(owner, ArmyList(ruleset), personal.revision_in_use(owner.pk, ruleset))

    def put(current: Draft) -> Draft:
        with_it = replace(current, revision=_revision_with(item, current))
        if any(piece.entry.unit == item.key for piece in current.force.everything):
            return replace(with_it, label=f"Redesigned {item.name}")
        return operations.added(with_it, Entry(item.key))

    outcome = store.apply(owner, saved.key, [store.Edit(put)])
    if outcome.refusals:
        raise outcome.refusals[0]
    return outcome


def _revision_with(item: Item, draft: Draft) -> CatalogueRevision:
    """One that has this unit, and has everything else that the list's has, unchanged."""
    wanted = {**draft.catalogue.items, item.key: item}
    for revision in (draft.revision, updates.offered(draft)):
        if revision and _has_all(revision, wanted):
            return revision
    return catalogues.adding(draft.revision, item, _name_once_added_to(draft.revision))


def _has_all(revision: CatalogueRevision, wanted: dict[str, Item]) -> bool:
    items = catalogues.load(revision).items
    return all(items.get(key) == item for key, item in wanted.items())


def _name_once_added_to(revision: CatalogueRevision) -> str:
    """It must not pass for the built-in catalogue, or for a club's."""
    if revision.name in (BUILT_IN, personal.NAME):
        return personal.NAME
    return revision.name.removesuffix(_WITH_ADDITIONS)[:150] + _WITH_ADDITIONS
