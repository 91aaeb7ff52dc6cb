"""Saying "not now", with a way to send the same request again."""

from contextlib import suppress

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from .htmx import is_htmx


def try_again(request: HttpRequest, message: str, status: int) -> HttpResponse:
    """The page holds all that was typed, and is drawn without the database, which may be what is wrong."""
    if is_htmx(request):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    context: dict[str, object] = {"message": message, "posted": request.method == "POST"}
    # The CSRF token that was sent goes back with the rest, and no new one: a forged form must stay forged.
    with suppress(BadRequest, SuspiciousOperation, MultiPartParserError, OSError):
        sent = [(name, value) for name, values in request.POST.lists() for value in values]
        context["fields"] = [(name, value) for name, value in sent if "password" not in name]
        context["passwords"] = [(name, _PASSWORDS.get(name, "Password")) for name, _ in sent if "password" in name]
        context["files"] = [(name, file.name) for name, files in request.FILES.lists() for file in files]
    response = HttpResponse(render_to_string("web/try_again.html", context), status=status)
    add_never_cache_headers(response)
    return response


_PASSWORDS = {"old_password": "Current password", "new_password": "New password"}
