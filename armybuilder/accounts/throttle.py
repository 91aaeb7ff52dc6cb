"""Rate limits, kept in the database so that every process shares them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil
from typing import Any

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.utils import timezone

from armybuilder.web.retry import try_again

from .models import Allowance

WINDOW = timedelta(minutes=10)
#: A large upload counts once more for each of these.
_BYTES = 64 * 1024
# A list's history and a battle's log are bounded, and a tap must be quick.
# django-axes guards signing in, and anyone may leave.
_FREE = {"lists:builder", "battles:marks", "accounts:sign-in", "accounts:admin-sign-in", "accounts:sign-out"}


@dataclass(frozen=True)
class Limit:
    """At most `most` of `what` by `who`, in the ten minutes from the first."""

    what: str
    who: str
    most: int

    @property
    def _key(self) -> str:
        return sha256(f"{self.what} {self.who}".encode()).hexdigest()

    def wait(self) -> int:
        """The seconds until another is allowed."""
        used_up = Allowance.objects.filter(key=self._key, spent__gte=self.most).first()
        return max(0, ceil((used_up.ends_at - timezone.now()).total_seconds())) if used_up else 0

    def spend(self, amount: int = 1) -> None:
        now, row = timezone.now(), Allowance.objects.filter(key=self._key)
        if row.filter(ends_at__gt=now).update(spent=F("spent") + amount):
            return
        with transaction.atomic():
            Allowance.objects.bulk_create([Allowance(key=self._key, ends_at=now)], ignore_conflicts=True)
            row.filter(ends_at__lte=now).update(spent=0, ends_at=now + WINDOW)
            row.update(spent=F("spent") + amount)


def network(request: HttpRequest) -> str:
    """The client's address. An IPv6 client can choose any in its /64, so that counts as one."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "0.0.0.0"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False).network_address)
    return str(address)


def too_many(request: HttpRequest, what: str, seconds: int) -> HttpResponse:
    minutes = ceil(seconds / 60)
    message = f"Too many {what} have come from your network. Try again in {minutes} minute{pluralize(minutes)}."
    response = try_again(request, message, status=429)
    response["Retry-After"] = seconds
    return response


class LimitAnonymousWrites:
    """Counts a form from anyone without an account, if it stored something. No view has to ask for it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD"):
            return self.get_response(request)
        try:
            response = self.get_response(request)
        finally:
            if watch := request.META.pop("armybuilder.watch", None):
                connection.execute_wrappers.remove(watch)
        if watch and watch.wrote:
            # What the view saved is saved, so a fault here must not say otherwise.
            with suppress(Error):
                watch.limit.spend(1 + int(request.META.get("CONTENT_LENGTH") or 0) // _BYTES)
        return response

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        # The JSON routes store nothing, which is also why they need no CSRF token.
        if request.method in ("GET", "HEAD") or getattr(view, "csrf_exempt", False) or not settings.WRITE_LIMIT:
            return None
        if request.resolver_match and request.resolver_match.view_name in _FREE:
            return None
        if request.user.is_authenticated and not request.user.is_guest:
            return None
        limit = Limit("writes", network(request), settings.WRITE_LIMIT)
        if seconds := limit.wait():
            return too_many(request, "changes by guests", seconds)
        request.META["armybuilder.watch"] = watch = _Watch(limit)
        connection.execute_wrappers.append(watch)
        return None


@dataclass(eq=False)
class _Watch:
    """Notices a statement that stores something."""

    limit: Limit
    wrote: bool = False

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        self.wrote = self.wrote or sql.startswith(("INSERT", "UPDATE"))
        return execute(sql, *rest)
