"""Addresses for people to pass on."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def to_pass_on(path: str, request: HttpRequest) -> str:
    """The whole address. Someone at the laptop that serves a wi-fi gets one that phones can open."""
    address = request.build_absolute_uri(path)
    if not settings.WIFI_ADDRESS or not is_for_this_machine(address):
        return address
    parts = urlsplit(address)
    return parts._replace(netloc=f"{settings.WIFI_ADDRESS}:{parts.port or 80}").geturl()


def is_for_this_machine(address: str) -> bool:
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")
