"""A game's tabs, catalogue and workshop, and the GEV-WWII pages, on a phone."""

import pytest
from playwright.sync_api import expect

from .steps import add_latency, expect_accessible, meter, press

WORKSHOP = "/games/gev/workshop/helicopter/"
LONG_NAME = "W" * 200


def expect_not_off_the_side(cell):
    box = cell.bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= cell.page.viewport_size["width"]


def test_every_tab_and_view_is_on_the_screen_and_large_enough_to_tap(visit):
    page = visit(320)
    for path in ("wwii/", "gev/find/", "ground-war/rules/", "one-hour/workshop/troops/"):
        page.goto(f"/games/{path}")
        boxes = [link.bounding_box() for link in page.locator(".game-frame nav a").all()]
        assert len(boxes) >= 5
        assert all(box["x"] >= 0 and box["x"] + box["width"] <= 320 for box in boxes)
        assert all(min(box["width"], box["height"]) >= 44 for box in boxes)


def test_a_list_is_started_from_any_tab(phone):
    phone.goto("/games/stargrunt/rules/")
    phone.get_by_text("Start a list").click()
    expect(phone.get_by_role("link", name="Surprise me")).to_be_visible()
    press(phone, "Starter list for Stargrunt")
    expect(phone.get_by_role("status")).to_contain_text("Legal")


@pytest.mark.parametrize("width", [320, 700])
def test_a_search_opens_its_groups_and_an_open_unit_keeps_its_price_in_view(visit, width):
    page = visit(width)
    page.goto("/games/gev/")
    ogre = page.locator("summary").get_by_text("Ogre Mk V", exact=True)
    expect(page.get_by_text("Heavy Tank", exact=True).first).to_be_visible()
    expect(ogre).to_be_hidden()

    page.get_by_label("Find a unit").fill("ogre mk")
    ogre.click()

    price = (
        page.get_by_role("row").filter(has=page.locator("details[open]")).get_by_role("cell", name="25 AU", exact=True)
    )
    expect_not_off_the_side(price)
    expect_accessible(page)


def test_infantry_is_one_tap_from_the_top_of_the_wwii_vehicles(phone):
    phone.goto("/games/wwii/")
    phone.get_by_role("link", name="Skip to infantry").click()
    expect(phone.locator("#all-infantry summary.unit").first).to_be_in_viewport()


@pytest.mark.parametrize("height", [300, 780], ids=["under the gauges", "at the foot of the screen"])
def test_quick_taps_in_the_workshop_all_land_and_the_gauges_stay_in_view(phone, height):
    phone.goto(WORKSHOP)
    more_fuel = phone.get_by_role("button", name="More: Fuel")
    more_fuel.evaluate("(button, y) => scrollBy(0, button.getBoundingClientRect().y - y)", height)
    box = more_fuel.bounding_box()
    add_latency(phone, 250)

    # The pauses let answers arrive between taps: the first makes the design illegal.
    for pause in (400, 50, 50, 400, 50, 50, 50, 50):
        phone.touchscreen.tap(box["x"] + 22, box["y"] + 22)
        phone.wait_for_timeout(pause)
        assert more_fuel.bounding_box() == box

    # It opens with 10 of 10 spaces filled.
    expect(meter(phone, "Payload")).to_have_text("18 of 10")
    expect(meter(phone, "Payload")).to_be_in_viewport()
    assert more_fuel.bounding_box() == box


def test_choosing_a_list_in_the_workshop_brings_its_rounding(phone):
    phone.goto("/lists/")
    rounded = '{"format": "armybuilder-list", "version": 1, "ruleset": "gev", "name": "Rounded", "units": [], '
    rounded += '"settings": {"helicopter_rounding": "whole"}}'
    token = next(each["value"] for each in phone.context.cookies() if "csrf" in each["name"])
    file = {"name": "list.json", "mimeType": "application/json", "buffer": rounded.encode()}
    phone.request.post("/lists/upload/", multipart={"csrfmiddlewaretoken": token, "file": file})

    # (10 × 5 + 0) ÷ 33 armour units
    phone.goto(f"{WORKSHOP}?fuel=10")
    expect(meter(phone, "Armour units")).to_have_text("2")
    phone.get_by_label("For the list").select_option(label="A new list")
    expect(meter(phone, "Armour units")).to_have_text("1.52")


def test_a_long_named_design_fits_and_is_deleted_and_brought_back_in_place(visit):
    page = visit(320, color_scheme="dark")
    page.goto(WORKSHOP)
    page.get_by_label("Name", exact=True).fill(LONG_NAME)
    press(page, "Save design")
    expect(page.get_by_role("button", name="Save changes")).to_be_visible()
    press(page, "More: Fuel")
    expect(meter(page, "Payload")).to_have_text("11 of 10")
    expect_accessible(page)

    delete = page.get_by_role("button", name=f"Delete {LONG_NAME}")
    delete.scroll_into_view_if_needed()
    box = delete.bounding_box()
    delete.click()
    undo = page.get_by_role("button", name=f"Undo deleting {LONG_NAME}")
    expect(undo).to_be_focused()
    assert undo.bounding_box() == box
    undo.click()

    expect(delete).to_be_in_viewport()
    expect(page.get_by_role("spinbutton", name="Fuel")).to_have_value("5")


def test_the_calculators_fields_stay_put_as_its_ratings_and_warnings_come(phone):
    phone.goto("/games/wwii/calculator/")
    name = phone.get_by_label("Name")
    box = name.bounding_box()
    for gun, said in (("75", "See the working"), ("8.8", "cm"), ("-4", "cannot be negative")):
        phone.get_by_role("textbox", name="Gun mm").first.fill(gun)
        expect(phone.locator("#verdict")).to_contain_text(said)
        assert name.bounding_box() == box


def test_a_phone_shows_the_figure_that_vehicles_are_sorted_by(phone):
    phone.goto("/games/wwii/vehicles/?q=tiger")
    phone.get_by_label("Sort by").select_option(label="Armour mm, highest first")
    expect(phone.get_by_role("columnheader")).to_contain_text(["Vehicle", "Points", "Armour mm"])
    expect(phone.get_by_role("cell", name="200", exact=True)).to_be_in_viewport(ratio=1)


def test_no_wwii_page_is_widened_by_a_long_name_or_has_a_serious_fault(visit):
    page = visit(320)
    page.goto("/games/wwii/spreadsheet/")
    expect_accessible(page)
    rows = f"Name,Nation,Gun,Armour,Speed,{LONG_NAME}\n{LONG_NAME},{'N' * 60},75,50,25\nBad,,{LONG_NAME},50,25"
    page.get_by_label("Or paste a table").fill(rows)
    press(page, "Preview import")
    expect(page.get_by_role("button", name="Apply import")).to_be_in_viewport()
    expect_accessible(page)
    press(page, "Apply import")
    own = page.get_by_role("link", name=LONG_NAME)
    expect(own).to_be_visible()
    expect_accessible(page)
    own.click()
    expect(page.get_by_role("heading", name=LONG_NAME)).to_be_visible()
    expect_accessible(page)

    page.goto("/games/wwii/?q=wwww")
    expect_accessible(page)
    page.goto("/games/wwii/vehicles/?q=wwww&sort=nation&v=m4-sherman")
    expect_not_off_the_side(page.get_by_role("cell", name="72", exact=True))
    page.get_by_label(f"Compare {LONG_NAME}").check()
    expect_accessible(page)
    press(page, "Compare 2")
    expect(page.get_by_role("columnheader", name="M4 Sherman")).to_be_visible()
    expect_accessible(page)
