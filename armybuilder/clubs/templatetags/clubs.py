"""What the clubs' templates need, and what clubs add to the builder."""

from datetime import datetime
from typing import Any

from django import template

from armybuilder.lists.drafts import Draft
from armybuilder.web import qr

from .. import access
from ..models import Entrant, Event, Holder, Organiser
from ..terms import Terms

register = template.Library()
register.filter("qr", qr.svg)


@register.filter
def at(moment: datetime, event: Event) -> str:
    return event.when(moment)


@register.simple_tag
def may_publish(user: Any) -> bool:
    return user.is_authenticated and not user.is_guest and Organiser.objects.filter(user=user).exists()


@register.simple_tag
def entries_of(user: Any) -> list[Entrant]:
    if not user.is_authenticated:
        return []
    return list(access.ENTRANTS.filter(holders__user=user.pk).order_by("-event__starts_at")[:20])


@register.simple_tag
def entries_for(draft: Draft) -> list[dict[str, Any]]:
    """The entries that a list is being built for, each with whether the builder's verdict is the event's."""
    holds = Holder.objects.filter(saved=draft.saved, user=draft.saved.owner_id, entrant__left="")
    entrants = (each.entrant for each in holds.select_related("entrant__event__revision", "entrant__side"))
    return [
        {"entrant": entrant, "as_set": Terms(entrant.event, entrant.side).hold_for(draft.army, draft.revision)}
        for entrant in entrants
        if not entrant.event.cancelled
    ]
