"""The site as a WSGI application, with its static files ready."""

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import CommandError, call_command
from django.db import connections
from filelock import FileLock

from armybuilder.accounts import cookies


def build() -> WSGIHandler:
    cookies.name_after_installation()
    # Requests are served by other threads, or by forks that must not share a connection.
    connections.close_all()
    with FileLock(settings.DATA_DIR / "static.lock"):
        try:
            call_command("collectstatic", interactive=False, verbosity=0)
        except OSError as fault:
            raise CommandError(f"Cannot write in {settings.STATIC_ROOT} ({fault.strerror or fault}).") from None
        return WSGIHandler()
