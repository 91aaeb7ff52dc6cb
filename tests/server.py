"""The real site in a process of its own, with a data folder and a database of its own.

When DATABASE_URL is set, each site gets a new database on that PostgreSQL server, dropped when the tests end.
"""

import atexit
import os
import re
import secrets
import subprocess
import sys
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from .support import ROOT

POSTGRES = os.environ.get("DATABASE_URL", "")


def on_postgres(statement):
    """Run a statement on the server, from outside any site's database."""
    import psycopg

    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(statement)


@cache
def _database_for(folder):
    """By folder, so that two sites on one folder share their data, as they do on SQLite."""
    name = f"armybuilder_test_{secrets.token_hex(8)}"
    on_postgres(f"CREATE DATABASE {name}")
    atexit.register(on_postgres, f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
    return urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()


class Site:
    """Pass `DATABASE_URL=""` for a site that is on SQLite in either run."""

    def __init__(self, folder, **environment):
        self.folder = Path(folder)
        self.process = None
        if POSTGRES and "DATABASE_URL" not in environment:
            environment["DATABASE_URL"] = _database_for(self.folder.resolve())
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("ARMYBUILDER_")}
        self.environment = inherited | {
            "ARMYBUILDER_DATA_DIR": str(folder),
            "DJANGO_SETTINGS_MODULE": "armybuilder.settings",
            "PYTHONUTF8": "1",
            **environment,
        }

    @property
    def database_url(self):
        return self.environment.get("DATABASE_URL", "")

    def command(self, *arguments):
        return [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]

    def manage(self, *arguments):
        return subprocess.run(self.command(*arguments), env=self.environment, capture_output=True, encoding="utf-8")

    def python(self, code):
        """Run code in the site's Django, and give what it printed."""
        done = self.manage("shell", "--no-imports", "--command", code)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self, port=0, *arguments, log=None):
        return self.launch(port, *arguments, log=log).ready()

    def launch(self, port=0, *arguments, log=None):
        self.stop()
        command = self.command("serve", "--port", port, *arguments)
        self.process = subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, stderr=log, encoding="utf-8"
        )
        return self

    def ready(self):
        line = self.process.stdout.readline()
        found = re.search(r"http://[\d.]+:(\d+)", line)
        assert found, f"The site did not start: {line!r}"
        self.url, self.port = found[0], int(found[1])
        return self

    def stop(self):
        """Kill it, with no chance to tidy up."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process.stdout.close()
