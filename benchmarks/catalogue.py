"""What a catalogue of 20,000 vehicles costs: to store, to hold, to search and to draw. It exits 1 on a miss."""

import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial

from . import large_site
from .harness import Player, Server, medians, report, server

Task = Callable[[], object]

ROUNDS = 100
_VEHICLES = "/games/wwii/vehicles/"


def stored_bytes(site: Server) -> int:
    with closing(sqlite3.connect(site.folder / "armybuilder.sqlite3")) as database:
        pages, free, size = (
            database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
        )
    return int((pages - free) * size)


def saves(site: Server, player: Player) -> list[bool]:
    """Each is followed by a search of the new revision, in the builder and among the vehicles."""
    growth = []
    started = time.perf_counter()
    for number in range(10):
        before = stored_bytes(site)
        vehicle = {"name": f"One more {number}", "gun_mm": "75", "armour_mm": "50", "speed_mph": "25"}
        player.post("/games/wwii/calculator/", {"do": "save", **vehicle})
        growth.append(stored_bytes(site) - before)
        player.ask(f"{large_site.wwii_list(player)}?q=one+more")
        player.ask(f"{_VEHICLES}?q=one+more")
    each_round = f"{(time.perf_counter() - started) / 10:.2f} s to a save and its searches"
    return [
        report("Stored by one more vehicle, KB", max(growth) / 1000, 50, each_round),
        report("Peak memory with the import and ten saves, MB", site.peak_megabytes(), 300),
    ]


def against_built_in(site: Server, player: Player) -> list[bool]:
    plain = Player(site)
    small_list, large_list = large_site.wwii_list(plain), large_site.wwii_list(player)
    pairs: dict[str, tuple[Task, Task]] = {
        "An edit": (plain.editor(small_list), player.editor(large_list)),
        "A search in the builder": (
            partial(plain.ask, f"{small_list}?q=panzer"),
            partial(player.ask, f"{large_list}?q=panzer"),
        ),
        "One that finds them all": (
            partial(plain.ask, f"{small_list}?q=p"),
            partial(player.ask, f"{large_list}?q=p"),
        ),
        "A search of Vehicles": (
            partial(plain.ask, f"{_VEHICLES}?q=panzer"),
            partial(player.ask, f"{_VEHICLES}?q=panzer"),
        ),
    }
    met = []
    for name, (small, large) in pairs.items():
        before, after = medians({"small": small, "large": large}, ROUNDS).values()
        met.append(report(f"{name} ÷ built-in", after / before, 5, f"{after:.1f} ms, {before:.1f} ms"))
    return met


def pages(player: Player) -> bool:
    own_list = large_site.wwii_list(player)
    club = large_site.club_with_large_catalogue(player)
    paths = [
        *(own_list + view for view in ("", "?q=prototype", "odds/", "finish/")),
        *(f"/games/wwii/{page}" for page in ("mine/", "odds/", "surprise/?seed=1", "vehicles/?sort=-points")),
        *(club.catalogue + query for query in ("", "?sort=-Price", "?page=vehicle:300", "?page=changes:300")),
        club.draft,
        f"{club.draft}review/",
        player.post("/games/wwii/spreadsheet/", {"text": large_site.sheet().replace("Prototype", "Another")}),
    ]
    sizes = {}
    for path in paths:
        started = time.perf_counter()
        sizes[path] = len(player.text(path).encode()) / 1000
        print(f"  {sizes[path]:4.0f} KB {time.perf_counter() - started:5.2f} s  {path}")
    return report("The largest page before gzip, KB", max(sizes.values()), 300)


def main() -> int:
    with server() as site:
        player = large_site.organiser(site)
        large_site.import_sheet(player, "/games/wwii/spreadsheet/")
        met = [*saves(site, player), *against_built_in(site, player), pages(player)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
