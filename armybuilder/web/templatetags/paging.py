from collections.abc import Sequence
from typing import Any

from django import template

from .. import paging

register = template.Library()


@register.simple_tag(takes_context=True)
def named_page(context: template.Context, name: str, rows: Sequence[Any], size: int) -> paging.NamedPage:
    """The page of `rows` that the request's form or address asks for."""
    asked = ""
    if request := context.get("request"):
        asked = request.POST.get("page") or request.GET.get("page", "")
    return paging.named_page(name, rows, size, asked)
