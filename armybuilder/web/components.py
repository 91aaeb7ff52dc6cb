"""Tags that wrap a template's own content in a shared part of templates/components. Every template has them."""

from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from units.rules.card import Counter

register = template.Library()


@register.simple_block_tag
def menu(content: SafeString, label: str, of: str = "") -> SafeString:
    """One button that opens onto actions. `of` tells a screen reader which row of many it belongs to."""
    return render_to_string("components/menu.html", {"content": content, "label": label, "of": of})


@register.simple_block_tag
def notice(content: SafeString, tone: str = "") -> SafeString:
    """The tone is "success", "warning", "error" or none. An error is announced."""
    return render_to_string("components/notice.html", {"content": content, "tone": tone})


@register.simple_block_tag
def unit(content: SafeString, name: str, picture: Counter | None = None, price: str = "") -> SafeString:
    """A unit's picture, name and price. The content is the small line under its name."""
    context = {"content": content, "name": name, "picture": picture, "price": price}
    return render_to_string("components/unit.html", context)


@register.simple_block_tag
def tabs(content: SafeString, label: str) -> SafeString:
    return render_to_string("components/tabs.html", {"content": content, "label": label})


@register.inclusion_tag("components/tab.html", takes_context=True)
def tab(context: template.Context, label: str, url: str, current: bool | None = None) -> dict[str, Any]:
    """A link among `tabs`. Unless told, it is the current one if it leads to the page's own path."""
    if current is None:
        current = url.partition("?")[0] == context["request"].path
    return {"label": label, "url": url, "current": current}
