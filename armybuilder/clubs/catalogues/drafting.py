"""The draft of a club's catalogue: changing it, and publishing it as a revision."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction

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

    @cached_property
    def changes(self) -> list[Change]:
        """Since the last revision, or from the built-in catalogue if there is none."""
        before = catalogues.load(self.published) if self.published else self.built_in
        return changes.between(before, self.catalogue)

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


@transaction.atomic
def edit(row: ClubCatalogue, action: Callable[[Overlay], Overlay]) -> None:
    """Store what `action` makes of the draft as it stands now."""
    draft = _locked(row)
    edited = action(draft.overlay)
    draft.row.items = [itemfile.write_item(item, row.game) for item in edited.own.values()]
    draft.row.save(update_fields=["items"])


def put(row: ClubCatalogue, item: Item) -> None:
    edit(row, lambda overlay: overlay.with_items([item]))


def drop(row: ClubCatalogue, key: str) -> None:
    edit(row, lambda overlay: overlay.without(key))


@transaction.atomic
def discard(row: ClubCatalogue) -> None:
    published = _locked(row).published
    edit(row, lambda overlay: overlay.with_only(personal.items_of(published).values()))
    ClubCatalogue.objects.filter(pk=row.pk).update(house_rules=published.notes if published else "")
    if published:
        CatalogueSeries.objects.filter(pk=row.catalogue_id).update(name=published.name)


@transaction.atomic
def publish(row: ClubCatalogue, seen: str) -> CatalogueRevision:
    """`seen` is the digest of the draft that the organiser reviewed, so that nothing is published unseen."""
    draft = _locked(row)
    if draft.digest != seen:
        raise Refusal("The draft has changed since you reviewed it. Nothing was published: look through it again.")
    if draft.published and not draft.unpublished:
        return draft.published
    return catalogues.publish(draft.row.catalogue, draft.own.values(), notes=draft.row.house_rules, vouched=True)


def _locked(row: ClubCatalogue) -> CatalogueDraft:
    return CatalogueDraft(ClubCatalogue.objects.select_for_update().get(pk=row.pk))
