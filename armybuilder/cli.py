"""The `armybuilder` command."""

import io
import os
import sys

import django
from django.core.management import CommandError, execute_from_command_line

# Django's own commands that an operator may run before anything else has made the database.
_NEED_THE_DATABASE = {"createsuperuser", "changepassword", "axes_reset_username", "runserver"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
    for stream in (sys.stdout, sys.stderr):
        # Names may be in any script, and a Windows pipe holds only one.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    command = sys.argv[1] if sys.argv[1:] else ""
    if command in _NEED_THE_DATABASE or command == "migrate":
        django.setup()
        from . import startup

        try:
            with startup.plain_faults():
                (startup.back_up_if_behind if command == "migrate" else startup.prepare)()
        except CommandError as fault:
            sys.exit(str(fault))
    execute_from_command_line()
