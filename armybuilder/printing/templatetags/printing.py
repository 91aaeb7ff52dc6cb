"""What `printing/_roster.html` needs, so that a page can include it with nothing but a `Source`."""

from django import template
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from armybuilder.lists.sources import Source
from armybuilder.web import qr
from units.rules.card import Track

from ..printed_units import LONGEST_TRACK, fives
from ..roster import roster

register = template.Library()
register.filter("roster", roster)
register.filter("qr_code", qr.svg)


@register.filter
def address(source: Source, request: HttpRequest) -> str:
    return source.address(request)


@register.filter
def boxes(track: Track) -> SafeString:
    if track.boxes > LONGEST_TRACK:
        return format_html("{} ______ of {}", track.label, f"{track.boxes:,}")
    return format_html(
        '{} <span role="img" aria-label="{} to tick">{}</span>',
        track.label,
        track.boxes,
        SafeString("".join(f"<span>{'<i></i>' * boxes}</span>" for boxes in fives(track))),
    )
