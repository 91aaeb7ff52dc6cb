from django import template

from ..tabs import Frame, frame_of

register = template.Library()


@register.simple_tag(takes_context=True)
def game_frame(context: template.Context) -> Frame:
    """The tabs of the page's `game`, as seen from the page's own address."""
    return frame_of(context["game"], context["request"].path)
