from django import template

from ..locations import Location

register = template.Library()


@register.simple_tag
def list_url(location: Location, view: str, *args: object) -> str:
    return location.url_of(view, *args)
