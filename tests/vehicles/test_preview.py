"""What a user can see and change in an import's preview, and in the calculator."""

import json

import pytest

from tests.clubs.world import done, text
from tests.sheets.helpers import HEAD
from tests.trust.steps import OpenForm
from tests.vehicles.test_commands import run
from tests.vehicles.test_importing import items, paste

pytestmark = pytest.mark.django_db

CALCULATOR = "/games/wwii/calculator/"


def change_and_apply(client, url, typed):
    page = OpenForm(client, url, "Update preview").send(typed)
    done(OpenForm(client, url, "Apply import", page).send())
    return text(page)


def test_the_preview_counts_the_rows_and_shows_each_column_with_its_cells(client):
    page = text(
        client.get(paste(client, "My tanks\nName,Gun,Armour,Speed,Crew\nAlder,75,50,40 km/h,5\nBirch,x,20,30 km/h,4"))
    )

    assert "4 filled rows: 1 read, 1 refused, 1 heading row, 1 passed over." in page
    assert 'Sheet1!A1 "My tanks" is a title' in page
    assert "Speed 40 km/h · 30 km/h" in page
    assert "Not read: Crew" in page


def test_a_column_whose_cells_state_their_unit_is_shown_in_that_unit(client):
    url = paste(client, "Name,Gun,Armour,Speed\nAlder,75,2 in,40 km/h")

    form = OpenForm(client, url, "Update preview")

    assert [form["column-0-2"], form["column-0-3"]] == ["armour_mm in", "speed_mph km/h"]


def test_a_refused_cell_is_corrected_in_the_preview(client):
    url = paste(client, f"{HEAD}\nAlder,75,thick,25")
    assert OpenForm(client, url, "Update preview")["cell-0-2-2"] == "thick"

    page = change_and_apply(client, url, {"cell-0-2-2": "2 in"})

    assert "Sheet1!C2 was thick" in page
    assert float(items(client)["alder"].stats["armour_mm"]) == 50.8


def test_a_row_that_a_decimal_comma_has_shifted_can_be_put_right(client):
    url = paste(client, f"{HEAD}\nAlder,76,2,45,25")
    assert {f"cell-0-2-{column}" for column in (1, 2, 3, 4)} <= OpenForm(client, url, "Update preview").fields.keys()

    change_and_apply(client, url, {"cell-0-2-1": "76.2", "cell-0-2-2": "45", "cell-0-2-3": "25", "cell-0-2-4": ""})

    assert [float(items(client)["alder"].stats[key]) for key in ("gun_mm", "armour_mm", "speed_mph")] == [76.2, 45, 25]


def test_corrections_of_cells_that_the_sheet_lacks_change_nothing(client):
    url = paste(client, f"{HEAD}\nAlder,75,50,25")

    page = client.post(url, {"cell-9-2-1": "1", "cell-0-7-1": "1", "cell-0-2-999": "1", "as_new": "x"})

    assert "Corrected" not in text(page)


def test_a_columns_unit_is_changed_in_the_preview(client):
    change_and_apply(client, paste(client, "Name,Gun,Armour,Speed\nAlder,75,50,40"), {"column-0-3": "speed_mph km/h"})

    assert items(client)["alder"].stats["speed_mph"] == 25


def test_a_match_is_taken_as_a_new_vehicle_instead(client):
    url = paste(client, f"{HEAD}\nM4 Sherman,105,51,24")
    assert 'name="as_new" value="0-2"' in client.get(url).text

    change_and_apply(client, url, {"as_new": "0-2"})

    (own,) = items(client).values()
    assert (own.name, own.stats["gun_mm"]) == ("M4 Sherman", 105)
    assert own.key != "m4-sherman"


def test_an_import_that_was_undone_has_no_undo(client):
    change_and_apply(client, paste(client, f"{HEAD}\nAlder,75,50,25"), {})

    done(OpenForm(client, "/games/wwii/mine/", "Undo").send())
    assert 'aria-label="Undo' not in client.get("/games/wwii/mine/").text

    done(OpenForm(client, "/games/wwii/mine/", "Redo").send())
    page = client.get("/games/wwii/mine/").text
    assert (page.count('aria-label="Undo'), page.count('aria-label="Redo')) == (1, 0)


def test_the_calculator_rates_a_half_tracks_new_cannon(client):
    form = OpenForm(client, f"{CALCULATOR}?from=sdkfz-251-1", "Calculate")
    assert form["gun_class"] == "mg"

    assert "Offense 3 Range 3" in text(form.send({"gun_mm": "75"}))


def test_the_calculator_reads_a_unit_in_brackets(client):
    page = client.get(CALCULATOR, {"gun_mm": "75", "armour_mm": "2 (in)", "speed_mph": "25"})

    assert "Armour of 50.8 mm" in text(page)


def test_rate_sheet_counts_the_rows_and_lists_those_passed_over(capsys, tmp_path):
    (tmp_path / "a.csv").write_text(f"Tiger,88,100,24\n{HEAD}\nM4,75,51,24")

    printed = json.loads(run(capsys, "rate_sheet", tmp_path / "a.csv", "--json")[1])
    _, out = run(capsys, "rate_sheet", tmp_path / "a.csv")

    assert [(each["severity"], each["cell"]) for each in printed["passed_over"]] == [("warning", "Sheet1!A1")]
    assert printed["counts"] == [
        {"sheet": "Sheet1", "rows": 3, "read": 1, "refused": 0, "headings": 1, "passed_over": 1}
    ]
    assert "Sheet1 has 3 filled rows: 1 read, 0 refused, 1 heading row, 1 passed over." in out
    assert 'Passed over Sheet1!A1: "Tiger"' in out
