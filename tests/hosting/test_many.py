"""Many editors, two servers, and a server that dies."""

import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import pytest

from tests.server import POSTGRES

from .player import DIED, Player

TANK, GEV = "heavy-tank", "gev"


def two_machines(new_site, **environment):
    """Started at the same moment on an empty database. With PostgreSQL they share no folder, nor even a key."""
    first = new_site("first", **environment)
    second = new_site("second" if POSTGRES else "first", DATABASE_URL=first.database_url, **environment)
    first.launch(), second.launch()
    return first.ready(), second.ready()


def test_two_servers_start_together_and_serve_one_player_in_turn(new_site):
    first, second = two_machines(new_site, ARMYBUILDER_WRITE_LIMIT="3")
    revisions = (
        "from units.models import CatalogueRevision as R; print(set(R.objects.values_list('number', flat=True)))"
    )
    assert first.python(revisions) == "{1}\n"

    player = Player(first)
    url = player.new_list()
    for turn, site in enumerate((second, first, second), 1):
        assert player.at(site).add(url, TANK, token=f"tap-{turn}").status == 200
    player.at(first).add(url, TANK, token="tap-3")
    assert player.at(second).count(url, TANK) == 3

    player.at(first).post("/account/sign-up/", {"username": "Ada", "password": "tread lightly 77"})
    assert "Ada" in player.at(second).get("/account/").text

    # The list and the sign-up were two of this address's three writes.
    statuses = [Player(site).post("/lists/new/", {"ruleset": "gev"}).status for site in (second, first, second)]
    assert statuses == [302, 429, 429]


def test_of_eight_who_join_a_battle_at_once_on_two_servers_one_gets_the_seat(new_site):
    sites = two_machines(new_site)
    host = Player(sites[0])
    url = host.new_list()
    host.add(url, TANK)
    invite = host.post(f"{url}play/", {"how": "invite"}).headers["Location"]
    link = re.search(r"/join/[\w-]+/", host.get(invite).text)[0]
    together = threading.Barrier(8)

    def join(number):
        together.wait()
        return Player(sites[number % 2]).post(link, {"list": "starter"}).status

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(join, range(8))) == [302] + [403] * 7


def test_32_editors_on_two_servers_lose_no_edit(new_site):
    sites = two_machines(new_site)
    owner = Player(sites[0])
    crowded = owner.new_list()

    def edit(number):
        player = Player(sites[number % 2])
        if number < 12:
            player.cookies = dict(owner.cookies)
        url = crowded if number < 12 else player.new_list()
        return [player.add(url, TANK).status for _ in range(6)], player, url

    with ThreadPoolExecutor(32) as pool:
        results = list(pool.map(edit, range(32)))
    assert [statuses for statuses, _, _ in results] == [[200] * 6] * 32
    assert [player.count(url, TANK) for _, player, url in results] == [12 * 6] * 12 + [6] * 20


def test_forty_phones_with_six_idle_connections_each_keep_no_one_out(running):
    with ExitStack() as stack:
        for _ in range(40 * 6 + 1):
            last = stack.enter_context(socket.create_connection(("127.0.0.1", running.port), timeout=20))
        last.sendall(b"GET /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n")
        assert last.recv(12) == b"HTTP/1.0 200"


def test_killing_the_server_among_edits_keeps_what_was_acknowledged_and_halves_nothing(new_site):
    site = new_site().start()
    players = [Player(site) for _ in range(8)]
    urls = [player.new_list() for player in players]
    answered = threading.Semaphore(0)

    def edit_until_it_dies(player, url):
        for number in count():
            try:
                assert player.add(url, TANK, GEV, token=f"tap-{number}").status == 200
            except DIED:
                return number
            answered.release()
        return None

    with ThreadPoolExecutor(8) as pool:
        editing = pool.map(edit_until_it_dies, players, urls)
        busy = all(answered.acquire(timeout=60) for _ in range(40))
        site.stop()
        acknowledged = list(editing)
    assert busy
    site.start()
    for player, url, number in zip(players, urls, acknowledged, strict=True):
        # The request that was cut off may or may not have been stored, but its two edits go together.
        assert player.count(url, TANK) == player.count(url, GEV)
        assert player.count(url, TANK) in (number, number + 1)
        player.add(url, TANK, GEV, token=f"tap-{number}")
        assert player.count(url, TANK) == number + 1


def test_an_import_killed_before_its_last_step_is_not_there_and_can_be_applied_on_another_server(new_site):
    first, second = two_machines(new_site, DJANGO_SETTINGS_MODULE="tests.hosting.mortal")
    player = Player(first)
    table = "Name,Gun mm,Armour mm,Speed mph\n" + "".join(f"Prototype {n},75,50,25\n" for n in range(30))
    preview = player.post("/games/wwii/spreadsheet/", {"text": table}).headers["Location"]
    apply = {"do": "apply", "seen": re.search(r'id="seen" value="(\w+)"', player.get(preview).text)[1]}

    def imported():
        return player.get("/games/wwii/spreadsheet/vehicles.csv").text.count("Prototype ")

    with pytest.raises(DIED):
        player.post(preview, apply, Die_After='DELETE FROM "vehicles_sheetimport"')
    player.at(second)
    assert imported() == 0
    assert player.post(preview, apply).status == 302
    second.stop()
    player.at(first.start())
    assert (imported(), player.get(preview).status) == (30, 404)
