"""The draft of a club's catalogue: changing it, and publishing it as a revision."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from django.db import transaction
from django.shortcuts import get_object_or_404

from armybuilder.catalogues import changes, personal
from armybuilder.catalogues.changes import Change
from armybuilder.catalogues.overlay import Overlay
from units import catalogues
from units.models import CatalogueRevision, CatalogueSeries
from units.rules import itemfile
from units.rules.catalogue import Catalogue, Item
from units.rules.refusal import Refusal

from ..models import Club, ClubCatalogue


@dataclass(frozen=True)
class CatalogueDraft:
    row: ClubCatalogue

    @cached_property
    def built_in(self) -> Catalogue:
        return catalogues.built_in(self.row.catalogue.ruleset)

    @cached_property
    def overlay(self) -> Overlay:
        items = [itemfile.read_item(raw, self.row.game) for raw in self.row.items]
        return Overlay(self.built_in, {item.key: item for item in items}, self.row.catalogue.name)

    @property
    def own(self) -> Mapping[str, Item]:
        return self.overlay.own

    @property
    def catalogue(self) -> Catalogue:
        return self.overlay.catalogue

    @property
    def published(self) -> CatalogueRevision | None:
        return self.row.catalogue.current

    @property
    def in_force(self) -> Catalogue:
        """The last revision, or the built-in catalogue if there is none."""
        return catalogues.load(self.published) if self.published else self.built_in

    @cached_property
    def changes(self) -> list[Change]:
        edited = self.overlay.edited_since(personal.items_of(self.published))
        return changes.between(self.in_force, self.catalogue, edited)

    @property
    def rules_changed(self) -> bool:
        published_rules = self.published.notes if self.published else ""
        return self.row.house_rules != published_rules

    @property
    def unpublished(self) -> bool:
        if self.published is None:
            return True
        renamed = self.published.name != self.row.catalogue.name
        return renamed or self.rules_changed or bool(self.changes)

    @property
    def digest(self) -> str:
        """Names all that publishing would freeze."""
        return itemfile.digest([self.built_in.revision, self.row.catalogue.name, self.row.items, self.row.house_rules])


@transaction.atomic
def start(club: Club, ruleset: str, name: str) -> ClubCatalogue:
    return club.catalogues.create(catalogue=CatalogueSeries.objects.create(ruleset=ruleset, name=name))


def untouched(club: Club, ruleset: str, name: str) -> ClubCatalogue | None:
    """A draft that is just as `start` made it."""
    unpublished = club.catalogues.filter(catalogue__ruleset=ruleset, catalogue__name=name, catalogue__current=None)
    return unpublished.filter(items=[], house_rules="").first()


@transaction.atomic
def edit(row: ClubCatalogue, action: Callable[[Overlay], Overlay]) -> None:
    """Store what `action` makes of the draft as it stands now."""
    draft = locked(row)
    edited = action(draft.overlay)
    draft.row.items = [itemfile.write_item(item, row.game) for item in edited.own.values()]
    _remember_caps(draft, edited)
    draft.row.save(update_fields=["items", "caps_before_bans"])


def _remember_caps(draft: CatalogueDraft, edited: Overlay) -> None:
    """However an item came to be banned."""
    for key, item in edited.own.items():
        before = draft.own.get(key) or draft.built_in.items.get(key)
        if item.cap == 0 and before and before.cap != 0:
            draft.row.caps_before_bans[key] = before.cap


def allowed(row: ClubCatalogue, item: Item) -> Item:
    """A banned item, as it was before the ban."""
    return replace(item, cap=row.caps_before_bans.get(item.key), retired=False)


@transaction.atomic
def set_banned(row: ClubCatalogue, key: str, banned: bool) -> None:
    draft = locked(row)
    item = draft.catalogue.units.get(key)
    if item is None:
        raise Refusal("That unit is no longer in the draft.")
    if banned:
        put(row, replace(item, cap=0))
    elif item.cap == 0 or item.retired:
        put(row, allowed(draft.row, item))


def put(row: ClubCatalogue, item: Item) -> None:
    edit(row, lambda overlay: overlay.with_items([item]))


@transaction.atomic
def drop(row: ClubCatalogue, key: str) -> None:
    """Back to the built-in item, or gone if the club added it.

    One that has been published stays, retired and banned, so that a list that has it is told so by its name.
    """
    draft = locked(row)
    published = personal.items_of(draft.published).get(key)
    if published and key not in draft.built_in.items:
        put(row, replace(draft.own.get(key, published), retired=True, cap=0))
    else:
        edit(row, lambda overlay: overlay.without(key))


@transaction.atomic
def discard(row: ClubCatalogue) -> None:
    published = locked(row).published
    edit(row, lambda overlay: overlay.with_only(personal.items_of(published).values()))
    ClubCatalogue.objects.filter(pk=row.pk).update(house_rules=published.notes if published else "")
    if published:
        CatalogueSeries.objects.filter(pk=row.catalogue_id).update(name=published.name)


@transaction.atomic
def publish(row: ClubCatalogue, seen: str) -> CatalogueRevision:
    """`seen` is the digest of the draft that the organiser reviewed, so that nothing is published unseen."""
    draft = locked(row)
    if draft.digest != seen:
        raise Refusal("The draft has changed since you reviewed it. Nothing was published: look through it again.")
    if draft.published and not draft.unpublished:
        return draft.published
    return catalogues.publish(draft.row.catalogue, draft.own.values(), notes=draft.row.house_rules, vouched=True)


def locked(row: ClubCatalogue) -> CatalogueDraft:
    return CatalogueDraft(get_object_or_404(ClubCatalogue.objects.select_for_update(), pk=row.pk))
