"""Pairing the largest round there can be, and reading the standings of a small event and a large one."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from .harness import medians, report

ROUNDS_PLAYED, PAIRINGS_TIMED, REQUESTS = 4, 3, 30
#: Pairing is in seconds, and must leave a wide margin under a browser's patience. A page is in milliseconds.
PAIRING_TARGET, STANDINGS_TARGET = 5, 200


def _event(players: int, sides: int = 1) -> Any:
    from django.utils import timezone

    from armybuilder.clubs.models import Club, Entrant
    from units import catalogues

    club, _ = Club.objects.get_or_create(slug="benchmark", name="Benchmark", time_zone="UTC")
    now = timezone.now()
    revision = catalogues.built_in_revision("gev")
    event = club.events.create(name="League", revision=revision, time_zone="UTC", starts_at=now, deadline=now)
    made = [event.sides.create(name=f"Side {number}", settings={}) for number in range(sides)]
    Entrant.objects.bulk_create(
        Entrant(event=event, side=made[number % sides], name=f"Player {number}") for number in range(players)
    )
    return event


def _play(event: Any, rounds: int) -> None:
    """Rounds that are paired by the rules, with results from seeded dice."""
    from armybuilder.clubs.models import Claim
    from armybuilder.clubs.rounds import pairings

    dice = Random(1)
    for number in range(1, rounds + 1):
        paired = pairings.pair(event, pairings.Wishes(number), dice)
        for pairing in paired.pairings.exclude(second=None):
            first, second = dice.randrange(20), dice.randrange(20)
            outcome = Claim.Outcome.FIRST_WON if first > second else Claim.Outcome.SECOND_WON
            if first == second:
                outcome = Claim.Outcome.DRAW
            for player in (Claim.By.FIRST, Claim.By.SECOND):
                pairing.claims.create(by=player, outcome=outcome, first_score=str(first), second_score=str(second))


def _seconds_to_pair(event: Any, number: int) -> float:
    """All that the button does: reading the event, matching and saving."""
    from armybuilder.clubs.rounds import pairings

    taken = []
    for seed in range(PAIRINGS_TIMED):
        start = time.perf_counter()
        paired = pairings.pair(event, pairings.Wishes(number), Random(seed))
        taken.append(time.perf_counter() - start)
        paired.delete()
    return statistics.median(taken)


def _pairing() -> list[bool]:
    from armybuilder.clubs.rounds.pairings import MOST_PLAYERS

    met = []
    for sides, described in ((1, "one side"), (2, "two sides")):
        event = _event(MOST_PLAYERS, sides)
        what = f"Pairing {MOST_PLAYERS} players, {described}, round"
        met.append(report(f"{what} 1 (s)", _seconds_to_pair(event, 1), PAIRING_TARGET))
        _play(event, ROUNDS_PLAYED)
        later = ROUNDS_PLAYED + 1
        met.append(report(f"{what} {later} (s)", _seconds_to_pair(event, later), PAIRING_TARGET))
    return met


def _standings() -> list[bool]:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from django.urls import reverse

    client = Client(SERVER_NAME="localhost")
    tasks: dict[str, Callable[[], Any]] = {}
    for players in (6, 200):
        event = _event(players)
        _play(event, ROUNDS_PLAYED + 1)
        for route, page in (("standings", "Standings"), ("standings-workbook", "Spreadsheet")):
            what = f"{page} of {players} players, {ROUNDS_PLAYED + 1} rounds (ms)"
            tasks[what] = partial(client.get, reverse(f"clubs:{route}", args=[event.key]))
    met = []
    for what, taken in medians(tasks, REQUESTS).items():
        with CaptureQueriesContext(connection) as queries:
            assert tasks[what]().status_code == 200
        met.append(report(what, taken, STANDINGS_TARGET, f"{len(queries)} queries"))
    return met


def main() -> int:
    import django

    django.setup()
    from armybuilder import startup

    startup.prepare()
    print(f"Medians of {PAIRINGS_TIMED} pairings, and of {REQUESTS} requests through Django's test client\n")
    return int(not all(_pairing() + _standings()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"ARMYBUILDER_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "armybuilder.settings"}
        sys.exit(main())
