"""The models that a player owns: a count of each unit, for each game."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from armybuilder.accounts.models import User
from units.models.keys import new_key
from units.rules import limits
from units.rules.refusal import Refusal

from .models import Collection

#: Of one unit: all that the largest list could need.
MOST_OWNED = limits.PIECES
#: Different units in one game: more than the largest catalogue has.
MOST_UNITS = 50_000

#: Given how many of a unit are owned and how many are counted now, how many are owned afterwards.
Way = Callable[[int, int], int]


def as_counted(_owned: int, counted: int) -> int:
    return counted


@dataclass(frozen=True)
class Counted:
    """So many of one unit."""

    unit: str
    name: str
    count: int


@dataclass(frozen=True)
class Change:
    name: str
    before: int
    after: int


def counts_of(user_id: int | None, ruleset: str) -> dict[str, int]:
    """By unit key, in one query. A unit of which none is owned is left out."""
    if user_id is None:
        return {}
    own = Collection.objects.filter(owner_id=user_id, ruleset=ruleset)
    return own.values_list("counts", flat=True).first() or {}


def collection_of(user: User | None, ruleset: str) -> Collection:
    """An empty one, not yet stored, if the player has none."""
    found = Collection.objects.filter(owner=user, ruleset=ruleset).first() if user else None
    return found or Collection(owner_id=user.pk if user else None, ruleset=ruleset)


@transaction.atomic
def set_by_hand(user: User, ruleset: str, counted: list[Counted]) -> None:
    """Other units are left alone. These counts are the player's last word, so no Undo takes them back."""
    collection = _locked(user, ruleset)
    for each in counted:
        collection.before.pop(each.unit, None)
    _store(collection, counted)


@transaction.atomic
def take_in(user: User, ruleset: str, counted: list[Counted], way: Way) -> str:
    """Change many counts at once. Gives the name of the change, for `undo`, or "" if no count changed."""
    collection = _locked(user, ruleset)
    before, changed = {}, []
    for each in counted:
        owned = collection.counts.get(each.unit, 0)
        if (after := way(owned, each.count)) != owned:
            before[each.unit] = owned
            changed.append(Counted(each.unit, each.name, after))
    if not changed:
        return ""
    collection.before, collection.last_change = before, new_key()
    _store(collection, changed)
    return collection.last_change


def last_changes(collection: Collection) -> list[Change]:
    """What `undo` would take back, by name."""
    changes = []
    for unit, before in collection.before.items():
        changes.append(Change(collection.names[unit], before, collection.counts.get(unit, 0)))
    return sorted(changes, key=lambda change: change.name)


@transaction.atomic
def undo(user: User, ruleset: str, change: str) -> None:
    collection = _locked(user, ruleset)
    if change != collection.last_change or not collection.before:
        raise Refusal("That has been undone already, or your counts have changed since. Nothing was changed now.")
    earlier = [Counted(unit, collection.names[unit], count) for unit, count in collection.before.items()]
    collection.before, collection.last_change = {}, ""
    _store(collection, earlier)


def _locked(user: User, ruleset: str) -> Collection:
    """It is the user that is locked, since the collection may not be there yet."""
    User.objects.select_for_update().get(pk=user.pk)
    return collection_of(user, ruleset)


def _store(collection: Collection, counted: list[Counted]) -> None:
    units_before = len(collection.counts)
    for each in counted:
        if each.count > MOST_OWNED:
            raise Refusal(f"That would make {each.count:,} of {each.name}; the limit is {MOST_OWNED:,}.")
        if each.count:
            collection.counts[each.unit] = each.count
        else:
            collection.counts.pop(each.unit, None)
    if len(collection.counts) > max(MOST_UNITS, units_before):
        raise Refusal(f"You can count at most {MOST_UNITS:,} different units in one game.")
    collection.names = _names_in_use(collection) | {each.unit: each.name for each in counted}
    collection.save()


def _names_in_use(collection: Collection) -> dict[str, str]:
    in_use = collection.counts.keys() | collection.before.keys()
    return {unit: name for unit, name in collection.names.items() if unit in in_use}
