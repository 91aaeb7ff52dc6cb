"""The draft of a club's catalogue: changing it, comparing it, and publishing it as a revision."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction
from django.utils.text import slugify

from units import catalogues
from units.models import Catalogue as Series
from units.models import CatalogueRevision
from units.rules import itemfile
from units.rules.catalogue import Catalogue, Item
from units.rules.evaluation import sample
from units.rules.refusal import Refusal
from units.rules.tree import Entry

from .models import Club, ClubCatalogue


@dataclass(frozen=True)
class Change:
    item: Item
    words: str
    #: The catalogue that it is an item of.
    catalogue: Catalogue

    @property
    def price(self) -> str:
        fielded = self.item.key in self.catalogue.units
        return sample(Entry(self.item.key), self.catalogue).price if fielded else ""


def difference(before: Catalogue, item: Item) -> str:
    names = ", ".join(design.name for design in item.approved)
    approved = f"approved designs: {names}" if names else "any design is allowed"
    old = before.items.get(item.key)
    words = [before.difference(item).replace("other approved designs", approved)]
    if old is None:
        taken = (stat for stat in before.game.kind(item.kind).stats if stat.default != item.stats[stat.key])
        words += [f"{stat.label}: {stat.show(item.stats[stat.key])}" for stat in taken]
        words += [] if item.cap is None else [item.cap_in_words]
    if item.note != (old.note if old else ""):
        words = [each for each in words if each != "another description"]
        words.append(f"note: {item.note.rstrip('.')}" if item.note else "no note")
    return "; ".join(words)


def changes(before: Catalogue, after: Catalogue) -> list[Change]:
    differing = (item for key, item in after.items.items() if item != before.items.get(key))
    removed = (item for key, item in before.items.items() if key not in after.items)
    return [
        *(Change(item, difference(before, item), after) for item in differing),
        *(Change(item, "removed", before) for item in removed),
    ]


@dataclass(frozen=True)
class Draft:
    row: ClubCatalogue

    @cached_property
    def built_in(self) -> Catalogue:
        return catalogues.built_in(self.row.catalogue.ruleset)

    @cached_property
    def own(self) -> dict[str, Item]:
        items = (itemfile.read_item(raw, self.row.game) for raw in self.row.items)
        return {item.key: item for item in items}

    @cached_property
    def catalogue(self) -> Catalogue:
        return self.built_in.overlaid(self.own.values(), self.row.catalogue.name, "draft", warn=False)

    @property
    def published(self) -> CatalogueRevision | None:
        return self.row.catalogue.current

    @cached_property
    def changes(self) -> list[Change]:
        """Since the last revision, or from the built-in catalogue if there is none."""
        return changes(catalogues.load(self.published) if self.published else self.built_in, self.catalogue)

    @property
    def rules_changed(self) -> bool:
        return self.row.house_rules != (self.published.notes if self.published else "")

    @property
    def unpublished(self) -> bool:
        published = self.published
        return not published or bool(self.changes) or self.rules_changed or published.name != self.row.catalogue.name

    @property
    def digest(self) -> str:
        """Names all that publishing would freeze."""
        return itemfile.digest([self.built_in.revision, self.row.catalogue.name, self.row.items, self.row.house_rules])

    def free_key(self, name: str) -> str:
        """The prefix keeps it clear of units that the built-in catalogue may gain."""
        key = stem = f"club-{slugify(name)[:60] or 'unit'}"
        number = 1
        while key in self.catalogue.items:
            number += 1
            key = f"{stem}-{number}"
        return key


@transaction.atomic
def start(club: Club, ruleset: str, name: str) -> ClubCatalogue:
    return club.catalogues.create(catalogue=Series.objects.create(ruleset=ruleset, name=name))


@transaction.atomic
def edit(row: ClubCatalogue, action: Callable[[Draft], Iterable[Item]]) -> None:
    """Replace the draft's own items with what `action` makes of the draft as it stands now."""
    draft = _locked(row)
    items = {item.key: item for item in action(draft)}
    own = (item for key, item in items.items() if item != draft.built_in.items.get(key))
    draft.row.items = [itemfile.write_item(item, row.game) for item in own]
    draft.row.save(update_fields=["items"])


def put(row: ClubCatalogue, item: Item) -> None:
    edit(row, lambda draft: [*draft.own.values(), item])


def drop(row: ClubCatalogue, key: str) -> None:
    """Back to the built-in item, or gone if the club added it."""
    edit(row, lambda draft: [item for item in draft.own.values() if item.key != key])


@transaction.atomic
def discard(row: ClubCatalogue) -> None:
    published = _locked(row).published
    edit(row, lambda draft: catalogues.own_items(published) if published else [])
    ClubCatalogue.objects.filter(pk=row.pk).update(house_rules=published.notes if published else "")
    if published:
        Series.objects.filter(pk=row.catalogue_id).update(name=published.name)


@transaction.atomic
def publish(row: ClubCatalogue, seen: str) -> CatalogueRevision:
    """`seen` is the digest of the draft that the organiser reviewed, so that nothing is published unseen."""
    draft = _locked(row)
    if draft.digest != seen:
        raise Refusal("The draft has changed since you reviewed it. Nothing was published: look through it again.")
    if draft.published and not draft.unpublished:
        return draft.published
    return catalogues.publish(draft.row.catalogue, draft.own.values(), notes=draft.row.house_rules, vouched=True)


def _locked(row: ClubCatalogue) -> Draft:
    return Draft(ClubCatalogue.objects.select_for_update().get(pk=row.pk))
