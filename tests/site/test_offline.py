"""The server's side of kept pages. tests/browser/test_offline.py has the worker's."""

import json

import pytest
from django.test import Client

pytestmark = pytest.mark.django_db

AS_COPY = {"Offline-Copy": "1"}
NOTICE = "This is the copy kept on this device"


@pytest.fixture
def builder(client):
    return client.post("/lists/new/", {"ruleset": "gev"}).url


def test_the_worker_is_at_the_root_and_is_checked_every_time(client):
    response = client.get("/offline-worker.js")

    assert response["Content-Type"].startswith("text/javascript")
    assert response["Cache-Control"] == "no-cache"
    assert client.get("/offline-worker.js", headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_only_a_copy_says_that_it_is_one(client, builder):
    page, copy = client.get(builder), client.get(builder, headers=AS_COPY)

    assert NOTICE not in page.text
    assert "Offline-Copy" not in page
    assert NOTICE in copy.text
    assert "no-store" in copy["Cache-Control"]
    assert 'rel="manifest"' not in page.text


def test_a_page_that_has_not_asked_is_not_kept(client, builder):
    response = client.get("/me/", headers=AS_COPY)

    assert "Offline-Copy" not in response
    assert "offline-worker" not in response.text


def test_a_copy_leaves_a_waiting_message_for_the_player(client, builder):
    client.post(f"{builder}share/", {"revoke": ""})

    assert "The link no longer works." not in client.get(builder, headers=AS_COPY).text
    assert "The link no longer works." in client.get(builder).text


def test_a_lists_name_stays_text_in_its_link(client, builder):
    client.post(f"{builder}rename/", {"name": "<b>Łódź</b> & co"})

    header = client.get(builder, headers=AS_COPY)["Offline-Copy"]

    assert header.isascii()
    assert "&lt;b&gt;Łódź&lt;/b&gt; &amp; co" in json.loads(header)["link"]


def test_each_user_has_a_name_of_their_own_and_other_answers_none(client, builder):
    other = Client()
    stranger = other.get("/offline/")["Offline-User"]
    other.post("/lists/new/", {"ruleset": "gev"})

    names = {stranger, other.get("/offline/")["Offline-User"], client.get("/offline/")["Offline-User"]}

    assert len(names - {""}) == 3
    assert client.get(builder)["Offline-User"] == client.get("/")["Offline-User"]
    assert client.get("/healthz")["Offline-User"] == ""
