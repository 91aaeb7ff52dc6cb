import json

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from tests.server import Site
from tests.support import cases, list_file, unit

POSTED = cases("lists.jsonl")[0]


def post(data):
    return Client(enforce_csrf_checks=True).post("/api/v1/check", data, content_type="application/json")


def test_check_needs_no_account_or_token_and_gives_the_report(db):
    response = post(POSTED["list"])
    assert response.json()["totals"] == POSTED["expect"]["totals"]
    assert response.json()["catalogue"]["name"] == "Built-in"
    assert not response.cookies


def test_a_refusal_is_a_400_or_a_413_with_its_cause(db):
    malformed, large = post(list_file("gev", unit("gev", -1))), post(" " * (3 * 2**20))
    assert (malformed.status_code, large.status_code) == (400, 413)
    assert malformed.json()["error"].startswith("units[0].count:")
    assert "2 MB" in large.json()["error"]


def test_rulesets_describes_each_game(db, client):
    games = {game["key"]: game for game in client.get("/api/v1/rulesets").json()["rulesets"]}
    assert list(games) == ["gev", "wwii", "ground-war", "stargrunt", "one-hour"]
    assert {setting["key"]: setting["default"] for setting in games["gev"]["settings"]} == {
        "armour_units": 12,
        "squads": 20,
        "heavy_weapon_points": None,
        "helicopter_rounding": "exact",
        "packs_pro_rata": False,
    }
    assert {each["key"]: each["options"] for each in games["gev"]["units"]}["missile-tank"] == ["sam"]


def test_every_page_carries_the_strict_policy(db, client):
    policy = client.get("/")["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


def test_check_list_works_on_an_empty_data_folder_and_exits_by_verdict(tmp_path):
    site, file = Site(tmp_path / "data"), tmp_path / "list.json"
    file.write_text(json.dumps(POSTED["list"]))
    legal = site.manage("check_list", file, "--json")
    assert (legal.returncode, json.loads(legal.stdout)["totals"]) == (0, POSTED["expect"]["totals"])
    file.write_text(json.dumps(list_file("gev", unit("gev", 13))))
    illegal = site.manage("check_list", file)
    assert illegal.returncode == 1
    assert illegal.stdout.startswith("Not legal")
    assert "13 of 12" in illegal.stdout
    file.write_text("{")
    unreadable = site.manage("check_list", file)
    assert unreadable.returncode == 2
    assert "Line 1, column 2" in unreadable.stderr


def test_check_list_says_when_there_is_no_such_file(db, tmp_path):
    with pytest.raises(CommandError, match="No such file") as refused:
        call_command("check_list", tmp_path / "nothing.json")
    assert refused.value.returncode == 2
