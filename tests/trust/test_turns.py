"""Heavy work waits its turn, and nothing else waits for it."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from django.test import Client

from armybuilder.web import turns
from tests.clubs.world import text
from tests.player import Player

pytestmark = pytest.mark.django_db

EXPORT = "/games/wwii/spreadsheet/vehicles.csv"
AS_A_BROWSER = {"Accept": "text/html"}


@pytest.fixture
def busy(monkeypatch):
    """Someone else has the turn."""
    monkeypatch.setattr(turns, "turns", turns.Turns())
    monkeypatch.setattr(turns, "_SHORT_WAIT", 0)
    monkeypatch.setattr(turns, "_LONG_WAIT", 0)
    assert turns.turns.take(0)
    return turns.turns


def test_a_browser_is_shown_that_it_is_waiting_and_asks_again_by_itself(busy, olga, event):
    pack = f"{event.get_absolute_url()}pack/"

    waiting = olga.get(pack, headers=AS_A_BROWSER)

    assert (waiting.status_code, waiting["Refresh"]) == (503, "0")
    assert "Waiting its turn" in text(waiting)
    busy.give_back()
    assert olga.get(pack, headers=AS_A_BROWSER).status_code == 200


def test_a_script_waits_for_its_answer(busy, monkeypatch):
    monkeypatch.setattr(turns, "_LONG_WAIT", 60)
    threading.Timer(0.2, busy.give_back).start()

    assert "Tiger I" in Client().get(EXPORT).text


@pytest.mark.usefixtures("busy")
def test_edits_and_the_health_check_do_not_wait():
    player = Player().start()

    assert player.tap("add::gev").status_code == 200
    assert Client().get("/healthz").status_code == 200


def test_any_page_that_was_slow_takes_a_turn_until_it_is_quick_again(busy, monkeypatch):
    player = Player().start()
    roster = f"{player.url}print/"
    monkeypatch.setattr(turns, "SLOW", -1)
    assert [player.client.get(roster).status_code for _ in range(2)] == [200, 503]
    assert [player.tap("add::gev").status_code for _ in range(2)] == [200, 200]

    monkeypatch.setattr(turns, "SLOW", 1_000)
    busy.give_back()
    assert player.client.get(roster).status_code == 200

    assert busy.take(0)
    assert player.client.get(roster).status_code == 200


def test_a_view_that_fails_gives_its_turn_back(monkeypatch):
    monkeypatch.setattr("armybuilder.vehicles.views.sheets.catalogue_file", None)
    assert Client(raise_request_exception=False).get(EXPORT).status_code == 500

    assert turns.turns.take(0)
    turns.turns.give_back()


def test_only_so_many_may_wait_and_each_gets_its_turn(busy):
    def work():
        got_it = busy.take(60)
        if got_it:
            busy.give_back()
        return got_it

    with ThreadPoolExecutor(turns.MOST_WAITING + 1) as pool:
        asked = [pool.submit(work) for _ in range(turns.MOST_WAITING + 1)]
        refused = next(as_completed(asked))
        busy.give_back()

    assert refused.result() is False
    assert sum(each.result() for each in asked) == turns.MOST_WAITING
