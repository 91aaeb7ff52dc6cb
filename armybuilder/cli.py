"""The `armybuilder` command."""

import io
import os
import sys

import django
from django.core.management import execute_from_command_line

# Django's own commands that an operator may run before anything else has made the database.
_NEED_THE_DATABASE = {"createsuperuser", "changepassword", "runserver"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
    for stream in (sys.stdout, sys.stderr):
        # Names may be in any script, and a Windows pipe holds only one.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if _NEED_THE_DATABASE.intersection(sys.argv[1:2]):
        django.setup()
        from .startup import prepare

        prepare()
    execute_from_command_line()
