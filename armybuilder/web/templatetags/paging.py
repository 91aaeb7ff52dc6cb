from collections.abc import Sequence
from typing import Any

from django import template
from django.http import QueryDict

from .. import paging

register = template.Library()


@register.simple_tag(takes_context=True)
def named_page(context: template.Context, name: str, rows: Sequence[Any], size: int) -> paging.NamedPage:
    """The page of `rows` that the request's form or address asks for."""
    asked = ""
    if request := context.get("request"):
        asked = request.POST.get("page") or request.GET.get("page", "")
    return paging.named_page(name, rows, size, asked)


@register.simple_tag(takes_context=True)
def page_address(context: template.Context, page: str, kept_query: str) -> str:
    query = QueryDict(kept_query, mutable=True) if kept_query else context["request"].GET.copy()
    query["page"] = page
    return f"?{query.urlencode()}"
