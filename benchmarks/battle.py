"""Marks and polls in a battle, as ratios from one run of the real server. It exits 1 if a target is missed."""

import json
import re
import statistics
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from itertools import count, cycle
from urllib.parse import urlencode

from .busy import times_of
from .harness import Player, Server, medians, report, server
from .lists import mixed

ROUNDS = 60
LONG_LOG = 2_000
PHONES = 40
#: As in static/js/battle.js.
POLL_SECONDS = 1.5
_BATCH = 100
_HEADERS = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}


def _list_file(ruleset: str, *units: object) -> bytes:
    return json.dumps({"format": "armybuilder-list", "version": 1, "ruleset": ruleset, "units": units}).encode()


_BASE = {"unit": "base", "count": 2, "children": [{"unit": "gauss-rifle", "count": 4}]}
_PLATOON = {"unit": "platoon", "children": [{"unit": "squad", "children": [_BASE]}] * 3}
#: Each list's file, and the taps that are made on it in turn, as `path:copy:track:marked`.
LISTS = {
    "40 entries": (mixed(40), [f"{path}:1:destroyed:{level}" for level in (1, 0) for path in (0, 1, 3, 4, 5)]),
    "an Ogre": (_list_file("gev", {"unit": "ogre-mk-5"}), [f"0:1:treads:{level}" for level in range(1, 60)]),
    "a platoon": (
        _list_file("stargrunt", _PLATOON),
        [f"0.{squad}.0.0:{copy}:destroyed:{level}" for level in (1, 0) for squad in range(3) for copy in (1, 6)],
    ),
}


class Sheet:
    """A battle of one list against itself, marked as the sheet's script marks it."""

    def __init__(self, player: Player, file: bytes, taps: Sequence[str]) -> None:
        self.player = player
        list_path = player.upload(file)
        self.path = player.post(f"{list_path}play/", {"how": "against", "list": list_path})
        page = player.text(self.path)
        self.version = int(re.findall(r'data-version="(\d+)"', page)[0])
        self.frame = re.findall(r'data-frame="([\w-]+)"', page)[0]
        self.taps = cycle(taps)
        self.counters = count(1)

    def mark(self, taps: int = 1) -> None:
        form = [("since", str(self.version)), ("frame", self.frame), *(("edit", self._tap()) for _ in range(taps))]
        self.player.ask(f"{self.path}marks/", urlencode(form).encode(), _HEADERS)
        self.version += taps

    def _tap(self) -> str:
        spot = dict(zip(("path", "copy", "track", "marked"), next(self.taps).split(":"), strict=True))
        stamp = {"furthest_turn": 1, "counter": next(self.counters), "device": "benchmark"}
        return urlencode({"side": 1, "turn": 1, **spot, **stamp})

    def poll(self, phone: Player) -> None:
        """It also shows that every mark was kept, since each raises the version by one."""
        phone.ask(f"{self.path}news/?since={self.version}&frame={self.frame}", headers={"HX-Request": "true"})
        if phone.response.status != HTTPStatus.NO_CONTENT:
            raise RuntimeError("The battle is not at the version that its marks should have left.")


def marks(site: Server, name: str) -> list[bool]:
    file, taps = LISTS[name]
    player = Player(site)
    early, late = Sheet(player, file, taps), Sheet(player, file, taps)
    for _ in range(LONG_LOG // _BATCH):
        late.mark(_BATCH)
    tasks: dict[str, Callable[[], object]] = {
        "edit": player.editor(player.upload(file)),
        "early": early.mark,
        f"after {LONG_LOG:,}": late.mark,
    }
    taken = medians(tasks, ROUNDS)
    early.poll(player)
    late.poll(player)
    edit = taken.pop("edit")
    return [
        report(f"A mark ÷ an edit, {name}, {when}", mark / edit, 1, f"{mark:.1f} ms, {edit:.1f} ms")
        for when, mark in taken.items()
    ]


@contextmanager
def polled(site: Server, sheet: Sheet) -> Iterator[None]:
    enough = threading.Event()

    def keep_polling(phone: Player, delay: float) -> None:
        phone.cookies = dict(sheet.player.cookies)
        due = time.perf_counter() + delay
        while not enough.wait(due - time.perf_counter()):
            sheet.poll(phone)
            due += POLL_SECONDS

    phones = [Player(site) for _ in range(PHONES)]
    with ThreadPoolExecutor(PHONES) as pool:
        polling = [pool.submit(keep_polling, phone, POLL_SECONDS * n / PHONES) for n, phone in enumerate(phones)]
        try:
            yield
        finally:
            enough.set()
    for phone in polling:
        phone.result()


def polls(site: Server) -> list[bool]:
    player = Player(site)
    sheet = Sheet(player, *LISTS["40 entries"])
    sheet.mark(_BATCH)
    poll, health = medians(
        {"poll": partial(sheet.poll, player), "health": partial(player.ask, "/healthz")}, 300
    ).values()
    edit = player.editor(player.upload(mixed(40)))
    idle_times = times_of(edit, 2)
    with polled(site, sheet):
        busy = statistics.median(times_of(edit, 4 * POLL_SECONDS))
    idle = statistics.median(idle_times + times_of(edit, 2))
    return [
        report("A poll with no news ÷ /healthz", poll / health, 3, f"{poll:.2f} ms, {health:.2f} ms"),
        report(f"An edit with {PHONES} phones polling ÷ idle", busy / idle, 2, f"{busy:.1f} ms, {idle:.1f} ms"),
    ]


def main() -> int:
    with server() as site:
        met = [each for name in LISTS for each in marks(site, name)]
        met += polls(site)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
