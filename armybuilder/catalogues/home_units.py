"""The units that a player has designed, in their own catalogue."""

import secrets
from collections.abc import Iterable
from dataclasses import replace

from django.utils.text import slugify

from armybuilder.accounts.models import User
from units.models import CatalogueSeries
from units.rules import limits, names, registry
from units.rules.catalogue import Catalogue, Item

from . import personal
from .overlay import Overlay


def of_player(owner_id: int | None, ruleset: str) -> dict[str, Item]:
    own = personal.items_of(personal.own_revision(owner_id, ruleset))
    return {key: item for key, item in own.items() if item.home_made}


def new_key(name: str) -> str:
    """Such a unit travels to others' lists and to clubs, where another of its name must not be taken for it."""
    return f"own-{slugify(name)[:40] or 'unit'}-{secrets.token_hex(3)}"


def namesake(item: Item, others: Iterable[Item]) -> Item | None:
    """Another unit on offer that could not be told from this one by its name."""
    name = names.same_name(item.name)
    for other in others:
        if other.key != item.key and not other.retired and names.same_name(other.name) == name:
            return other
    return None


def bring_together(guest: User, into: User) -> None:
    """A player has one catalogue of designed units to a game, so a guest's units join the account's."""
    for theirs in CatalogueSeries.objects.filter(owner=guest, current__isnull=False):
        in_use = personal.own_revision(into.pk, theirs.ruleset)
        if in_use and registry.game(theirs.ruleset).designer:
            _take_over(theirs, into)
            # The guest's lists keep their numbers, and are offered the joined catalogue as an update.
            theirs.revisions.update(catalogue=in_use.catalogue_id, number=None)
            theirs.delete()


def _take_over(theirs: CatalogueSeries, into: User) -> None:
    arriving = personal.items_of(theirs.current).values()

    def join(overlay: Overlay) -> Overlay:
        for item in arriving:
            if overlay.own.get(item.key, item) != item:
                item = replace(item, key=new_key(item.name))
            overlay = overlay.with_items([_under_a_free_name(item, overlay.catalogue)])
        return overlay

    personal.change(into, theirs.ruleset, join, "Added the units from another browser")


def _under_a_free_name(item: Item, catalogue: Catalogue) -> Item:
    renamed = item
    number = 1
    while namesake(renamed, catalogue.on_offer):
        number += 1
        ending = f" ({number})"
        renamed = replace(item, name=item.name[: limits.NAME - len(ending)] + ending)
    return renamed
