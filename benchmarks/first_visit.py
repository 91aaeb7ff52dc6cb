"""The builder on a slow phone, against a static copy of the same page."""

import gzip
import os
import re
import shutil
import statistics
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import Browser, Page, sync_playwright

from .harness import Player, Server, report
from .lists import mixed

_LINE = {"offline": False, "latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
# Usable means drawn, with the scripts that take a tap having run.
_USABLE = """async () => {
  while (!performance.getEntriesByName("first-contentful-paint").length) await new Promise(requestAnimationFrame);
  const paint = performance.getEntriesByName("first-contentful-paint")[0].startTime;
  return Math.max(paint, performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd);
}"""
_FRAMES_TO_RESPOND = """async () => {
  const button = document.querySelector(".offer .stepper > :last-child");
  const count = button.previousElementSibling;
  const before = count.textContent;
  button.click();
  let frames = 0;
  do { await new Promise(requestAnimationFrame); frames++; }
  while (count.textContent === before && frames < 60);
  return frames;
}"""


def run(site: Server, visits: int = 7) -> list[bool]:
    player = Player(site)
    path = player.upload(mixed(40))
    page = player.text(path)
    assets = {
        asset: gzip.compress(player.text(asset).encode()) for asset in set(re.findall(r'"(/static/[^"]+)"', page))
    }
    with _static_copy({path: gzip.compress(page.encode()), **assets}) as copy, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("ARMYBUILDER_CHROMIUM") or shutil.which("chromium")
        )
        times: dict[str, list[float]] = {site.url: [], copy: []}
        for _ in range(visits):
            for origin, taken in times.items():
                with _slow_phone(browser, origin + path, player) as phone:
                    taken.append(phone.evaluate(_USABLE))
        with _slow_phone(browser, site.url + path, player) as phone:
            frames = phone.evaluate(_FRAMES_TO_RESPOND)
    live, static = (statistics.median(taken) for taken in times.values())
    return [
        report("First visit ÷ static copy", live / static, 1.5, f"{live:.0f} ms, {static:.0f} ms"),
        report("The builder's JS and CSS, KB gzipped", sum(map(len, assets.values())) / 1000, 50),
        report("Frames until a tap shows", frames, 1),
    ]


@contextmanager
def _slow_phone(browser: Browser, url: str, player: Player) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        context.add_cookies(
            [
                {"name": name, "value": value, "url": url.partition("/lists/")[0]}
                for name, value in player.cookies.items()
            ]
        )
        page = context.new_page()
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", _LINE)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(url)
        yield page


@contextmanager
def _static_copy(files: dict[str, bytes]) -> Iterator[str]:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            if self.path not in files:
                # The service worker, which a page asks for once it is usable.
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", _TYPES.get(self.path.rpartition(".")[2], "text/html"))
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(files[self.path])))
            self.end_headers()
            self.wfile.write(files[self.path])

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
