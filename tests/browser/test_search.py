"""Finding a unit on a phone, by what a wargamer calls it."""

import re

from playwright.sync_api import expect

from .steps import expect_accessible, go_to_tab, new_list, saved


def offered(page):
    return page.get_by_role("button", name=re.compile("^Add "))


def expect_first(page, *names):
    for place, name in enumerate(names):
        expect(offered(page).nth(place)).to_have_accessible_name(f"Add {name}")


def test_units_are_found_by_other_names_and_stay_put_while_they_are_added(phone):
    new_list(phone, "GEV-WWII")
    search = phone.get_by_label("Find a unit")
    phone.wait_for_load_state()
    at_first = phone.locator("#offer-list .offer").evaluate_all("rows => rows.map(row => row.id)")

    search.press_sequentially("Panzer V")
    expect_first(phone, "Panther D", "Panther A", "Panther G")
    search.fill("88")
    expect_first(phone, "8.8 cm FlaK 36 (cruciform mount)", "Tiger I")
    expect_accessible(phone)

    tiger = offered(phone).nth(1)
    place = tiger.bounding_box()
    tiger.click()
    saved(phone)
    expect(phone.locator("#u-tiger-i .stepper b")).to_have_text("1")
    expect(tiger).to_be_focused()
    assert tiger.bounding_box() == place

    search.fill("")
    assert phone.locator("#offer-list .offer").evaluate_all("rows => rows.map(row => row.id)") == at_first
    expect(phone.locator("#offer-list")).not_to_contain_text("Also called")


def test_what_a_change_of_year_rules_out_is_still_found_and_says_so(phone):
    new_list(phone, "GEV-WWII")
    phone.get_by_label("Find a unit").fill("king tiger")
    expect_first(phone, "Tiger II")
    go_to_tab(phone, "Settings")
    year = phone.locator("input[name$=year]")
    year.fill("1942")
    year.press("Enter")
    go_to_tab(phone, "Units")
    expect(phone.locator("#u-tiger-ii")).to_contain_text(re.compile(r"Also called King Tiger\.\s+Not until 1944"))
    expect_first(phone, "Tiger II")


def test_a_late_answer_does_not_replace_a_newer_one(phone):
    new_list(phone)
    held = []
    phone.route("**/search/?q=HWZ", lambda route: held.append(route))
    with phone.expect_request("**/search/?q=HWZ"):
        phone.get_by_label("Find a unit").fill("HWZ")
    phone.get_by_label("Find a unit").fill("LGEV")
    expect_first(phone, "Light GEV")
    with phone.expect_response("**/search/?q=HWZ") as late:
        held[0].continue_()
    late.value.finished()
    phone.wait_for_timeout(100)
    expect(offered(phone)).to_have_accessible_name("Add Light GEV")


def test_with_no_signal_a_unit_is_still_found_by_its_own_name(phone):
    new_list(phone)
    phone.route("**/search/?*", lambda route: route.abort())
    phone.get_by_label("Find a unit").fill("mobile how")
    expect(offered(phone)).to_have_count(1)
    expect(offered(phone)).to_have_accessible_name("Add Mobile Howitzer")
