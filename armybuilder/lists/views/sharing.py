"""A list beyond its builder: the share link, the read-only page, and copies of it."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.accounts import guests
from armybuilder.web.offline import LIST, kept_offline
from units.rules import limits

from .. import sources, store
from ..pages import ACTIONS, ListPage
from ..sources import Source, list_view


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def share(request: HttpRequest, key: str) -> HttpResponse:
    if request.method == "POST":
        revoke = "revoke" in request.POST
        store.set_shared(guests.visitor(request), key, not revoke)
        if revoke:
            messages.success(request, "The link no longer works.")
        return redirect("lists:share", key)
    source = sources.own(request, key)
    return render(request, "lists/share.html", {"source": source, "address": source.address(request)})


@kept_offline(LIST)
@list_view
@require_safe
def read_only(request: HttpRequest, source: Source) -> HttpResponse:
    context = {"source": source, "report": source.report, "actions": ACTIONS.parts(ListPage.of(source))}
    return render(request, "lists/shared.html", context)


@list_view
@require_POST
def copy(request: HttpRequest, source: Source) -> HttpResponse:
    army = source.report.army
    if source.draft:
        suffix = " (copy)"
        army = replace(army, name=source.report.title[: limits.NAME - len(suffix)] + suffix)
    saved = store.copy(guests.owner(request), army, source.revision, source.assignment)
    messages.success(request, "This is your own copy.")
    return redirect(saved)
