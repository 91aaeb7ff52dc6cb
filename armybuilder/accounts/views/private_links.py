"""The private link: showing it, replacing it and following it."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.web.links import to_pass_on

from .. import guests
from ..models import PrivateLink


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest) -> HttpResponse:
    user = guests.visitor(request)
    if user is None or not user.is_guest:
        return redirect("lists:mine")
    if request.method == "POST":
        with transaction.atomic():
            user.private_links.all().delete()
            user.private_links.create()
        messages.success(request, "This is your new link. The old one no longer works.")
        return redirect("accounts:private-link")
    link = user.private_links.earliest("pk")
    address = to_pass_on(reverse("accounts:follow-link", args=[link.key]), request)
    return render(request, "accounts/private_link.html", {"address": address})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def follow(request: HttpRequest, key: str) -> HttpResponse:
    """Asks first, so that a chat app's preview of the link changes nothing."""
    linked = get_object_or_404(PrivateLink, key=key, user__is_guest=True).user
    here = guests.visitor(request)
    if here == linked:
        return redirect("lists:mine")
    if request.method != "POST":
        return render(request, "accounts/follow_link.html")
    if here is None:
        guests.enter(request, linked)
    elif here.is_guest:
        guests.merge(here, linked)
        guests.enter(request, linked)
    else:
        guests.merge(linked, here)
    return redirect("lists:mine")
