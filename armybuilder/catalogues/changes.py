"""How one catalogue differs from another, in words."""

from collections.abc import Container
from dataclasses import dataclass

from units import catalogues
from units.rules import standard
from units.rules.catalogue import Catalogue, Item
from units.rules.evaluation import sample
from units.rules.tree import Entry

REMOVED = "removed"


@dataclass(frozen=True)
class Change:
    item: Item
    #: The catalogue that it is an item of.
    catalogue: Catalogue
    #: The catalogue that it differs from, or None if it has been removed from its own.
    before: Catalogue | None

    @property
    def words(self) -> str:
        return difference(self.before, self.item) if self.before else REMOVED

    @property
    def price(self) -> str:
        if self.item.key not in self.catalogue.units:
            return ""
        return sample(Entry(self.item.key), self.catalogue).price


def between(before: Catalogue, after: Catalogue, edited: Container[str] = ()) -> list[Change]:
    """An item that plays as it did counts only if someone `edited` it, since an upgrade may describe all anew."""
    changes = []
    for key, item in after.items.items():
        old = before.items.get(key)
        if item is old or item == old:
            continue
        if old is None or key in edited or not standard.plays_alike(standard.completed(item, old), old, after.game):
            changes.append(Change(item, after, before))
    for key, item in before.items.items():
        if key not in after.items:
            changes.append(Change(item, before, None))
    return changes


def from_built_in(catalogue: Catalogue) -> list[Change]:
    """What its players need to know, which leaves out a unit that was added and has been taken away again."""
    built_in = catalogues.built_in(catalogue.game.key)
    changes = []
    for change in between(built_in, catalogue):
        came_and_went = change.item.retired and change.item.key not in built_in.items
        if change.before and not came_and_went:
            changes.append(change)
    return changes


def difference(before: Catalogue, item: Item) -> str:
    """More than `Catalogue.difference` says: which designs are approved, a new item's figures, and the note."""
    old = before.items.get(item.key)
    words = [before.difference(item).replace("other approved designs", _approved(item))]
    if words == ["retired; banned"]:
        words = ["removed, and so banned"]
    if old is None:
        words += _figures(before, item)
    old_note = old.note if old else ""
    if item.note != old_note:
        words = [each for each in words if each != "another description"]
        words.append(f"note: {item.note.rstrip('.')}" if item.note else "no note")
    return "; ".join(words)


def _approved(item: Item) -> str:
    if not item.approved:
        return "any design is allowed"
    return "approved designs: " + ", ".join(design.name for design in item.approved)


def _figures(catalogue: Catalogue, item: Item) -> list[str]:
    """Those that are not at their defaults."""
    words = ["home-made"] if item.home_made else []
    for stat in catalogue.game.kind(item.kind).stats:
        value = item.stats[stat.key]
        if value != stat.default and not stat.descriptive:
            words.append(f"{stat.label}: {stat.show(value)}")
    if item.cap is not None:
        words.append(item.cap_in_words)
    return words
