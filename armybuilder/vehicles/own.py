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
    """A sheet can change a checked vehicle's facts and leave its mark standing, so the mark alone is not enough."""
    ours = built_in.get(item.key, item)
    same = all(item.stats[key] == ours.stats.get(key) for key in ("gun_mm", "armour_mm", "speed_mph"))
    return same and item.stats["figures"] == "checked"
