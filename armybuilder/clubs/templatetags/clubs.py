"""Filters for the clubs' templates."""

from datetime import datetime

from django import template

from armybuilder.web import qr

from ..models import Event

register = template.Library()
register.filter("qr", qr.svg)


@register.filter
def at(moment: datetime, event: Event) -> str:
    return event.when(moment)
