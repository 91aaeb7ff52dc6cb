"""The real server over loopback, and a player who talks to it."""

import gzip
import http.client
import os
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    folder: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def peak_megabytes(self) -> float:
        """Linux only."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


@contextmanager
def server(*fill: str) -> Iterator[Server]:
    """The site on a new SQLite database. `fill` is a module and its arguments, run on that database first."""
    with tempfile.TemporaryDirectory() as folder:
        environment = {key: value for key, value in os.environ.items() if key != "DATABASE_URL"}
        environment |= {"ARMYBUILDER_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "armybuilder.settings"}
        if fill:
            subprocess.run([sys.executable, "-m", *fill], cwd=ROOT, env=environment, check=True)
        command = [sys.executable, "manage.py", "serve", "--port", "0"]
        with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True) as process:
            try:
                found = re.search(r":(\d+)", process.stdout.readline() if process.stdout else "")
                if found is None:
                    raise RuntimeError("The site did not start.")
                yield Server(int(found[1]), process.pid, Path(folder))
            finally:
                process.kill()


class Player:
    """One kept-alive connection with its cookies, as a browser has."""

    def __init__(self, site: Server) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", site.port)
        self.cookies: dict[str, str] = {}
        self.ask("/")

    def ask(self, path: str, body: bytes | None = None, headers: Mapping[str, str] | None = None) -> bytes:
        """The body as it was sent, which may be compressed."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        token = next((value for name, value in self.cookies.items() if name.startswith("csrftoken")), "")
        sent = {"Accept-Encoding": "gzip", "Cookie": cookies, "X-CSRFToken": token}
        self.connection.request("GET" if body is None else "POST", path, body, sent | dict(headers or {}))
        self.response = response = self.connection.getresponse()
        data = response.read()
        if response.status >= 400:
            raise RuntimeError(f"{path} answered {response.status}")
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(header).items()}
        return data

    def text(self, path: str) -> str:
        data = self.ask(path)
        return (gzip.decompress(data) if self.response.headers["Content-Encoding"] else data).decode()

    def post(self, path: str, form: Mapping[str, str]) -> str:
        """Where the form led."""
        self.ask(path, urlencode(form).encode(), {"Content-Type": "application/x-www-form-urlencoded"})
        return self.response.headers["Location"]

    def upload(self, file: bytes) -> str:
        """The new list's path."""
        body = b'--b\r\nContent-Disposition: form-data; name="file"; filename="list.json"\r\n\r\n%s\r\n--b--\r\n' % file
        self.ask("/lists/upload/", body, {"Content-Type": "multipart/form-data; boundary=b"})
        return self.response.headers["Location"]

    def editor(self, path: str) -> Callable[[], bytes]:
        """Each call is one tap on + of the list's next entry, as the builder's script sends it."""
        page = self.text(path)
        ids = re.findall(r'value="more:(\w+)"', page)
        (frame,) = re.findall(r'data-frame="(\w+)"', page)
        headers = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}

        def tap() -> bytes:
            ids.append(ids.pop(0))
            edit = urlencode({"do": f"more:{ids[-1]}", "token": secrets.token_hex(8)})
            return self.ask(path, urlencode({"edit": edit, "frame": frame}).encode(), headers)

        return tap


def medians(tasks: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Milliseconds. The tasks take turns in bursts, so that a busy moment on the machine falls on them all."""
    burst = 10
    times: dict[str, list[float]] = {name: [] for name in tasks}
    for _ in range(rounds // burst + 1):
        for name, task in tasks.items():
            for _ in range(burst):
                start = time.perf_counter()
                task()
                times[name].append((time.perf_counter() - start) * 1000)
    return {name: statistics.median(taken[burst:]) for name, taken in times.items()}


def report(what: str, value: float, target: float, detail: str = "") -> bool:
    met = value <= target
    print(f"{what:52} {value:7.2f}  at most {target:<4g} {'met' if met else 'MISSED':6} {detail}", flush=True)
    return met
