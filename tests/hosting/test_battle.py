"""Marks on real servers: two players at once, and a server that dies."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.battles.phones import fields, form_of

from .player import DIED, Player
from .test_many import two_machines

_STORED = """
import json
from armybuilder.battles.models import Battle
battle = Battle.objects.get()
rows = battle.marks.order_by("counter").values_list("before", "marked", "stands_in", "version")
print(json.dumps([battle.version, list(rows)]))
"""


def start(player, how):
    list_url = player.new_list()
    player.add(list_url, "heavy-tank")
    led_to = player.post(f"{list_url}play/", {"how": how}).headers["Location"]
    return led_to.removesuffix("invite/")


def score(player, battle, points, device="a", **headers):
    """A mark on side 1's objectives, whose counter is its points."""
    form = form_of([fields(f"1::1:objectives:{points}", points, device=device)])
    return player.post(f"{battle}marks/", form, HX_Request="true", **headers)


def test_two_players_marking_one_track_at_once_on_two_servers_lose_no_mark(new_site):
    sites = two_machines(new_site)
    host, guest = Player(sites[0]), Player(sites[1])
    battle = start(host, "invite")
    join_key = sites[0].python("from armybuilder.battles.models import Battle; print(Battle.objects.get().join_key)")
    assert guest.post(f"/join/{join_key.strip()}/", {"list": "starter"}).status == 302

    def mark(player, first):
        return [score(player, battle, points, f"phone-{first}").status for points in range(first, 41, 2)]

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(mark, (host, guest), (1, 2))) == [[200] * 20] * 2
    version, rows = json.loads(sites[0].python(_STORED))
    assert [row[:3] for row in rows] == [[points - 1, points, 0 if points == 40 else None] for points in range(1, 41)]
    assert sorted(row[3] for row in rows) == list(range(version - 39, version + 1))


def test_an_answered_mark_survives_killing_the_server_and_a_half_stored_one_can_be_sent_again(new_site):
    site = new_site(DJANGO_SETTINGS_MODULE="tests.hosting.mortal").start()
    player = Player(site)
    battle = start(player, "alone")
    assert score(player, battle, 5).headers["Edits-Handled"]
    with pytest.raises(DIED):
        score(player, battle, 8, Die_After='INSERT INTO "battles_storedmark"')
    site.stop()
    site.start()
    version, rows = json.loads(site.python(_STORED))
    assert rows == [[0, 5, 0, version]]
    assert score(player, battle, 8).headers["Edits-Handled"]
    assert json.loads(site.python(_STORED))[1] == [[0, 5, None, version], [5, 8, 0, version + 1]]
