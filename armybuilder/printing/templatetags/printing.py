"""What `printing/_roster.html` needs, so that a page can include it with nothing but a `Source`."""

from functools import lru_cache

from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString

from armybuilder.lists.sources import Source
from armybuilder.web import qr
from armybuilder.web.drawing import inline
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
    return _drawn(track)


# Every copy of a unit has the same tracks, and a list may have thousands of copies.
@lru_cache(maxsize=1024)
def _drawn(track: Track) -> SafeString:
    context = {
        "track": track,
        "is_blank": track.boxes > LONGEST_TRACK,
        "total": f"{track.boxes:,}",
        "groups": [range(size) for size in fives(track)],
    }
    return inline("printing/_track.html", context)
