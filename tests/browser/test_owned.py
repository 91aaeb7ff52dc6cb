"""Models I own, on a phone."""

from playwright.sync_api import expect

from .steps import add, add_latency, choose, expect_accessible, expect_verdict, new_list, press, saved


def owned(page, name):
    return page.get_by_label(f"{name} owned", exact=True)


def only_what_i_own(page):
    page.get_by_text("Filter", exact=True).click()
    page.get_by_label("Only models I own").check()
    page.get_by_text("Filter", exact=True).click()


def test_a_player_counts_a_box_builds_from_it_and_shops_for_the_rest(phone):
    phone.goto("/lists/")
    choose(phone, "Models I own")
    phone.get_by_role("link", name="Ogre/G.E.V.").click()
    press(phone, "One more Heavy Tank", 2)
    expect(phone.get_by_role("status")).to_contain_text("2 models")
    expect_accessible(phone)

    phone.get_by_role("link", name="Paste your models").click()
    phone.get_by_label("Your models").fill("4 GEV\n6 infantry")
    press(phone, "Preview")
    expect_accessible(phone)
    press(phone, "Set my counts")
    expect(phone.get_by_role("status")).to_contain_text("12 models")

    new_list(phone)
    tank = phone.locator("#u-heavy-tank")
    expect(tank.get_by_text("2 left")).to_be_hidden()
    expect(phone.locator("#allowance")).to_be_visible()
    only_what_i_own(phone)
    expect(phone.locator("#allowance")).to_be_hidden()
    expect(phone.locator("#u-howitzer")).to_be_hidden()
    expect(tank.get_by_text("2 left")).to_be_visible()
    add(phone, "Heavy Tank", 3)
    saved(phone)
    expect(tank.get_by_text("1 short")).to_be_visible()
    expect(phone.locator("#u-howitzer")).to_be_hidden()
    expect_verdict(phone, "Legal")
    expect_accessible(phone)

    choose(phone, "Shopping list")
    assert phone.get_by_label("As text").input_value() == "1 × Heavy Tank"
    expect_accessible(phone)
    phone.get_by_role("link", name="Count these as mine").click()
    expect_accessible(phone)
    press(phone, "Raise my counts")
    expect(owned(phone, "Heavy Tank")).to_have_value("3")
    press(phone, "Undo")
    expect(owned(phone, "Heavy Tank")).to_have_value("2")


def test_on_a_slow_line_no_tap_is_lost_to_a_search_or_to_another_tab(phone):
    phone.goto("/games/gev/models/")
    add_latency(phone, 300)
    press(phone, "One more Heavy Tank", 5)
    owned(phone, "GEV").fill("7")
    phone.get_by_label("Find a unit").fill("howitzer")
    expect(owned(phone, "Heavy Tank")).to_have_count(0)
    press(phone, "One more Howitzer")
    expect(phone.get_by_role("status")).to_contain_text("13 models")

    other = phone.context.new_page()
    other.goto("/games/gev/models/")
    press(other, "One more Howitzer")
    expect(other.get_by_role("status")).to_contain_text("14 models")
    press(phone, "One more Mobile Howitzer")
    expect(phone.get_by_role("status")).to_contain_text("15 models")
    other.reload()
    for name, count in (("Heavy Tank", "5"), ("GEV", "7"), ("Howitzer", "2"), ("Mobile Howitzer", "1")):
        expect(owned(other, name)).to_have_value(count)


def test_it_works_without_javascript(visit):
    phone = visit(390, java_script_enabled=False)
    phone.goto("/games/gev/models/")
    owned(phone, "Heavy Tank").fill("2")
    press(phone, "Save")

    new_list(phone)
    only_what_i_own(phone)
    press(phone, "Find")
    press(phone, "Add Heavy Tank")
    expect(phone.locator("#u-heavy-tank").get_by_text("1 left")).to_be_visible()
    expect(phone.locator("#u-howitzer")).to_have_count(0)
