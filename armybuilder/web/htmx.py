"""django-htmx's `request.htmx`, in a form that mypy knows."""

from typing import cast

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class _HtmxRequest(HttpRequest):
    htmx: HtmxDetails


def is_htmx(request: HttpRequest) -> bool:
    return bool(cast(_HtmxRequest, request).htmx)
