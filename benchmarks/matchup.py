"""A 40 by 40 match-up against showing one of its lists. The target is at most five times as long."""

import os
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

UNITS, ROUNDS, TARGET = 40, 30, 5


def _army(ruleset: str, offset: int) -> Any:
    """Forty entries with forty names, so that none share a row or a column."""
    from armybuilder.lists.builder import offers
    from units import catalogues
    from units.rules import registry
    from units.rules.odds.combat import combat_of
    from units.rules.tree import ArmyList

    catalogue, game = catalogues.built_in(ruleset), registry.game(ruleset)
    combat = combat_of(game)
    assert combat is not None
    pieces = (offer.line.piece for offer in offers.on_offer(catalogue, {}, None))
    entries = [piece.entry for piece in pieces if combat.attacks(piece, catalogue) and combat.is_target(piece)]
    entries = entries or list(game.starter.units)
    step = max(1, len(entries) // UNITS)
    picked = islice(cycle(entries[offset % step :: step]), UNITS)
    return ArmyList(ruleset, tuple(replace(each.copy(), name=f"Unit {n}") for n, each in enumerate(picked)))


def main() -> int:
    import django

    django.setup()
    from django.test import Client

    from armybuilder import startup
    from armybuilder.accounts.models import User
    from armybuilder.lists import store
    from units import catalogues
    from units.rules import registry
    from units.rules.odds.combat import combat_of

    startup.prepare()
    user = User.objects.create_user("benchmark")
    client = Client(SERVER_NAME="localhost")
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    print(f"Median of {ROUNDS} requests through Django's test client, taken in turn\n")
    print(f"{'Game':<18}{'Cells':>6}{'List':>10}{'Match-up':>10}{'Ratio':>7}")
    worst = 0.0
    for game in filter(combat_of, registry.games().values()):
        revision = catalogues.built_in_revision(game.key)
        mine, theirs = (store.create(user, _army(game.key, n), revision).get_absolute_url() for n in (0, 1))
        times: dict[str, list[float]] = {mine: [], f"{mine}match-up/?against={theirs}": []}
        for _ in range(ROUNDS):
            for url, taken in times.items():
                start = time.perf_counter()
                response = client.get(url)
                taken.append(1000 * (time.perf_counter() - start))
                assert response.status_code == 200
        cells = response.content.count(b"<td class=")
        assert cells >= UNITS**2
        shown, matched = map(statistics.median, times.values())
        worst = max(worst, matched / shown)
        print(f"{game.name:<18}{cells:>6}{shown:>7.1f} ms{matched:>7.1f} ms{matched / shown:>7.1f}")
    return int(worst > TARGET)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"ARMYBUILDER_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "armybuilder.settings"}
        sys.exit(main())
