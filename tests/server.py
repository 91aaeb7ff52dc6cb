"""The real site in a process of its own, on a data folder of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

from .support import ROOT


class Site:
    def __init__(self, folder, **environment):
        self.folder = Path(folder)
        inherited = {key: value for key, value in os.environ.items() if key != "DATABASE_URL"}
        self.environment = inherited | {
            "ARMYBUILDER_DATA_DIR": str(folder),
            "DJANGO_SETTINGS_MODULE": "armybuilder.settings",
            "PYTHONUTF8": "1",
            **environment,
        }

    def command(self, *arguments):
        return [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]

    def manage(self, *arguments):
        return subprocess.run(self.command(*arguments), env=self.environment, capture_output=True, encoding="utf-8")

    def python(self, code):
        """Run code in the site's Django, and give what it printed."""
        done = self.manage("shell", "--no-imports", "--command", code)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self, port=0):
        self.process = subprocess.Popen(
            self.command("serve", "--port", port), env=self.environment, stdout=subprocess.PIPE, encoding="utf-8"
        )
        line = self.process.stdout.readline()
        found = re.search(r"http://[\d.]+:\d+", line)
        assert found, f"The site did not start: {line!r}"
        self.url = found[0]
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
