import io

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, add_latency, expect_accessible, expect_verdict, meter, press
from tests.sheets.helpers import SAMPLES, recalculated


def count(page, label):
    return page.locator("#counts div").filter(has=page.get_by_text(label, exact=True)).locator("dd")


def upload(page, path):
    page.goto("/games/wwii/spreadsheet/")
    page.get_by_label("Spreadsheet file").set_input_files(path)
    press(page, "Preview import")


def test_a_gamer_exports_types_a_vehicle_sees_its_points_imports_it_and_fields_it(phone, tmp_path):
    phone.goto("/games/wwii/")
    phone.get_by_role("link", name="Spreadsheet").click()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download workbook").click()
    book = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes()))
    for column, value in zip("AELM", ("Nimród", 40, 50, 29), strict=True):
        book["Vehicles"][f"{column}196"] = value
    path = recalculated(book, tmp_path)
    # 2 × 2 × (2 + 3) + 4 × 3 × 2
    assert openpyxl.load_workbook(path, data_only=True)["Vehicles"]["AB196"].value == 44

    upload(phone, path)
    for label, number in (("New", "1"), ("Changed", "0"), ("Unchanged", "201"), ("Refused", "0")):
        expect(count(phone, label)).to_have_text(number)
    expect_accessible(phone)
    press(phone, "Apply import")
    expect_accessible(phone)
    press(phone, "New GEV-WWII list")
    phone.get_by_label("Find a unit").fill("nimrod")
    expect(phone.get_by_role("button", name="Add M4 Sherman", exact=True)).to_be_hidden()
    add(phone, "Nimród")
    expect(meter(phone, "Points")).to_have_text("44 of 1000")
    expect_verdict(phone, "Legal")


def test_the_owner_of_the_original_keeps_its_numbers_and_can_undo(desk):
    upload(desk, SAMPLES / "own-ratings.xls")
    expect(desk.get_by_text("33 (the sheet's)")).to_be_visible()
    desk.get_by_label("Drop the sheet's own ratings").check()
    expect(count(desk, "Changed")).to_have_text("0")
    desk.get_by_label("Drop the sheet's own ratings").uncheck()
    expect(count(desk, "Changed")).to_have_text("1")
    press(desk, "Apply import")
    expect(desk.get_by_text("33 points")).to_be_visible()
    desk.get_by_role("button", name="Undo: Imported own-ratings.xls").click()
    expect(desk.get_by_text("Nothing yet.")).to_be_visible()


@pytest.mark.parametrize("script", [True, False], ids=["with JavaScript", "without"])
def test_a_pasted_table_has_a_column_pointed_at_and_its_refused_row_downloaded(visit, script):
    page = visit(java_script_enabled=script)
    page.goto("/games/wwii/spreadsheet/")
    page.get_by_label("Or paste a table").fill("Name\tGun\tArmour\tTempo\nToldi\t20\t13\t47\nBad\t20\t-1\t47")
    press(page, "Preview import")
    expect(page.get_by_text("No column was recognised as Speed mph")).to_be_visible()
    page.get_by_label("D: Tempo").select_option(label="Speed (km/h)")
    if not script:
        press(page, "Update preview")
    expect(page.get_by_text("armour 13 mm, 29 mph")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Download refused rows")
    assert openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes())).active["A2"].value == "Bad"
    press(page, "Apply import")
    expect(page.get_by_role("link", name="Toldi")).to_be_visible()


def test_a_slow_import_shows_progress(phone):
    phone.goto("/games/wwii/spreadsheet/")
    phone.get_by_label("Spreadsheet file").set_input_files(SAMPLES / "clean.csv")
    add_latency(phone, 800)
    # The page cannot be asked anything while it is leaving, so it notes what it showed.
    phone.evaluate("""() => setInterval(() => {
      const shown = document.querySelector("[data-progress]:not([hidden])");
      if (shown) sessionStorage.shown = shown.textContent;
    }, 50)""")
    press(phone, "Preview import")
    expect(count(phone, "Refused")).to_have_text("0")
    assert "Reading the sheet" in phone.evaluate("sessionStorage.shown")


def test_the_calculator_rates_as_you_type_and_saves(phone):
    phone.goto("/games/wwii/")
    phone.get_by_role("link", name="Design").click()
    for label, text in (("Gun mm", "7.5 cm"), ("Armour mm", "51"), ("Speed mph", "24")):
        phone.get_by_role("textbox", name=label).first.press_sequentially(text)
    expect(phone.locator(".rated .points")).to_have_text("72")
    expect(phone.get_by_text("Points: 36 + 36 = 72")).to_be_visible()
    expect_accessible(phone)
    phone.get_by_label("Name").fill("Grizzly")
    press(phone, "Save to my catalogue")
    expect(phone.get_by_text("Grizzly is in your catalogue.")).to_be_visible()


def test_vehicles_from_two_filters_are_compared(phone):
    phone.goto("/games/wwii/")
    phone.get_by_role("link", name="Compare").click()
    phone.get_by_label("Compare Panther G").check()
    phone.get_by_label("Nation").select_option("USSR")
    expect(phone.get_by_text("31 vehicles")).to_be_visible()
    phone.get_by_label("Compare T-34/85").check()
    phone.get_by_text("Plot points against a figure").click()
    expect_accessible(phone)
    press(phone, "Compare 2")
    expect(phone.get_by_role("columnheader")).to_contain_text(["Panther G", "T-34/85"])
    expect_accessible(phone)


def test_refused_cells_are_corrected_one_after_another_and_checked_in_place(phone):
    phone.goto("/games/wwii/spreadsheet/")
    phone.get_by_label("Or paste a table").fill("Name,Gun,Armour,Speed\nOne,big,30,20\nTwo,75,??,20\nTiger I,88,110,24")
    press(phone, "Preview import")
    expect_accessible(phone)

    phone.get_by_label("Gun Sheet1!B2").fill("75")
    phone.keyboard.press("Tab")
    phone.keyboard.type("120", delay=150)
    phone.keyboard.press("Enter")

    expect(phone.get_by_text("Gun 75 mm, armour 120 mm, 20 mph")).to_be_visible()
    assert phone.evaluate("scrollY") > 0
    phone.get_by_label("Add as new").check()
    expect(phone.get_by_text("Add Tiger I as a new unit")).to_be_visible()
    press(phone, "Apply import")
    expect(phone.get_by_text("3 new").first).to_be_visible()
