"""A player's own GEV-WWII catalogue. Every change is one more revision, and no list is touched."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from django.db import transaction

from armybuilder.accounts.models import User
from armybuilder.lists import updates
from units import catalogues
from units.models import Catalogue, CatalogueRevision
from units.rules.catalogue import Item
from units.rules.refusal import Refusal
from units.rules.wwii import GAME
from units.sheets import grid

NAME = "My catalogue"
#: Room for the largest sheet, and for changes to everything that is built in.
MOST_ITEMS = grid.ROWS + 1_000

Items = dict[str, Item]


def in_use(user: User | None) -> CatalogueRevision:
    """What the player's new lists start on: their own catalogue, or else the built-in one."""
    return updates.starting_revision(user.pk if user else None, GAME.key)


def is_checked(item: Item, built_in: Mapping[str, Item]) -> bool:
    """A sheet can change a checked vehicle's facts and leave its mark standing, so the mark alone is not enough."""
    ours = built_in.get(item.key, item)
    same = all(item.stats[key] == ours.stats.get(key) for key in ("gun_mm", "armour_mm", "speed_mph"))
    return same and item.stats["figures"] == "checked"


def items_of(revision: CatalogueRevision | None) -> Items:
    return {item.key: item for item in catalogues.own_items(revision)} if revision else {}


@transaction.atomic
def change(user: User, edit: Callable[[Items], object], notes: str, *, seen: CatalogueRevision | None = None) -> bool:
    """Let `edit` alter the player's own items in place. False if it altered nothing.

    With `seen`, it is refused unless that is still the revision in use.
    """
    User.objects.select_for_update().get(pk=user.pk)
    revision = in_use(user)
    if seen and seen != revision:
        raise Refusal("Your catalogue has just changed in another tab. Look over this again, then repeat it.")
    before = items_of(revision)
    edit(after := dict(before))
    # An item that is as built in is left out, so that it follows the built-in one from now on.
    built_in = catalogues.built_in(GAME.key).items
    after = {key: item for key, item in after.items() if item != built_in.get(key)}
    if after == before:
        return False
    if len(after) > MOST_ITEMS:
        raise Refusal(f"A catalogue holds at most {MOST_ITEMS:,} entries of your own. Undo an earlier import first.")
    catalogue = revision.catalogue
    if catalogue is None or catalogue.built_in:
        catalogue = Catalogue.objects.create(ruleset=GAME.key, name=NAME, owner=user)
    catalogues.publish(catalogue, after.values(), notes=notes)
    return True


def save(user: User, items: Iterable[Item], notes: str, *, seen: CatalogueRevision) -> bool:
    return change(user, lambda own: own.update({item.key: item for item in items}), notes, seen=seen)


@transaction.atomic
def use(catalogue: Catalogue) -> None:
    """The catalogue with the latest revision is the one in use."""
    current = Catalogue.objects.select_for_update().get(pk=catalogue.pk).current
    catalogues.publish(catalogue, items_of(current).values(), notes="Chosen for new lists")


@dataclass(frozen=True)
class Step:
    revision: CatalogueRevision
    #: None for the first.
    previous: CatalogueRevision | None

    def undo(self, user: User) -> tuple[bool, int]:
        """Put back what this step changed. Gives whether anything was, and how many later changes kept their place."""
        before, after = items_of(self.previous), items_of(self.revision)
        touched = [key for key in before | after if before.get(key) != after.get(key)]
        kept = []

        def put_back(own: Items) -> None:
            for key in touched:
                if own.get(key) not in (before.get(key), after.get(key)):
                    kept.append(key)
                elif key in before:
                    own[key] = before[key]
                else:
                    own.pop(key, None)

        notes = self.revision.notes
        notes = notes.removeprefix("Undone: ") if notes.startswith("Undone: ") else f"Undone: {notes}"
        return change(user, put_back, notes), len(kept)


def history(revision: CatalogueRevision, most: int = 20) -> list[Step]:
    """The player's latest changes that can be undone, newest first."""
    if revision.catalogue is None or revision.catalogue.built_in:
        return []
    numbered = revision.catalogue.revisions.exclude(number=None).select_related("snapshot").defer("snapshot__entries")
    found = {each.number or 0: each for each in numbered.order_by("-number")[: most + 1]}
    steps = []
    for number, each in found.items():
        previous = found.get(number - 1)
        # A revision on another base only followed the built-in catalogue.
        own_change = (
            previous and previous.snapshot != each.snapshot and previous.snapshot.base_id == each.snapshot.base_id
        )
        if number == 1 or own_change:
            steps.append(Step(each, previous))
    return steps
