"""Exports by upload, and by `check_list`."""

import html
import io
import json
import re
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from armybuilder.catalogues import personal
from armybuilder.lists.models import SavedList
from tests.player import Player
from tests.support import shipped
from units.rules.tree import ArmyList, Entry

from .forms import FORMS, export

pytestmark = pytest.mark.django_db

PATROL = ArmyList(
    "gev",
    (Entry("heavy-tank", 3, name="2x (a), b"), Entry("micv", 2, children=(Entry("infantry", 3),))),
    {"armour_units": 5},
    "Patrol",
)


def upload(player, data, name="patrol", **fields):
    response = player.client.post("/lists/upload/", {"file": SimpleUploadedFile(name, data), **fields})
    player.url = response.get("Location", player.url)
    return response


def confirm(player, preview):
    fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', preview.text)
    response = player.client.post("/lists/upload/", {name: html.unescape(value) for name, value in fields})
    player.url = response.get("Location", player.url)
    return response


def make_tanks_dearer(player):
    tank = shipped("gev").items["heavy-tank"]
    dearer = replace(tank, stats={**tank.stats, "armour_units": 2})
    personal.change(player.saved.owner, "gev", lambda own: replace(own, own={tank.key: dearer}), "Dearer")


@pytest.mark.parametrize("form", FORMS)
def test_an_upload_with_nothing_to_tell_makes_its_list_at_once(form):
    player = Player()
    assert upload(player, export(PATROL, form)).status_code == 302
    assert player.draft.army == PATROL


def test_an_upload_that_is_sent_twice_makes_one_list():
    player = Player()
    player.client.get("/lists/")
    first, second = (upload(player, export(PATROL, "csv"), once="a-token") for _ in range(2))
    assert (first.url, SavedList.objects.count()) == (second.url, 1)


@pytest.mark.parametrize("form", ["full", "csv"])
def test_an_upload_is_priced_by_the_players_catalogue_and_says_so_first(form):
    player = Player().start()
    make_tanks_dearer(player)
    preview = upload(player, export(PATROL, form))
    assert "3 × 2x (a), b (Heavy Tank): 3 AU in the export, and 6 AU here." in preview.text
    assert SavedList.objects.count() == 1
    confirm(player, preview)
    assert (player.draft.army, player.draft.report.totals["armour_units"]) == (PATROL, 8)


def test_a_row_that_was_not_read_is_shown_and_kept_in_the_notes():
    player = Player()
    preview = upload(player, export(PATROL, "csv").replace(b"Squad,6,", b"Squad,five,"))
    assert "Cell B4: Number must be a number" in preview.text
    confirm(player, preview)
    assert "Infantry Squad, five, MICV" in player.draft.army.notes


def test_a_preview_is_not_saved_under_a_catalogue_that_has_changed_since():
    player = Player().start()
    preview = upload(player, export(PATROL, "csv").replace(b"MICV,2,", b"MICV,1,"))
    make_tanks_dearer(player)
    assert "changed since the preview" in confirm(player, preview).text
    assert SavedList.objects.count() == 1


def test_a_typed_list_goes_to_the_paste_page_with_its_text():
    page = upload(Player(), b"3 Heavy Tank\r\n2 Howitzer", "mine.txt").text
    assert 'action="/lists/paste/' in page
    assert "3 Heavy Tank\n2 Howitzer</textarea>" in page


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.csv", b"Name,Gun,Armour\nTiger,88,100\n", "not the spreadsheet of a list"),
        ("a.xlsx", b"PK\x03\x04 cut short", "damaged"),
        ("a.png", b"\x89PNG\r\n", "not UTF-8 text"),
        ("a.txt", b"x" * (2 * 2**20 + 1), "limit of 2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_holds_no_list_is_refused(name, data, said):
    response = upload(Player(), data, name)
    assert (response.status_code, said in response.text, SavedList.objects.count()) == (400, True, 0)


def check_list(tmp_path, data):
    """Its exit code, its report, and its standard error."""
    (tmp_path / "list").write_bytes(data)
    out, err, code = io.StringIO(), io.StringIO(), 0
    try:
        call_command("check_list", tmp_path / "list", "--json", stdout=out, stderr=err)
    except SystemExit as ended:
        code = ended.code
    except CommandError as refused:
        code = refused.returncode
    return code, json.loads(out.getvalue()), err.getvalue()


@pytest.mark.parametrize("form", FORMS)
def test_check_list_exits_by_an_exports_verdict(tmp_path, form):
    code, report, said = check_list(tmp_path, export(PATROL, form))
    assert (code, report["totals"]["armour_units"], report["totals"]["squads"], said) == (0, "5", "6", "")
    assert check_list(tmp_path, export(replace(PATROL, settings={"armour_units": 4}), form))[0] == 1


def test_check_list_names_another_price_and_an_unknown_unit(tmp_path):
    code, report, said = check_list(tmp_path, export(PATROL, "compact").replace(b"): 3 AU", b"): 1 AU"))
    assert (code, report["totals"]["armour_units"]) == (0, "5")
    assert report["remarks"][0] in said
    assert "1 AU in the export, and 3 AU here" in said
    code, _, said = check_list(tmp_path, export(PATROL, "compact").replace(b"MICV", b"Landship"))
    assert (code, "no unit Landship" in said) == (1, True)


def test_check_list_never_calls_a_list_legal_that_it_read_in_part(tmp_path):
    code, report, said = check_list(tmp_path, export(PATROL, "csv").replace(b"Squad,6,", b"Squad,5,"))
    assert (code, report["legal"], report["unread"][0]["line"]) == (2, False, 4)
    assert "Cell B4" in said
