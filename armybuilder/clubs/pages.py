"""What the views of every feature share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from armybuilder.accounts.models import User
from armybuilder.lists import drafts
from armybuilder.lists.drafts import Draft
from units.rules import limits
from units.rules.refusal import Refusal

T = TypeVar("T")

_MOST_RECENT_LISTS = 100

form_page = require_http_methods(["GET", "HEAD", "POST"])


def show(request: HttpRequest, name: str, refusal: Refusal | None = None, **context: Any) -> HttpResponse:
    """A POST that is answered with a page, and not a redirect, was refused. Dates are by the clocks of its `club`."""
    status = 400 if request.method == "POST" else 200
    club = context.get("club")
    with timezone.override(club.zone if club else None):
        return render(request, f"clubs/{name}.html", {"refusal": refusal, **context}, status=status)


@contextmanager
def locked_for(request: HttpRequest, lock: Callable[[], T], unlocked: T) -> Iterator[T]:
    """For a POST, what `lock` gives, held until the block ends. A form is merged and saved with nothing in between."""
    if request.method != "POST":
        yield unlocked
        return
    with transaction.atomic():
        yield lock()


def page_of(request: HttpRequest, rows: Any, size: int = 20) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def key_in(request: HttpRequest, name: str) -> str:
    """A key from the form or the address, fit to look up."""
    return request.POST.get(name, request.GET.get(name, "")).replace("\x00", "")


def recent_lists(user: User | None, ruleset: str = "") -> list[Draft]:
    versions = drafts.versions_of(user)
    if ruleset:
        versions = versions.filter(saved__ruleset=ruleset)
    return [Draft.of(version) for version in versions[:_MOST_RECENT_LISTS]]


def own_list(request: HttpRequest, user: User | None) -> Draft:
    if (version := drafts.versions_of(user).filter(saved__key=key_in(request, "list")).first()) is None:
        raise Refusal("Choose one of your lists. That one may have been deleted.")
    return Draft.of(version)


def uploaded(request: HttpRequest) -> bytes:
    if (file := request.FILES.get("file")) is None:
        raise Refusal("Choose a list file first.")
    return bytes(file.read(limits.DOWNLOAD_BYTES + 1))


def unknown_action() -> Refusal:
    return Refusal("That is not something this page can do. Reload it.")
