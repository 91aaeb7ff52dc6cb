"""The ready-made units that a player may use."""

from django.db.models import Q, QuerySet

from units.models import Design


def available(owner_id: int | None, ruleset: str) -> QuerySet[Design]:
    """The built-in designs, then the player's own."""
    built_in_or_own = Q(owner=None) | Q(owner_id=owner_id)
    return Design.objects.filter(built_in_or_own, ruleset=ruleset, deleted=False).order_by("position", "pk")
