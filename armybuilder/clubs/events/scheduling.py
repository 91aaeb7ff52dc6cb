"""Saving an event with its sides, and starting one from another."""

from collections import Counter
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from units.rules.names import same_name
from units.rules.refusal import Refusal

from ..models import Entrant, Event, Side
from . import rulings
from .entries import locked_event


def like(past: Event) -> Event:
    """An unsaved copy, moved on by whole weeks until its deadline is ahead. Its times keep their place on the clock."""
    weeks = timedelta(weeks=max(1, (timezone.now() - past.deadline).days // 7 + 1))
    event = Event(**{name: getattr(past, name) for name in ("club", "name", "about", "venue", "places", "invitees")})
    event.time_zone, event.revision = past.time_zone, past.revision
    for name in ("starts_at", "deadline", "reveal_at"):
        if moment := getattr(past, name):
            setattr(event, name, moment.astimezone(past.zone) + weeks)
    return event


@transaction.atomic
def save(event: Event, values: Mapping[str, Any], sides: list[Side]) -> tuple[Event, int]:
    """Gives the event, and how many submitted lists were returned because they break its new limits."""
    if len({same_name(side.name) for side in sides}) < len(sides):
        raise Refusal("Two sides have the same name. Rename one.")
    if event.pk:
        event = locked_event(event.pk)
        event.edits += 1
        if event.revealed:
            event.revealed_at = event.revealed_at or event.reveal_at
    old_revision = event.revision_id
    for name, value in values.items():
        setattr(event, name, value)
    event.save()
    old = {side.pk: side for side in event.sides.all()}
    for side in sides:
        side.event, side.pk = event, side.pk if side.pk in old else None
        side.save()
    _keep_places(event, sides, old)
    same = {
        s.pk for s in sides if event.revision_id == old_revision and s.pk in old and s.settings == old[s.pk].settings
    }
    affected = event.entrants.filter(receipt__isnull=False).exclude(side__in=same)
    return event, sum(not rulings.check_again(entrant) and not entrant.left for entrant in affected)


@transaction.atomic
def delete(event: Event) -> None:
    if locked_event(event.pk).entrants.filter(left="").exists():
        raise Refusal("Players have signed up. Cancel the event under Edit, so that its page tells them.")
    event.delete()


def _keep_places(event: Event, sides: list[Side], old: dict[int, Side]) -> None:
    """No change to an event takes a place from someone who has one."""
    taken = Counter(event.entrants.filter(left="").values_list("side", flat=True))
    if event.places and taken.total() > event.places:
        raise Refusal(f"{taken.total()} places are taken already. Remove an entry before you offer fewer.")
    for side in sides:
        if side.places and taken[side.pk] > side.places:
            raise Refusal(f"{side.name} has {taken[side.pk]} players already. Remove an entry before you offer fewer.")
    for pk in old.keys() - {side.pk for side in sides}:
        if taken[pk]:
            raise Refusal(f"{old[pk].name} has players, so it cannot be dropped. Remove their entries first.")
        old[pk].entrants.update(side=sides[0], receipt=None, state=Entrant.State.MISSING, comment="")
        old[pk].delete()
