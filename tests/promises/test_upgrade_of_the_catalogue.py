"""Release 0.1.0's lists, files and workbooks beside today's catalogue, which has more units and ten corrections."""

import io
import json
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import openpyxl
import pytest

from tests.hosting.player import Player
from tests.player import Player as Uploader
from tests.promises.test_released import report_at, words
from tests.server import Site
from tests.sheets.helpers import built_in, by_name, previewed, saved
from tests.support import ROOT, data_rows, list_file, problems, report_of, shipped, unit
from units.rules import listfile, registry
from units.sheets import writing

RELEASE = ROOT / "tests" / "released" / "0.1.0"
STORED = json.loads((RELEASE / "stored.json").read_text(encoding="utf-8"))
# 3/2 M3 strikes for 2 × 3 × 5. It survives for 4 × 3 × 2 with 51 mm, and 4 × 2 × 2 with 32 mm.
CRUSADER_THEN, CRUSADER_NOW = 54, 46


def corrected():
    """By key, each fact that differs between the two tables, as it was and as it is."""
    now = {row["key"]: row for row in data_rows("wwii-vehicles.csv")}
    found = {}
    for was in data_rows("wwii-vehicles-0.1.0.csv"):
        facts = [fact for fact in was if fact != "figures" and was[fact] != now[was["key"]][fact]]
        if facts:
            found[was["key"]] = {fact: (int(was[fact]), int(now[was["key"]][fact])) for fact in facts}
    return found


def released_entries(ruleset):
    """The built-in catalogue's items, just as the release wrote them into a list file."""
    query = """
        SELECT entries FROM units_snapshot JOIN units_cataloguerevision ON digest = snapshot_id
        WHERE ruleset = ? AND base_id IS NULL
    """
    with closing(sqlite3.connect(f"{(RELEASE / 'armybuilder.sqlite3').as_uri()}?immutable=1", uri=True)) as database:
        (entries,) = database.execute(query, [ruleset]).fetchone()
    return {entry["key"]: entry for entry in json.loads(entries)}


def released_file(ruleset, *keys, **settings):
    entries = list(released_entries(ruleset).values())
    raw = list_file(ruleset, *map(unit, keys), **settings)
    return raw | {"catalogue": {"name": "Built-in", "revision": "0123456789ab", "entries": entries}}


def with_stats(raw, key, **stats):
    entry = next(entry for entry in raw["catalogue"]["entries"] if entry["key"] == key)
    entry["stats"] |= stats
    return raw


def test_every_correction_is_on_record():
    assert len(corrected()) == 10
    assert registry.game("wwii").corrections == corrected()


@pytest.mark.parametrize("ruleset", ["gev", "wwii", "ground-war", "stargrunt", "one-hour"])
def test_nothing_that_the_release_shipped_reads_as_altered(ruleset):
    _, catalogue = listfile.read(released_file(ruleset), shipped)
    assert catalogue.changes == {}
    assert catalogue.older.keys() == (corrected().keys() if ruleset == "wwii" else set())
    assert not report_of(json.loads((RELEASE / f"{ruleset}.json").read_bytes())).modified


def test_a_file_keeps_a_corrected_figure_and_is_told_once_that_it_is_an_older_one():
    report = report_of(released_file("wwii", "crusader-iii", "crusader-iii", "m4-sherman"))
    (warning,) = report.problems
    assert report.totals["points"] == 2 * CRUSADER_THEN + 72
    assert (warning.code, report.modified, report.legal) == ("older-standard", False, True)
    assert "Crusader III has older standard figures" in warning.message
    assert "Armour mm 51 is now 32" in warning.message


@pytest.mark.parametrize("stats", [{"armour_mm": 52}, {"points": 9}, {"speed_mph": 45}])
def test_an_altered_figure_cannot_hide_behind_an_older_one(stats):
    report = report_of(with_stats(released_file("wwii", "crusader-iii"), "crusader-iii", **stats))
    assert (list(problems(report)), report.modified) == (["modified-catalogue"], True)


def test_other_names_and_the_mark_of_checking_are_no_modification():
    raw = with_stats(released_file("wwii", "tiger-i"), "tiger-i", also_called="Kitty", figures=None)
    assert report_of(raw).problems == ()


def test_a_stat_newer_than_the_file_takes_the_built_in_value_unless_the_file_gives_one():
    raw = released_file("wwii", "hwinf-panzerfaust")
    assert report_of(raw).lines[0].piece.item.stats.items() >= {"nations": "Germany|Hungary", "year": 1943}.items()

    opened_to_all = report_of(with_stats(raw, "hwinf-panzerfaust", nations=""))
    assert "Nations: empty, not Germany, Hungary" in problems(opened_to_all)["modified-catalogue"].message


