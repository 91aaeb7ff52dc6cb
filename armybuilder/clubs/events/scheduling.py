"""Saving an event with its sides, and starting one from another."""

from collections import Counter
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from units.rules.names import same_name
from units.rules.refusal import Refusal

from ..models import Club, Event, Side
from . import rulings
from .entries import locked_event
from .terms import Terms


def like(past: Event) -> Event:
    """An unsaved copy, moved on by whole weeks until its deadline is ahead. Its times keep their place on the clock."""
    deadline, reveal_at = past.deadline, past.reveal_at
    if past.lists_for_round > 1:
        # A later round's times are no guide to the first's.
        deadline, reveal_at = past.starts_at, None
    weeks = timedelta(weeks=max(1, (timezone.now() - deadline).days // 7 + 1))
    event = Event(
        club=past.club,
        name=past.name,
        about=past.about,
        venue=past.venue,
        places=past.places,
        invitees=past.invitees,
        time_zone=past.time_zone,
        revision=past.revision,
        scenario_document=past.scenario_document,
    )
    for name, moment in (("starts_at", past.starts_at), ("deadline", deadline), ("reveal_at", reveal_at)):
        if moment:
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
        side.event = event
        if side.pk in old:
            side.role = old[side.pk].role
        else:
            side.pk = None
        if faults := Terms(event, side).faults_of_fixed_units():
            raise Refusal(f"The fixed units of {side.name} would not fit. {' '.join(faults)}")
        side.save()
    _keep_places(event, sides, old)
    affected = event.entrants.filter(receipt__isnull=False)
    if event.revision_id == old_revision:
        unchanged = [side.pk for side in sides if side.pk in old and _same_limits(event, side, old[side.pk])]
        affected = affected.exclude(side__in=unchanged)
    returned = 0
    for entrant in affected:
        stands = rulings.check_again(entrant)
        if not stands and not entrant.left:
            returned += 1
    return event, returned


def announced_already(club: Club, values: Mapping[str, Any], sides: list[Side]) -> Event | None:
    """The club's event that is the same in every way. The Back button gives a new form with all that was typed."""
    wanted = [(side.name, side.role, side.places, side.settings) for side in sides]
    for event in club.events.filter(cancelled=False, **values):
        if list(event.sides.values_list("name", "role", "places", "settings")) == wanted:
            return event
    return None


@transaction.atomic
def delete(event: Event) -> None:
    if locked_event(event.pk).entrants.filter(left="").exists():
        raise Refusal("Players have signed up. Cancel the event under Edit the event, so that its page tells them.")
    if event.rounds.exists():
        raise Refusal("The event has rounds, and its standings are public. Cancel it under Edit the event.")
    event.delete()


def _same_limits(event: Event, one: Side, other: Side) -> bool:
    """A side that was saved before its game gained a setting has that setting at its default."""
    return Terms(event, one).in_force == Terms(event, other).in_force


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
        # Those who have left keep their lists and what was decided, in case they come back.
        moved = list(old[pk].entrants.all())
        old[pk].entrants.update(side=sides[0])
        old[pk].delete()
        for entrant in moved:
            rulings.check_again(entrant)
