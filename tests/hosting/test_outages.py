"""A database that is full or down."""

import json

import pytest

from tests.support import list_file

from . import outages
from .conftest import needs_postgres, refused
from .player import Player


@pytest.fixture
def player(running):
    player = Player(running)
    player.url = player.new_list()
    # Waitress gives each of its threads a connection when it first needs one.
    for _ in range(8):
        player.get("/healthz")
    return player


@pytest.mark.parametrize("outage", [outages.full, pytest.param(outages.down, marks=needs_postgres)])
def test_an_outage_says_not_saved_and_a_retry_after_it_applies_once(running, player, outage):
    with outage(running):
        edit = player.add(player.url, "heavy-tank", token="tap")
        form = player.post(f"{player.url}rename/", {"name": '"Iron" <Fist>'})
        newcomer = Player(running).post("/lists/new/", {"ruleset": "gev"})
    assert (edit.status, edit.headers.get_content_type()) == (503, "text/plain")
    assert "down or full" in edit.text
    assert (form.status, newcomer.status) == (503, 503)
    assert "<h1>Not saved</h1>" in form.text
    assert 'name="name" value="&quot;Iron&quot; &lt;Fist&gt;"' in form.text
    assert player.count(player.url, "heavy-tank") == 0
    assert [player.add(player.url, "heavy-tank", token="tap").status for _ in range(2)] == [200, 200]
    assert player.count(player.url, "heavy-tank") == 1


def test_a_sign_up_that_was_not_saved_can_be_retried_by_the_same_guest(running, player):
    form, cookies = {"username": "Ada", "password": "tread lightly 77"}, dict(player.cookies)
    with outages.full(running):
        assert player.post("/account/sign-up/", form).status == 503
    assert player.cookies == cookies
    assert player.post("/account/sign-up/", form).status == 302
    assert player.get(player.url).status == 200


def test_a_list_can_be_read_and_downloaded_while_the_database_is_full(running, player):
    running.python(
        "from django.contrib.sessions.models import Session as S\n"
        "for s in S.objects.all(): s.session_data = s.session_data.replace('renewed', 'long ago'); s.save()"
    )
    with outages.full(running):
        assert [player.get(player.url + page).status for page in ("", "list.json")] == [200, 200]


@needs_postgres
def test_every_way_in_says_so_while_the_database_is_down(running, player):
    with outages.down(running):
        health, page = player.get("/healthz"), player.get(player.url)
        api = player.send("POST", "/api/v1/check", json.dumps(list_file("gev")))
        command = running.manage("prune")
    assert (health.status, page.status, api.status) == (503, 503, 503)
    assert ">Retry</a>" in page.text
    assert "down or full" in json.loads(api.text)["error"]
    assert "The database that DATABASE_URL names cannot be used" in refused(command)
    assert player.get(player.url).status == 200