def test_an_altered_vehicle_is_not_said_to_be_checked():
    raw = with_stats(released_file("wwii", "tiger-i"), "tiger-i", armour_mm=120, figures="checked")
    assert report_of(raw).lines[0].piece.item.stats["figures"] is None


@pytest.mark.parametrize("name", ["vehicles.xlsx", "vehicles.csv"])
def test_the_releases_workbook_brings_only_its_owners_vehicles(name):
    preview = previewed((RELEASE / name).read_bytes())
    older = [problem for problem in preview.warnings if problem.topic == "older standard"]

    assert sorted(item.name for item in preview.items) == ["M4 Sherman", "Turán", "Zrínyi"]
    assert by_name(preview)["Crusader III"].figures["points"] == CRUSADER_NOW
    assert by_name(preview)["M4 Sherman"].new.stats["also_called"].startswith("Sherman 75|")
    assert len(older) == 10
    assert any("Armour mm 51 is now 32" in problem.message for problem in older)


@pytest.mark.parametrize(("column", "typed"), [("AD", None), ("B", "Australia")], ids=["no key", "an edit"])
def test_an_older_figure_is_taken_from_a_row_that_is_the_players_own(column, typed):
    book = openpyxl.load_workbook(io.BytesIO((RELEASE / "vehicles.xlsx").read_bytes()))
    row = next(cell.row for cell in book["Vehicles"]["A"] if cell.value == "Crusader III")
    book["Vehicles"][f"{column}{row}"] = typed

    assert by_name(previewed(saved(book)))["Crusader III"].figures["points"] == CRUSADER_THEN


def test_an_older_files_own_unit_keeps_a_key_that_we_have_since_taken():
    own = {"key": "laser", "name": "Laser Tank", "kind": "vehicle", "stats": {"armour_units": 4}}
    report = report_of(list_file("gev", unit("laser")) | {"catalogue": {"entries": [own]}})
    assert (report.totals["armour_units"], report.modified) == (4, True)


def test_an_export_comes_back_though_we_have_since_added_a_namesake_of_its_owners_vehicle():
    items = [*built_in(), replace(shipped("wwii").items["panther-d"], key="club-panther-d")]
    preview = previewed(writing.to_csv(items), items)
    assert (preview.items, preview.problems) == ([], [])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The release's database, in which an admin has edited a vehicle that we have since corrected."""
    folder = tmp_path_factory.mktemp("upgraded")
    shutil.copyfile(RELEASE / "armybuilder.sqlite3", folder / "armybuilder.sqlite3")
    with closing(sqlite3.connect(folder / "armybuilder.sqlite3")) as database, database:
        database.execute("UPDATE units_wwiivehicle SET armour_mm = 100 WHERE key = 'su-152'")
    site = Site(folder, DATABASE_URL="")
    yield site.start()
    site.stop()


def test_an_upgrade_brings_the_new_units_and_corrections_and_leaves_an_admins_row(site):
    def armour(key):
        games = json.loads(Player(site).get("/api/v1/rulesets").text)["rulesets"]
        (units,) = (game["units"] for game in games if game["key"] == "wwii")
        return next(each["stats"]["armour_mm"] for each in units if each["key"] == key)

    assert [armour(key) for key in ("su-152", "crusader-iii", "turan-i")] == [100, 32, 50]


def test_a_saved_list_keeps_its_numbers_until_it_takes_the_update(site):
    guest = Player(site)
    guest.post(STORED["private_link"])
    url = next(case["url"] for case in STORED["lists"] if case["list"]["ruleset"] == "wwii")

    def crusader():
        report = report_at(guest, url)
        (line,) = (line for line in report["units"] if line["unit"] == "crusader-iii")
        return int(line["figures"]["points"])

    guest.add(url, "crusader-iii")
    assert crusader() == CRUSADER_THEN
    assert not report_at(guest, url)["catalogue"]["modified"]
    assert f"{url}update/" in guest.get(url).text

    offer = guest.get(f"{url}update/")
    assert "Crusader III. Armour mm: 32, not 51." in words(offer)
    assert not re.search("Also called|Unchecked", words(offer))
    guest.post(url, {"do": re.search(r'value="(update::\d+)"', offer.text)[1]})
    assert crusader() == CRUSADER_NOW


def test_an_uploaded_file_keeps_its_older_figure(db):
    player = Uploader()
    player.upload(released_file("wwii", "crusader-iii"))
    report = report_of(player.client.get(f"{player.url}list.json").json())
    assert (report.totals["points"], list(problems(report))) == (CRUSADER_THEN, ["older-standard"])
