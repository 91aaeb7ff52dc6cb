"""One phone's way to the site, which a test can cut. Chromium's offline mode lets a request out around a reload."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class Relay(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, site_url):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.site_address = ("127.0.0.1", urlsplit(site_url).port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.has_signal = True


class _Connection(BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.site_address) as site:
            other_end = {self.request: site, site: self.request}
            while True:
                readable, _, _ = select.select(other_end, [], [])
                data = readable[0].recv(65_536)
                if not data or not self.server.has_signal:
                    return
                other_end[readable[0]].sendall(data)


@contextmanager
def relay_to(site_url):
    with Relay(site_url) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield relay
        relay.shutdown()
