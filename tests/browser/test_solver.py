import re

from playwright.sync_api import expect

from .steps import add, downloaded, expect_accessible, expect_verdict, meter, new_list, press, saved


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def test_a_list_is_completed_in_one_tap_and_that_is_undone_in_one(phone):
    new_list(phone)
    add(phone, "Heavy Tank", 2)
    before = downloaded(phone)
    follow(phone, "Finish for me")
    first = phone.get_by_role("region", name="Suggestion 1")
    expect(first).to_contain_text("+10 Heavy Tank")
    expect(first).to_contain_text("+20 Infantry Squad")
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
    follow(desk, "Finish for me")
    first = desk.get_by_role("region", name="Suggestion 1")
    expect(first).to_contain_text("Remove 1 × Light Tank")
    desk.get_by_text("Pin entries that must stay").click()
    desk.get_by_label("Pin 1 × Light Tank").check()
    expect(first).to_contain_text("Remove 1 × Howitzer")
    expect(desk.get_by_label("Pin 1 × Light Tank")).to_be_focused()
    desk.get_by_text("Units to add from").click()
    press(desk, "Untick all")
    desk.get_by_role("searchbox").fill("light gev")
    expect(desk.get_by_role("checkbox", name="Heavy Tank")).to_have_count(0)
    desk.get_by_role("checkbox", name="Light GEV").check()
    expect(first).to_contain_text("+3 Light GEV")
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
    follow(page, "Finish for me")
    page.get_by_label("Most firepower").fill("60")
    press(page, "Set the budget")
    press(page, "Suggest again")
    press(page, "Apply suggestion 1")
    expect(meter(page, "Firepower")).to_have_text("60 of 60")


def test_a_surprise_is_rolled_again_and_kept(phone):
    follow(phone, "Surprise me")
    expect_verdict(phone, "Legal")
    expect_accessible(phone)
    first = phone.url
    press(phone, "Another")
    expect(phone).not_to_have_url(first)
    press(phone, "Keep this list")
    expect(phone).to_have_url(re.compile("/lists/"))
    expect(meter(phone, "Armour units")).to_have_text("12 of 12")


def test_a_helicopter_is_found_and_opened_in_the_workshop(phone):
    follow(phone, "Find a helicopter")
    press(phone, "More: Squad spaces", 2)
    # Two squads need a medium hull: (20 × 4 + 1) ÷ 33 armour units at speed 3/1.
    expect(phone.get_by_role("status")).to_contain_text("from 2 5/11 AU")
    expect_accessible(phone)
    phone.locator(".plot a").first.click()
    expect(phone.get_by_label("Medium (20 spaces)")).to_be_checked()
    expect(phone.get_by_label(re.compile("^Fuel"))).to_have_value("8")
