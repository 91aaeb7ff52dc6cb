"""The player's own GEV-WWII catalogue."""

from collections.abc import Iterable, Mapping

from armybuilder.accounts.models import User
from armybuilder.catalogues import personal
from units.models import CatalogueRevision
from units.rules.catalogue import Item
from units.rules.wwii import GAME


def in_use(user: User | None) -> CatalogueRevision:
    return personal.revision_in_use(user.pk if user else None, GAME.key)


def save(user: User, items: Iterable[Item], notes: str, *, seen: CatalogueRevision) -> bool:
    return personal.change(user, GAME.key, lambda overlay: overlay.with_items(items), notes, seen=seen)


def is_checked(item: Item, built_in: Mapping[str, Item]) -> bool:
    """An earlier revision's vehicle may have been marked as checked, and corrected since."""
    return bool(GAME.in_place_of(item, built_in.get(item.key, item)).stats["figures"] == "checked")
