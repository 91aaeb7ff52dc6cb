"""Runs the site on a production server."""

from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from armybuilder.server import application, wifi
from armybuilder.server.listening import Server, share_one_heap
from armybuilder.startup import SiteCommand

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "*": "127.0.0.1", "::": "::1"}


class Command(SiteCommand):
    help = "Run the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="the address to listen on; 0.0.0.0 serves the local network (default: %(default)s)",
        )
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default: %(default)s)")

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"--port must be from 0 to 65535, not {port}.")
        on_wifi = not settings.HOSTS and host not in ("127.0.0.1", "localhost", "::1")
        addresses = wifi.likeliest_first(wifi.interfaces()) if on_wifi and host in _EVERYWHERE else [_in_url(host)]
        if on_wifi:
            wifi.admit(addresses)
        share_one_heap()
        server = _listen(application.build(), host, port)
        port = server.port
        lines = [f"Army Builder is at http://{_in_url(_EVERYWHERE.get(host, host))}:{port}/"]
        if on_wifi:
            lines += self._invitation([f"http://{address}:{port}/" for address in addresses])
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
        server.run()

    def _invitation(self, urls: list[str]) -> list[str]:
        if not urls:
            return ["This machine has no network address yet. Join the wi-fi, and start again to get a QR code."]
        lines = [f"Players on this network can open {urls[0]}", wifi.qr_code(urls[0], colour=self.stdout.isatty())]
        return lines + [f"If that does not open, try {url}" for url in urls[1:]]


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _listen(site: Any, host: str, port: int) -> Server:
    try:
        return Server(site, host, port)
    except (OSError, ValueError) as fault:
        raise CommandError(f"Cannot listen on {host}:{port} ({fault}). Choose another --host or --port.") from None
