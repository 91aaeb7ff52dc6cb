"""A player's own catalogue for a game. Every change is one more revision, and no list is touched."""

from collections.abc import Callable

from django.db import transaction

from armybuilder.accounts.models import User
from units import catalogues
from units.models import CatalogueRevision, CatalogueSeries
from units.rules.catalogue import Item
from units.rules.refusal import Refusal

from .overlay import Overlay

NAME = "My catalogue"


def own_revision(owner_id: int | None, ruleset: str) -> CatalogueRevision | None:
    """The latest revision of the player's own catalogues for a game, if they have any."""
    if owner_id is None:
        return None
    own = CatalogueSeries.objects.filter(owner_id=owner_id, ruleset=ruleset, current__isnull=False)
    latest = own.select_related("current").order_by("-current_id").first()
    return latest.current if latest else None


def revision_in_use(owner_id: int | None, ruleset: str) -> CatalogueRevision:
    """What the player's new lists start on: their own catalogue, or else the built-in one."""
    return own_revision(owner_id, ruleset) or catalogues.built_in_revision(ruleset)


def items_of(revision: CatalogueRevision | None) -> dict[str, Item]:
    if revision is None:
        return {}
    return catalogues.own_items_by_key(revision)


@transaction.atomic
def change(
    user: User,
    ruleset: str,
    edit: Callable[[Overlay], Overlay],
    notes: str,
    *,
    seen: CatalogueRevision | None = None,
) -> bool:
    """Make a revision of what `edit` gives. False if it changed nothing.

    With `seen`, it is refused unless that is still the revision in use.
    """
    User.objects.select_for_update().get(pk=user.pk)
    revision = revision_in_use(user.pk, ruleset)
    if seen and seen != revision:
        raise Refusal("Your catalogue has just changed in another tab. Look over this again, then repeat it.")
    before = Overlay(catalogues.built_in(ruleset), items_of(revision), NAME)
    after = edit(before)
    if not after.edited_since(before.own):
        return False
    series = revision.catalogue
    if series is None or series.built_in:
        series = CatalogueSeries.objects.create(ruleset=ruleset, name=NAME, owner=user)
    catalogues.publish(series, after.own.values(), notes=notes)
    return True


@transaction.atomic
def use(series: CatalogueSeries) -> None:
    """The catalogue with the latest revision is the one in use."""
    current = CatalogueSeries.objects.select_for_update().get(pk=series.pk).current
    catalogues.publish(series, items_of(current).values(), notes="Chosen for new lists")
