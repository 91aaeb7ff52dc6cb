"""Error pages, and what the log says of them."""

import logging
import sys

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client
from pytest_django.asserts import assertContains

from armybuilder.accounts import guests
from armybuilder.server.logs import Keyless
from units.models.keys import new_key

from .player import Player

pytestmark = pytest.mark.django_db


@pytest.fixture
def failing(monkeypatch):
    """Gives a client to whom the site's pages raise `fault`."""

    def client(fault):
        def fail(request):
            raise fault

        monkeypatch.setattr(guests, "visitor", fail)
        return Client(raise_request_exception=False)

    return client


def test_a_missing_page_is_ours_and_does_not_repeat_its_address(client):
    key = new_key()
    answer = client.get(f"/s/{key}/")
    assertContains(answer, "<h1>Not found</h1>", status_code=404)
    assert key not in answer.text
    assert "Nothing is at" in client.get("/api/v1/nothing").json()["error"]
    assert client.get("/nothing/", headers={"HX-Request": "true"})["Content-Type"].startswith("text/plain")


def test_an_unknown_host_name_says_which_variable_admits_it(client):
    assertContains(client.get("/", headers={"Host": "club.example"}), "ARMYBUILDER_HOSTS", status_code=400)


def test_a_form_with_too_many_fields_is_told_the_limit(client, settings):
    form = dict.fromkeys(map(str, range(settings.DATA_UPLOAD_MAX_NUMBER_FIELDS + 1)), "")
    assertContains(client.post("/lists/new/", form), "A form may hold at most", status_code=400)


def test_a_forbidden_page_is_ours(failing):
    assertContains(failing(PermissionDenied()).get("/"), "<h1>Not allowed</h1>", status_code=403)


def test_a_fault_gets_our_page_with_no_query_and_no_detail(failing, django_assert_num_queries):
    with django_assert_num_queries(0):
        answer = failing(ValueError("the workings")).get("/")
    assertContains(answer, "<h1>Something went wrong</h1>", status_code=500)
    assert "the workings" not in answer.text


def test_a_retry_page_keeps_what_was_typed_and_asks_again_for_files_and_passwords(failing):
    form = {"notes": "one\ntwo", "side": ["a", "b"], "password": "hush", "file": SimpleUploadedFile("tanks.csv", b"x")}
    page = failing(OperationalError()).post("/account/sign-up/", form)
    for kept in ('name="notes" value="one\ntwo"', 'name="side" value="a"', 'name="side" value="b"'):
        assertContains(page, kept, status_code=503)
    for asked in ("Choose tanks.csv again", 'type="password" name="password"', "multipart/form-data"):
        assertContains(page, asked, status_code=503)
    assert "hush" not in page.text
    assert "csrfmiddlewaretoken" not in page.text


def test_a_logged_fault_keeps_its_traceback_and_loses_every_key():
    keys = [new_key() for _ in range(300)]
    try:
        try:
            raise KeyError(keys[0])
        except KeyError as cause:
            raise ModuleNotFoundError("\n".join(f"/me/{key}/?next=%2Fs%2F{key}" for key in keys)) from cause
    except ImportError:
        record = logging.LogRecord("django.request", 40, "", 0, "Failed: %s", (f"/lists/{keys[1]}/",), sys.exc_info())
    logged = Keyless().format(record)
    assert [key for key in keys if key[3:-3] in logged] == []
    assert logged.startswith("Failed: /lists/<key>/\nTraceback")
    assert "ModuleNotFoundError: /me/<key>/" in logged
    assert "in test_a_logged_fault_keeps_its_traceback_and_loses_every_key" in logged


def test_an_outage_is_logged_in_one_line():
    fault = (OperationalError, OperationalError("disk is full"), None)
    record = logging.LogRecord("django.request", 40, "", 0, "Failed: %s", (f"/s/{new_key()}/",), fault)
    assert Keyless().format(record) == "Failed: /s/<key>/ (disk is full)"


def test_the_real_servers_log_has_no_key_in_it(new_site, tmp_path):
    with (tmp_path / "log").open("w") as log:
        site = new_site().start(log=log)
    player = Player(site)
    url = player.new_list()
    site.python("from armybuilder.lists.models import ListVersion; ListVersion.objects.update(document={})")
    assert player.get(url).status == 500
    assert player.post(url, X_CSRFToken="stale").status == 403
    logged = (tmp_path / "log").read_text()
    assert logged.count("/lists/<key>/") == 2
    assert "Traceback" in logged
    assert url.split("/")[2] not in logged
