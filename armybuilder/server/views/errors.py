"""Errors: a page for a browser, plain text for a script on one, and JSON on the JSON routes."""

import sys

from django.conf import settings
from django.core import exceptions
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from armybuilder.outage import is_outage
from armybuilder.web.htmx import is_htmx
from armybuilder.web.retry import try_again

_OUTAGE = "The server's database is down or full. Earlier work is safe."


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
    causes: dict[type[Exception], str] = {
        exceptions.DisallowedHost: "This site does not answer to that name. "
        "If you run it, add the name to ARMYBUILDER_HOSTS.",
        exceptions.RequestDataTooBig: f"A form may hold at most {megabytes} MB.",
        exceptions.TooManyFieldsSent: f"A form may hold at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields.",
        exceptions.TooManyFilesSent: f"A form may hold at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files.",
    }
    return _answer(request, 400, causes.get(type(exception), "The request could not be read. Reload and try again."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, 403, "You are not signed in as someone who may do that.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The same for a private thing as for one that never was."""
    return _answer(request, 404, "Nothing is at this address, or it is not yours to see.")


def server_error(request: HttpRequest) -> HttpResponse:
    # A sign-in that was rolled back has still changed the CSRF secret, and a retry carries the old one.
    request.META["CSRF_COOKIE_NEEDS_UPDATE"] = False
    if not is_outage(sys.exception()):
        return _answer(request, 500, "Something went wrong on the server. Earlier work is safe.")
    response = _answer(request, 503, _OUTAGE) if _is_api(request) else try_again(request, _OUTAGE, 503)
    response["Retry-After"] = 10
    return response


def _is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _answer(request: HttpRequest, status: int, message: str) -> HttpResponse:
    response: HttpResponse
    if _is_api(request):
        response = JsonResponse({"error": message}, status=status)
    elif is_htmx(request):
        response = HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    else:
        # Only these two ask who is there. The others must work when that is what failed.
        asking = request if status in (403, 404) else None
        response = HttpResponse(render_to_string(f"{status}.html", {"message": message}, asking), status=status)
    add_never_cache_headers(response)
    return response
