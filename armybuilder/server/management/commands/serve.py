"""Runs the site on a production server."""

from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser, call_command
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from armybuilder.startup import SiteCommand


class Command(SiteCommand):
    help = "Run the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default: %(default)s)")

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        call_command("collectstatic", interactive=False, verbosity=0)
        try:
            server = create_server(
                get_wsgi_application(), host=host, port=port, max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            )
        except (OSError, ValueError) as fault:
            raise CommandError(f"Cannot listen on {host}:{port} ({fault}). Choose another --host or --port.") from None
        self.stdout.write(f"Army Builder is at http://{host}:{getattr(server, 'effective_port', port)}/")
        self.stdout.flush()
        server.run()
