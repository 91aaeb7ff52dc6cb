import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from armybuilder.accounts.models import Allowance, User
from armybuilder.accounts.views import sign_in as sign_in_views
from armybuilder.lists.models import SavedList
from tests.support import list_file

from .conftest import PASSWORD, sign_in

pytestmark = pytest.mark.django_db


def start(client=None, address="192.0.2.1", **extra):
    return (client or Client()).post(reverse("lists:new"), {"ruleset": "gev"}, REMOTE_ADDR=address, **extra)


@pytest.fixture
def two_allowed(settings):
    settings.WRITE_LIMIT = 2


def test_forty_players_at_one_address_each_start_share_and_copy_a_list():
    for _ in range(40):
        player = Client()
        url = start(player).url
        assert [player.post(url + step, REMOTE_ADDR="192.0.2.1").status_code for step in ("share/", "copy/")] == [
            302
        ] * 2
    assert Allowance.objects.get().spent == 120


def test_a_write_past_the_limit_is_refused_until_the_ten_minutes_end(two_allowed):
    assert [start().status_code for _ in range(2)] == [302, 302]
    refused = start()
    assertContains(refused, "Try again in 10 minutes.", status_code=429)
    assertContains(refused, 'name="ruleset" value="gev"', status_code=429)
    assert 590 < int(refused["Retry-After"]) <= 600
    assert User.objects.count() == SavedList.objects.count() == 2
    assert start(headers={"HX-Request": "true"})["Content-Type"].startswith("text/plain")
    assert start(address="192.0.2.2").status_code == 302
    Allowance.objects.update(ends_at=timezone.now())
    assert [start().status_code for _ in range(3)] == [302, 302, 429]


def test_a_forwarded_address_counts_for_nothing_without_a_proxy(two_allowed):
    statuses = [start(headers={"X-Forwarded-For": f"198.51.100.{n}"}).status_code for n in range(3)]
    assert statuses == [302, 302, 429]


def test_an_ipv6_network_counts_as_one_address(two_allowed):
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1"]
    assert [start(address=each).status_code for each in addresses] == [302, 302, 429, 302]


def test_an_account_can_sign_in_and_work_at_an_address_that_is_over_the_limit(two_allowed, client, ada):
    start(), start()
    assert sign_in(client, REMOTE_ADDR="192.0.2.1").status_code == 302
    assert start(client).status_code == 302


def test_a_form_that_stores_nothing_is_not_counted(client):
    assert client.post(reverse("lists:new"), {"ruleset": "chess"}).status_code == 400
    assert not Allowance.objects.exists()


def test_an_upload_counts_once_more_for_each_64_kb(client):
    padded = json.dumps(list_file("gev")).encode() + b" " * 200_000
    client.post(reverse("lists:upload"), {"file": SimpleUploadedFile("list.json", padded)})
    assert Allowance.objects.get().spent == 1 + 3


def test_edits_health_checks_and_json_routes_never_touch_the_limit(client, guest):
    url = guest.lists.get().get_absolute_url()
    with CaptureQueriesContext(connection) as queries:
        answers = [
            client.post(url, {"edit": "do=add::infantry&token=1"}),
            client.get("/healthz"),
            client.post("/api/v1/check", list_file("gev"), content_type="application/json"),
        ]
        statements = [query["sql"] for query in queries]
    assert [answer.status_code for answer in answers] == [200] * 3
    assert statements
    assert not [sql for sql in statements if "allowance" in sql]


def test_sign_ups_have_a_smaller_limit_of_their_own(monkeypatch):
    monkeypatch.setattr(sign_in_views, "SIGN_UPS", 1)
    first, second = (Client().post("/account/sign-up/", {"username": name, "password": PASSWORD}) for name in "AB")
    assert first.status_code == 302
    assertContains(second, "Too many sign-ups", status_code=429)
    assert PASSWORD not in second.text
