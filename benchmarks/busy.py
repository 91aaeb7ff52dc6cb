"""An ordinary edit while four clients keep asking for the heaviest pages. It exits 1 if the target is missed."""

import statistics
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http import HTTPStatus

from . import large_site
from .harness import Player, Server, report, server
from .lists import mixed

CLIENTS = 4
_SECONDS = 12
_BETWEEN_TAPS = 0.05


def times_of(edit: Callable[[], object], seconds: float) -> list[float]:
    """In milliseconds."""
    times = []
    end = time.perf_counter() + seconds
    while (start := time.perf_counter()) < end:
        edit()
        times.append((time.perf_counter() - start) * 1000)
        time.sleep(_BETWEEN_TAPS)
    return times


@contextmanager
def kept_busy(site: Server, asker: Player, path: str) -> Iterator[None]:
    enough = threading.Event()

    def keep_asking() -> None:
        client = Player(site)
        client.cookies = dict(asker.cookies)
        while not enough.is_set():
            try:
                client.ask(path)
            except RuntimeError:
                # One that has waited two minutes for its turn is told to try again, and does.
                if client.response.status != HTTPStatus.SERVICE_UNAVAILABLE:
                    raise

    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(keep_asking) for _ in range(CLIENTS)]
        try:
            yield
        finally:
            enough.set()
    for client in clients:
        client.result()


def heaviest_pages(player: Player) -> dict[str, str]:
    large_site.import_sheet(player, "/games/wwii/spreadsheet/")
    club = large_site.club_with_large_catalogue(player)
    longest_list = player.upload(mixed(2_000))
    return {
        "An event pack of 84 players": f"{large_site.full_event(player)}pack/",
        "A club's 20,000 vehicles, by price": f"{club.catalogue}?sort=-Price",
        "Its draft": club.draft,
        "Its draft as a workbook": f"{club.draft}units.xlsx",
        "Suggestions from 20,000 vehicles": f"{large_site.wwii_list(player)}finish/",
        "The roster of 2,000 entries": f"{longest_list}print/",
    }


def main() -> int:
    met = []
    with server() as site:
        organiser = large_site.organiser(site)
        for name, path in heaviest_pages(organiser).items():
            player = Player(site)
            edit = player.editor(player.upload(mixed(40)))
            idle = statistics.median(times_of(edit, 2))
            with kept_busy(site, organiser, path):
                times = times_of(edit, _SECONDS)
            busy = statistics.median(times)
            met.append(report(name, busy / idle, 30, f"{busy:.0f} ms, {idle:.1f} ms idle; slowest {max(times):.0f} ms"))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
