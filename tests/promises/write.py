"""Writes what users could store with this version into tests/released/NAME: python -m tests.promises.write NAME.

Run it once for a release that changes what is stored. Never write a released folder again.
"""

import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import django


def write(folder):
    # Models cannot be imported until Django is set up.
    from django.conf import settings
    from django.core.management import call_command
    from django.test.utils import setup_test_environment

    from armybuilder.startup import prepare

    from .filling import fill

    setup_test_environment()
    prepare()
    folder.mkdir(parents=True)
    fill(folder)
    call_command("backup", folder / "backup.zip")
    with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as database:
        database.execute("VACUUM INTO ?", [str(folder / "armybuilder.sqlite3")])


if __name__ == "__main__":
    [name] = sys.argv[1:]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ["DJANGO_SETTINGS_MODULE"] = "armybuilder.settings"
        os.environ["ARMYBUILDER_DATA_DIR"] = data
        # A key from the environment stays out of the backup.
        os.environ["ARMYBUILDER_SECRET_KEY"] = os.urandom(32).hex()
        django.setup()
        write(Path(__file__).resolve().parent.parent / "released" / name)
