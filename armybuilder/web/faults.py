"""Saying no: the same message as a page for a browser, and as plain text for a script on one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from .htmx import is_htmx


def refuse(request: HttpRequest, message: str, status: int = 400) -> HttpResponse:
    if is_htmx(request):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    return render(request, "web/refused.html", {"message": message}, status=status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refuse(request, "This page has expired, or cookies are off. Reload it and try again.", 403)
