import re

from playwright.sync_api import expect

from tests.support import list_file, unit

from .steps import (
    add,
    add_latency,
    choose,
    downloaded,
    expect_accessible,
    expect_verdict,
    meter,
    new_list,
    press,
    saved,
)
from .test_print import LONG_NAME, upload


def test_a_list_is_completed_in_one_tap_and_that_is_undone_in_one(phone):
    new_list(phone)
    add(phone, "Heavy Tank", 2)
    before = downloaded(phone)
    choose(phone, "Finish for me")
    first = phone.get_by_role("region", name="Suggestion 1")
    expect(first).to_contain_text("+10 Heavy Tank")
    # Twenty squads fill the allowance, and earn ten heavy weapon points.
    expect(first).to_contain_text(re.compile(r"Squads\s*20 of 20"))
    expect(first).to_contain_text(re.compile(r"Heavy weapons\s*10 of 10"))
    expect(first).to_be_in_viewport(ratio=1)
    expect_accessible(phone)
    press(phone, "Apply suggestion 1")
    expect_verdict(phone, "Legal")
    expect(meter(phone, "Armour units")).to_have_text("12 of 12")
    press(phone, "Undo")
    saved(phone)
    expect(meter(phone, "Armour units")).to_have_text("2 of 12")
    assert downloaded(phone) == before


def test_pins_and_ticks_change_the_suggestions_in_place(desk):
    new_list(desk)
    add(desk, "Howitzer", 6)
    add(desk, "Light Tank")
    choose(desk, "Finish for me")
    repair = desk.get_by_role("region", name="Repair 1")
    expect(repair).to_contain_text("Remove 1 × Light Tank")
    desk.get_by_text("Units to keep").click()
    desk.get_by_label("Pin 1 × Light Tank").check()
    expect(repair).to_contain_text("Remove 1 × Howitzer")
    expect(desk.get_by_label("Pin 1 × Light Tank")).to_be_focused()
    desk.get_by_text("Units to add from").click()
    press(desk, "Untick all")
    desk.get_by_role("searchbox").fill("light gev")
    expect(desk.get_by_role("checkbox", name="Heavy Tank")).to_have_count(0)
    desk.get_by_role("checkbox", name="Light GEV").check()
    expect(desk.get_by_role("region", name="Suggestion 1")).to_contain_text("+3 Light GEV")
    expect_accessible(desk)
    press(desk, "Apply suggestion 1")
    assert [(each["unit"], each.get("count", 1)) for each in downloaded(desk)["units"]] == [
        ("howitzer", 5),
        ("light-tank", 1),
        ("light-gev", 3),
    ]


def test_a_platoon_is_given_a_budget_and_finished_with_javascript_off(visit):
    page = visit(java_script_enabled=False)
    press(page, "New Stargrunt list")
    choose(page, "Finish for me")
    page.get_by_label("Most firepower").fill("60")
    press(page, "Set the budget")
    press(page, "Suggest again")
    press(page, "Apply suggestion 1")
    expect(meter(page, "Firepower")).to_have_text("60 of 60")


def test_a_surprise_is_rolled_again_and_kept(phone):
    phone.goto("/games/gev/surprise/")
    expect_verdict(phone, "Legal")
    expect_accessible(phone)
    first = phone.url
    press(phone, "Another")
    expect(phone).not_to_have_url(first)
    press(phone, "Keep this list")
    expect(phone).to_have_url(re.compile("/lists/"))
    expect(meter(phone, "Armour units")).to_have_text("12 of 12")


def test_a_surprise_never_disagrees_with_the_budget_that_is_typed(phone):
    phone.goto("/games/wwii/surprise/?seed=1")
    expect(meter(phone, "Points")).to_contain_text("of 1000")
    add_latency(phone, 500)
    budget = phone.get_by_role("textbox", name="Points")
    budget.fill("300")
    assert not meter(phone, "Points").is_visible()
    expect(meter(phone, "Points")).to_contain_text("of 300")
    expect(meter(phone, "Points")).to_be_visible()
    budget.fill("lots")
    expect(phone.get_by_role("alert")).to_contain_text("must be a number")
    expect(phone.get_by_role("button", name="Keep this list")).to_have_count(0)
    budget.fill("300")
    press(phone, "Keep this list")
    expect(phone).to_have_url(re.compile("/lists/"))
    expect(meter(phone, "Points")).to_contain_text("of 300")


def test_without_javascript_a_surprise_for_another_budget_is_not_kept(visit):
    page = visit(java_script_enabled=False)
    page.goto("/games/wwii/surprise/?seed=1")
    page.get_by_role("textbox", name="Points").fill("300")
    press(page, "Keep this list")
    expect(page.get_by_role("alert")).to_contain_text("Not kept")
    expect(meter(page, "Points")).to_contain_text("of 300")
    press(page, "Keep this list")
    expect(page).to_have_url(re.compile("/lists/"))


def test_every_page_fits_the_narrowest_phone(visit):
    page = visit(320, color_scheme="dark")
    named = {"name": LONG_NAME}
    page.goto(upload(page, list_file("gev", unit("heavy-tank", 13) | named) | named) + "finish/")
    page.get_by_text("Units to keep").click()
    page.get_by_text("Units to add from").click()
    expect_accessible(page)
    no_budget = upload(page, list_file("stargrunt")) + "finish/"
    for address in (no_budget, "/games/gev/find/", "/games/stargrunt/surprise/?seed=1"):
        page.goto(address)
        expect_accessible(page)


def test_a_helicopter_is_found_and_opened_in_the_workshop(phone):
    phone.goto("/games/gev/find/")
    press(phone, "More: Squad spaces", 2)
    # Two squads need a medium hull: (20 × 4 + 1) ÷ 33 armour units at speed 3/1.
    expect(phone.get_by_role("status")).to_contain_text("Cheapest: 2.45 AU")
    expect(phone.get_by_role("status")).to_be_in_viewport(ratio=1)
    expect_accessible(phone)
    phone.locator(".design-plot a").first.click()
    expect(phone.get_by_label("Medium (20 spaces)")).to_be_checked()
    expect(phone.get_by_role("spinbutton", name=re.compile("^Fuel"))).to_have_value("8")
