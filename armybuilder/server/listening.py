"""Running the site on waitress, and stopping it without dropping a request."""

import ctypes
import json
import platform
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask

from armybuilder.web import turns

#: How long requests that are under way have to finish, once the server is told to stop.
GRACE_SECONDS = 60
# Forty phones keep up to six connections open each, and waitress stops listening at its default of 100.
_CONNECTIONS = 400
_THREADS = turns.MOST_WAITING + 6
# An edit gives up Python's lock at each query. Beside heavy work, it would usually wait 5 ms to get it back.
_SWITCH_SECONDS = 0.001


class Server:
    """It listens from the start. Raises `OSError` or `ValueError` if it cannot."""

    def __init__(self, site: Any, host: str, port: int) -> None:
        _allow_open_files(_CONNECTIONS * 2)
        sockets = _bound_sockets(host, port)
        self.port: int = sockets[0].getsockname()[1]
        #: All that waitress watches, by file number.
        self._watched: dict[int, Any] = {}
        create_server(
            site,
            map=self._watched,
            sockets=sockets,
            threads=_THREADS,
            max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            connection_limit=_CONNECTIONS,
            channel_timeout=60,
            # `middleware.behind_proxy` decides whose to believe, under this server as under any other.
            clear_untrusted_proxy_headers=False,
        )
        self._listeners = [each for each in self._watched.values() if isinstance(each, BaseWSGIServer)]
        for listener in self._listeners:
            listener.channel_class = _Channel
        self._told_to_stop = threading.Event()
        for stop_signal in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop_signal, self._stop)

    def run(self) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        while not self._told_to_stop.is_set():
            self._serve_a_moment()
        self._finish_requests()

    def _stop(self, *_: object) -> None:
        """Told a second time, it does not wait."""
        if self._told_to_stop.is_set():
            sys.exit(1)
        self._told_to_stop.set()

    def _serve_a_moment(self) -> None:
        wasyncore.loop(timeout=0.25, use_poll=True, map=self._watched, count=1)

    def _finish_requests(self) -> None:
        for listener in self._listeners:
            # The listener's own `close` would also close the pipe by which threads hand over their answers.
            wasyncore.dispatcher.close(listener)
        deadline = time.monotonic() + GRACE_SECONDS
        while time.monotonic() < deadline:
            channels = [each for each in self._watched.values() if isinstance(each, _Channel)]
            if not channels:
                return
            for channel in channels:
                channel.close_if_idle()
            self._serve_a_moment()


class _ErrorTask(ErrorTask):
    """Waitress refuses a body that is too large before Django sees it, in words of its own."""

    def execute(self) -> None:
        request: Any = self.request
        if request.error.code != 413:
            super().execute()
            return
        megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
        message = f"Nothing was saved: this site takes at most {megabytes} MB at once. Go back and send a smaller file."
        content_type = "text/plain; charset=utf-8"
        if request.path.startswith("/api/"):
            message = json.dumps({"error": message})
            content_type = "application/json"
        body = message.encode()
        self.status = "413 Content Too Large"
        self.response_headers = [("Content-Type", content_type), ("Connection", "close")]
        self.close_on_finish = True
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _ErrorTask

    def close_if_idle(self) -> None:
        is_busy = self.request or self.requests or self.total_outbufs_len
        if not is_busy:
            self.will_close = True


def _bound_sockets(host: str, port: int) -> list[socket.socket]:
    """Bound here, because on Windows waitress would share a port that another server has."""
    addresses: Any = Adjustments(host=host, port=port).listen
    return [socket.create_server(address, family=family) for family, _, _, address in addresses]


def share_one_heap() -> None:
    """On Linux each thread would get a heap of its own, and keep what a large job had freed there from the others.

    Call this before any thread is started, which collecting the static files does.
    """
    if platform.libc_ver()[0] == "glibc":
        m_arena_max = -8
        ctypes.CDLL(None).mallopt(m_arena_max, 1)


def _allow_open_files(wanted: int) -> None:
    """macOS starts a program with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
