"""The models that a player owns: a count of each unit, for each game."""

from .models import Collection


def counts_of(user_id: int | None, ruleset: str) -> dict[str, int]:
    """By unit key, in one query. A unit of which none is owned is left out."""
    if user_id is None:
        return {}
    own = Collection.objects.filter(owner_id=user_id, ruleset=ruleset)
    return own.values_list("counts", flat=True).first() or {}
