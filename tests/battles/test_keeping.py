"""Finding battles again, and what becomes of them with their players' accounts."""

import io
import json
from datetime import timedelta
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from armybuilder.accounts import data, guests
from armybuilder.battles.models import Battle, BattleSide, StoredMark
from armybuilder.lists.models import FrozenList
from armybuilder.server import pruning
from tests.clubs.world import done, member, save_list, tanks, text

from .table import hosted, join_url, joined, mark, names, play

pytestmark = pytest.mark.django_db


def queries_for(client, url):
    client.get(url)
    with CaptureQueriesContext(connection) as queries:
        client.get(url)
    return len(queries)


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_the_home_page_keeps_to_15_links_with_the_lists_first(client):
    for _ in range(5):
        battle = play(client, save_list(client, tanks(1)).get_absolute_url())
    page = client.get("/").text
    assert len(BeautifulSoup(page, "html.parser").select("a[href]")) <= 15
    assert page.index("Your lists") < page.index(battle.key)


def test_many_battles_are_paged_and_take_no_more_queries_than_one(client):
    url = save_list(client, tanks(1)).get_absolute_url()
    first = play(client, url)
    with_one = [queries_for(client, page) for page in ("/", "/battles/")]
    for _ in range(20):
        last = play(client, url)
    assert [queries_for(client, page) for page in ("/", "/battles/")] == with_one
    assert last.key in client.get("/").text
    assert first.key not in client.get("/battles/").text
    assert first.key in client.get("/battles/?page=2").text


def test_removing_a_battle_leaves_it_to_the_opponent_and_can_be_undone():
    host, battle = hosted()
    guest = joined(battle)
    url = battle.get_absolute_url()
    assert "Removed Iron fist v Steel rain" in text(host.post(f"{url}delete/", follow=True))
    assert battle.key not in host.get("/").text
    assert host.get(f"{url}result/").status_code == 404
    assert battle.key in guest.get("/").text
    done(host.post(f"{url}delete/", {"undo": ""}))
    assert host.get(f"{url}result/").status_code == 200


def test_the_download_has_both_lists_and_the_marks():
    host, battle = hosted()
    joined(battle)
    mark(host, battle, "2:0:3:destroyed:1")
    with ZipFile(io.BytesIO(data.archive(battle.sides.get(number=1).player))) as files:
        (kept,) = json.loads(files.read("battles/battles.json"))
    sides = [(side["list"]["name"], side["yours"]) for side in kept["sides"]]
    assert sides == [("Iron fist", True), ("Steel rain", False)]
    assert kept["marks"] == [{"side": 2, "path": "0", "copy": 3, "track": "destroyed", "marked": 1, "turn": 1}]


def test_a_guests_battle_comes_with_them_to_an_account():
    _, battle = hosted()
    account = member("ann")
    guests.merge(battle.sides.get().player, account.user)
    assert battle.key in account.get("/battles/").text


def test_merging_two_opponents_leaves_both_sides_on_one_phone(client):
    account, battle = hosted(client=member("ann"))
    joined(battle)
    done(account.post(f"{battle.get_absolute_url()}delete/"))
    guests.merge(battle.sides.get(number=2).player, account.user)
    assert [side.player for side in battle.sides.all()] == [account.user, None]
    assert account.get("/battles/").text.count(f'href="{battle.get_absolute_url()}"') == 1
    assert client.get(join_url(battle)).status_code == 404


def test_a_deleted_players_opponent_keeps_the_battle_without_their_name(client):
    host, battle = hosted(tanks(2, "Annabel's army"))
    guest = joined(battle)
    mark(host, battle, "1:0:1:destroyed:1")
    data.delete(battle.sides.get(number=1).player)
    assert "Steel rain leads, 6 to 0" in text(guest.get(f"{battle.get_absolute_url()}result/"))
    assert names(battle) == ["Red", "Steel rain"]
    assert "annabel" not in str(list(FrozenList.objects.values())).lower()
    assert client.get(join_url(battle)).status_code == 404

    data.delete(battle.sides.get(number=2).player)
    assert [model.objects.count() for model in (Battle, BattleSide, StoredMark, FrozenList)] == [0, 0, 0, 0]


def test_pruning_drops_only_what_nobody_wants():
    played, unplayed, fresh, removed, just_removed, shared, deserted = (hosted() for _ in range(7))
    mark(*played, "1:0:1:destroyed:1")
    joined(shared[1])
    Battle.objects.filter(pk__in=[played[1].pk, unplayed[1].pk]).update(changed_at=days_ago(91))
    BattleSide.objects.filter(battle__in=[removed[1], shared[1]], number=1).update(removed_at=days_ago(31))
    just_removed[1].sides.update(removed_at=days_ago(29))
    deserted[1].sides.update(player=None)
    assert dict(pruning.prune())["battles"] == 3
    assert set(Battle.objects.all()) == {played[1], fresh[1], just_removed[1], shared[1]}
    assert shared[1].sides.get(number=1).player is None
    assert FrozenList.objects.count() == 5
