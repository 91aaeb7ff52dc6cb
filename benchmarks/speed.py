"""The site's speed targets, as ratios from one run of the real server over loopback. It exits 1 if one is missed."""

import sys
from collections.abc import Callable
from functools import partial

from . import first_visit
from .harness import Player, Server, medians, report, server
from .lists import mixed

ROUNDS = 300


def requests(site: Server) -> list[bool]:
    player, file = Player(site), mixed(40)
    edit, long_edit = (player.editor(player.upload(mixed(entries))) for entries in (40, 400))
    tasks: dict[str, Callable[[], bytes]] = {
        "health": partial(player.ask, "/healthz"),
        "edit": edit,
        "long edit": long_edit,
        "check": partial(player.ask, "/api/v1/check", file),
    }
    taken = medians(tasks, ROUNDS)

    def ratio(what: str, of: str, to: str, target: float) -> bool:
        return report(what, taken[of] / taken[to], target, f"{taken[of]:.1f} ms, {taken[to]:.2f} ms")

    return [
        ratio("An edit of 40 entries ÷ /healthz", "edit", "health", 18),
        report("Its answer as sent, KB", len(edit()) / 1000, 8),
        ratio("An edit of 400 entries ÷ one of 40", "long edit", "edit", 10),
        ratio("/api/v1/check of 40 entries ÷ /healthz", "check", "health", 6),
    ]


def growth(small: Server, large: Server) -> list[bool]:
    def tasks(site: Server) -> dict[str, Callable[[], bytes]]:
        player = Player(site)
        paths = [player.upload(mixed(40)) for _ in range(5)]
        return {
            "An edit": player.editor(paths[0]),
            "My lists": partial(player.ask, "/lists/"),
            "A club page": partial(player.ask, "/clubs/club-0/"),
        }

    few, many = tasks(small), tasks(large)
    met = []
    for name in few:
        before, after = medians({"few": few[name], "many": many[name]}, ROUNDS).values()
        met.append(report(f"{name}, 100,000 lists ÷ 100", after / before, 1.5, f"{after:.1f} ms, {before:.1f} ms"))
    return met


def main() -> int:
    with server("benchmarks.fill", "100", "1") as small, server("benchmarks.fill", "100000", "1000") as large:
        met = [*requests(small), *first_visit.run(small), *growth(small, large)]
        peak = max(small.peak_megabytes(), large.peak_megabytes())
        met.append(report("The server's peak memory, MB", peak, 150))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
