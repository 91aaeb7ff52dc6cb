"""What users stored with any release opens, whole, in this version. Each release is a folder of tests/released."""

import html
import json
import re
import shutil

import pytest

from tests.hosting.conftest import succeeds
from tests.hosting.player import Player
from tests.server import Site
from tests.sheets.helpers import by_name, rated
from tests.support import ROOT, data_rows, report_of

RELEASES = sorted((ROOT / "tests" / "released").iterdir())
# By the rules: 2/2 D3 M3 is 2×2×5 + 4×3×2; the sheet gave the 99; 3/3 D4 M3 is 2×3×6 + 4×4×3.
OWN_POINTS = {"Turán": 44, "Zrínyi": 99, "M4 Sherman": 84}
SHIPPED_VEHICLES = {"0.1.0": 170, "0.2.0": 194}


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def stored(release):
    return json.loads((release / "stored.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module", params=["upgraded in place", "restored from a backup"])
def site(request, release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    if request.param == "upgraded in place":
        shutil.copy(release / "armybuilder.sqlite3", folder)
        site = Site(folder, DATABASE_URL="")
    else:
        site = Site(folder)
        succeeds(site.manage("restore", release / "backup.zip"))
    yield site.start()
    site.stop()


@pytest.fixture
def guest(site, stored):
    player = Player(site)
    assert player.post(stored["private_link"]).status == 302
    return player


def part_of(stored, name):
    if name not in stored:
        pytest.skip(f"This release stored no {name}.")
    return stored[name]


def words(answer):
    assert answer.status == 200
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())


def report_at(player, url):
    return json.loads(player.send("POST", "/api/v1/check", player.get(f"{url}list.json").text.encode()).text)


def choices(raw):
    """All that the player chose, with defaults filled in, so that two ways to write one list compare equal."""
    force = report_of(raw).force
    pieces = [
        (piece.path, piece.entry.unit, piece.entry.count, piece.entry.name, piece.entry.notes, piece.options)
        for piece in force.everything
    ]
    return raw["name"], raw["notes"], force.settings, pieces


def expect_worked_answer(raw, case):
    assert choices(raw) == choices(case["list"])
    report, expect = report_of(raw).as_json(), case["expect"]
    assert report["legal"] == expect["legal"]
    assert report["totals"].items() >= expect.get("totals", {}).items()
    for line, figures in zip(report["units"], expect.get("figures", ()), strict="figures" in expect):
        assert line["figures"].items() >= figures.items()


def test_a_list_file_of_each_game_opens(release, stored):
    filed = [case for case in stored["lists"] if "file" in case]
    assert {case["list"]["ruleset"] for case in filed} >= {"gev", "wwii", "ground-war", "stargrunt", "one-hour"}
    for case in filed:
        expect_worked_answer(json.loads((release / case["file"]).read_bytes()), case)


def test_a_list_file_keeps_its_owners_vehicles(release):
    report = report_of(json.loads((release / "own-vehicles.json").read_bytes()))
    assert {line.name: line.figures["points"] for line in report.lines} == OWN_POINTS


@pytest.mark.parametrize("name", ["vehicles.xlsx", "vehicles.csv"])
def test_an_exported_sheet_opens(release, name):
    preview = rated((release / name).read_bytes())
    vehicles = by_name(preview)
    assert not preview.problems
    assert {name: vehicles[name].figures["points"] for name in OWN_POINTS} == OWN_POINTS
    assert len(vehicles) == SHIPPED_VEHICLES[release.name] + 2
    for row in data_rows(f"wwii-vehicles-{release.name}.csv"):
        facts = vehicles[row["name"]].new.stats
        assert [facts[key] for key in ("nation", "type", "gun_class")] == [row["nation"], row["type"], row["gun_class"]]
        assert [facts[key] for key in ("year", "speed_mph")] == [int(row["year"]), int(row["speed_mph"])]


def test_every_saved_list_opens_with_its_choices_and_numbers(guest, stored):
    for case in stored["lists"]:
        assert case["list"]["name"] in words(guest.get(case["url"]))
        expect_worked_answer(json.loads(guest.get(f"{case['url']}list.json").text), case)


def test_history_and_a_share_link_still_work(site, guest, stored):
    def units():
        return [line["unit"] for line in report_at(Player(site), stored["shared"])["units"]]

    assert units() == ["gev", "howitzer"]
    guest.post(stored["edited"], {"do": "redo"})
    assert units() == ["gev", "howitzer", "light-tank"]
    for _ in range(2):
        guest.post(stored["edited"], {"do": "undo"})
    assert units() == ["gev"]


def test_a_deleted_list_can_be_brought_back(guest, stored):
    guest.post(f"{stored['deleted']}bring-back/")
    assert guest.count(stored["deleted"], "heavy-tank") == 2


def test_a_guests_design_and_catalogue_are_on_offer(guest, stored):
    assert 'aria-label="Add Wasp"' in guest.get(stored["edited"]).text
    assert report_at(guest, stored["own_vehicles"])["totals"]["points"] == str(sum(OWN_POINTS.values()))
    vehicles = by_name(rated(guest.get("/games/wwii/spreadsheet/vehicles.csv").text.encode()))
    assert {name: vehicles[name].figures["points"] for name in OWN_POINTS} == OWN_POINTS


def test_what_a_club_published_is_unchanged(site, stored):
    visitor = Player(site)
    assert {name: visitor.get(stored["force"] + name).text for name in stored["frozen"]} == stored["frozen"]
    assert "A demonstration game" in words(visitor.get(stored["force"]))
    assert "Too many" in words(visitor.get(stored["club"]))
    assert "No ramming." in words(visitor.get(stored["catalogue"]))


def test_an_entry_keeps_its_receipt_and_its_seal(site, guest, stored):
    assert "Approved" in words(guest.get(stored["entry"]))
    # Three tanks at the club's 3/2.
    assert json.loads(guest.get(f"{stored['receipt']}report.json").text)["totals"]["armour_units"] == "9/2"
    assert Player(site).get(stored["receipt"]).status == 404


def test_the_organiser_signs_in_and_finds_the_board(site, stored):
    olga = Player(site)
    assert olga.post("/account/sign-in/", stored["organiser"]).status == 302
    board = words(olga.get(f"{stored['event']}board/"))
    assert all(each in board for each in ("Ann", "Approved", "Bob", "Missing"))


def test_an_event_has_no_rounds_until_its_organiser_pairs_one(site, stored):
    assert "Standings" not in words(Player(site).get(stored["event"]))
    olga = Player(site)
    olga.post("/account/sign-in/", stored["organiser"])
    assert "Round 1" not in words(olga.get(f"{stored['event']}board/"))


def test_a_home_made_unit_and_counts_of_models_are_kept(release, guest, stored):
    home_made = part_of(stored, "home_made")
    # A heavy tank is 1, and the price cases give the Hornet 1 1/2.
    assert report_at(guest, home_made["list"])["totals"]["armour_units"] == "5/2"
    in_a_file = report_of(json.loads((release / "home-made.json").read_bytes()))
    assert in_a_file.as_json()["totals"]["armour_units"] == "5/2"
    assert "Hornet" in words(guest.get("/games/gev/my-units/"))
    assert re.search(r'name="count.heavy-tank"\s+value="7"', guest.get("/games/gev/models/").text)


def test_a_lists_exports_open(release, site, stored):
    for name in part_of(stored, "home_made")["exports"]:
        checked = site.manage("check_list", release / name, "--json")
        succeeds(checked)
        assert json.loads(checked.stdout)["totals"]["armour_units"] == "4"


def test_a_scenario_keeps_its_page_its_list_its_battle_and_its_event(guest, stored):
    scenario = part_of(stored, "scenario")
    for page in (scenario["page"], f"{scenario['event']}scenario/"):
        assert all(each in words(guest.get(page)) for each in ("Take the bridge by dawn.", "Raiders", "Heavy Tank"))
    assert guest.count(scenario["list"], "heavy-tank") == 2
    assert scenario["page"] in guest.get(scenario["list"]).text
    result = words(guest.get(f"{scenario['battle']}result/"))
    assert all(each in result for each in ("Raiders Units lost: Heavy Tank Text for chat", "turn 3 of 8"))


def test_a_league_keeps_its_results_its_dispute_and_its_seal(site, guest, stored):
    league = part_of(stored, "league")
    visitor = Player(site)
    table = words(visitor.get(f"{league['event']}standings/"))
    assert "1 Ann 1-0-0 3 +6 0.00 2 Cy 1 bye 1-0-0 3 0 0.00 3 Bob Dropped out 0-0-1 0 \N{MINUS SIGN}6 3.00" in table
    entry = words(guest.get(league["entry"]))
    assert all(each in entry for each in ("Ann won, 9 to 1/3", "Cy won, 9 to 2", "=not a formula"))
    assert "First try" in words(visitor.get(league["played"]))
    assert visitor.get(league["hidden"]).status == 404
