import re

import pytest
from playwright.sync_api import expect

from tests.support import list_file, unit

from .steps import expect_accessible, press
from .test_large_catalogue import import_prototypes
from .test_print import LONG_NAME, upload


def result(page, label):
    return page.locator("#result").get_by_role("row").filter(has=page.get_by_role("rowheader", name=label, exact=True))


def exactly(page, label):
    return page.locator("#exact dl > div").filter(has_text=label).locator("dd")


def found(page, name):
    return page.get_by_role("button").filter(has=page.get_by_text(name, exact=True))


def choose(page, menu, label):
    with page.expect_response(re.compile(r"\?")):
        page.get_by_label(menu, exact=True).select_option(label=label)


def test_rule_10s_second_example_is_worked_out_on_a_phone_with_no_list(phone):
    phone.goto("/games/wwii/")
    phone.get_by_role("link", name="Odds").click()
    phone.wait_for_url("**/odds/")
    choose(phone, "Attacker 1", "Rifle Squad (INF)")
    press(phone, "More: How many")
    choose(phone, "Add an attacker", "Antitank Rifle Team")
    choose(phone, "Target", "L6/40")
    expect(phone.locator("#gist")).to_contain_text("Destroyed 0% Disabled 50% No effect 50%")
    expect(phone.locator("#gist")).to_be_in_viewport()
    expect(phone.locator("#result")).to_contain_text("Splitting the attack beats combining it")
    expect(phone.locator("#result")).to_contain_text("A weak attack")
    expect_accessible(phone)

    phone.reload()
    expect(result(phone, "Disabled")).to_contain_text("50%")
    expect(exactly(phone, "Disabled")).to_have_text("1/2")
    phone.get_by_role("link", name="Remove attacker 1").click()
    expect(result(phone, "Destroyed")).to_contain_text("33 1/3%")
    expect(exactly(phone, "Destroyed")).to_have_text("1/3")
    press(phone, "More: Range")
    expect(phone.locator("#result")).to_contain_text("Antitank Rifle Team has range 1, and the target is 2 hexes away.")
    expect(phone.locator(".chances")).to_have_count(0)


def test_options_and_an_ogres_parts_appear_for_the_units_that_have_them(desk):
    desk.goto("/games/gev/odds/")
    choose(desk, "Attacker 1", "Missile Tank")
    choose(desk, "Target", "Gunship Helicopter")
    expect(exactly(desk, "Destroyed")).to_have_text("1/6")
    desk.locator("#side-a0").get_by_text("Options").click()
    desk.get_by_label("SAM").check()
    expect(exactly(desk, "Destroyed")).to_have_text("1/3")
    choose(desk, "Target", "Ogre Mk III")
    expect(exactly(desk, "Destroyed")).to_have_text("1/6")
    desk.get_by_role("radio", name="Antipersonnel gun").check()
    expect(exactly(desk, "Destroyed")).to_have_text("2/3")
    expect_accessible(desk)


def test_odds_work_with_javascript_off(visit):
    page = visit(java_script_enabled=False)
    page.goto("/games/one-hour/odds/")
    page.get_by_label("Attacker 1", exact=True).select_option(label="Orks")
    page.get_by_label("Target", exact=True).select_option(label="Imperial Guard")
    press(page, "Work out the odds")
    expect(page.locator(".mean")).to_contain_text("Average models lost 5.5")


def test_the_result_stays_in_view_on_a_phone_and_never_moves_the_form(phone):
    phone.goto("/games/gev/odds/?a0=a.heavy-tank&t=a.heavy-tank")
    gist = phone.locator("#gist")
    expect(gist).to_be_in_viewport(ratio=1)
    # 4 against 3 is 1:1, which destroys on a 5 or 6. In a town the defence is doubled, and 1:2 needs a 6.
    expect(gist).to_contain_text("Destroyed 33 1/3%")
    phone.get_by_label("Caught by spillover").evaluate("box => box.scrollIntoView({block: 'center'})")
    farther = phone.get_by_role("button", name="More: Range")
    place = farther.bounding_box()
    phone.get_by_role("radio", name="Town").check()
    expect(gist).to_contain_text("Destroyed 16 2/3%")
    press(phone, "More: Range", 2)
    expect(gist).to_contain_text("No attack. Heavy Tank has range 2")
    expect(gist).to_be_in_viewport(ratio=1)
    assert farther.bounding_box() == place


@pytest.mark.parametrize("scripts", [True, False])
def test_an_attacker_and_a_target_are_found_by_typing(visit, scripts):
    page = visit(java_script_enabled=scripts)
    page.goto("/games/wwii/odds/?range=2")
    for box, typed, name, menu in (
        ("Search for a target", "tiger", "Tiger II", "Target"),
        ("Search for an attacker", "panzer 4 h", "Panzer IV H", "Attacker 1"),
        ("Search for another attacker", "panther", "Panther G", "Attacker 2"),
    ):
        page.get_by_label(box).fill(typed)
        if not scripts:
            page.keyboard.press("Enter")
        found(page, name).click()
        expect(page.get_by_label(menu, exact=True).locator(":checked")).to_have_text(name)
        expect(page.get_by_label(box)).to_have_value("")
    page.reload()
    expect(page.locator("#result")).to_contain_text("Tiger II defends")
    expect(page.get_by_role("spinbutton", name="Range")).to_have_value("2")


def test_a_search_reaches_the_units_of_a_large_catalogue_that_its_menu_leaves_out(phone):
    import_prototypes(phone)
    phone.goto("/games/wwii/odds/")
    target = phone.get_by_label("Target", exact=True)
    listed = {text.strip() for text in target.locator("option").all_text_contents()}
    left_out = max({f"Prototype {number}" for number in range(600)} - listed)
    phone.get_by_label("Search for a target").fill(left_out)
    found(phone, left_out).click()
    expect(target.locator(":checked")).to_have_text(left_out)
    press(phone, "More: Range")
    expect(phone).to_have_url(re.compile("range=2"))
    expect(phone.locator("#result")).to_contain_text(f"{left_out} defends")


def share_link(page, raw):
    page.goto(f"{upload(page, raw)}share/")
    page.locator("main form button").first.click()
    return page.locator(".address input").input_value()


def test_a_match_up_with_a_shared_list_points_out_what_cannot_be_destroyed(visit):
    rival, me = visit(1280), visit(390, color_scheme="dark")
    link = share_link(rival, list_file("wwii", unit("tiger-i"), unit("panther-g")))

    me.goto(upload(me, list_file("wwii", unit("m4-sherman"))) + "match-up/")
    me.get_by_label("Share link").fill(link)
    press(me, "Compare")
    me.wait_for_url(re.compile("against="))
    verdict = me.locator("#verdict")
    expect(verdict).to_contain_text("Nothing in this force can destroy")
    expect(verdict.get_by_role("listitem")).to_have_text(["Tiger I"])
    expect(me.locator(".heat tbody td")).to_have_text(["0", "33"])
    expect(me.locator(".heat tbody")).to_be_in_viewport(ratio=1)
    expect_accessible(me)

    press(me, "More: Range")
    expect(verdict.get_by_role("listitem")).to_have_text(["Tiger I", "Panther G"])
    press(me, "Fewer: Range")
    me.get_by_role("link", name="33").click()
    expect(result(me, "Destroyed")).to_contain_text("33 1/3%")
    expect(me.locator("#result")).to_contain_text("+ 1 at adjacent armour")


@pytest.mark.parametrize("scripts", [True, False])
def test_compare_swap_sides_and_the_tabs_keep_the_range_and_the_terrain(visit, scripts):
    page = visit(java_script_enabled=scripts)
    link = share_link(page, list_file("gev", unit("howitzer")))
    page.goto(upload(page, list_file("gev", unit("missile-tank"))) + "match-up/?against=starter")
    page.get_by_role("spinbutton", name="Range").fill("3")
    page.get_by_label("Target's terrain").select_option("town")
    page.get_by_label("Share link").fill(link)
    press(page, "Compare")
    expect(page.get_by_role("columnheader", name="Howitzer")).to_be_visible()
    page.get_by_role("link", name="Swap sides").click()
    expect(page.get_by_role("rowheader", name="Howitzer")).to_be_visible()
    page.get_by_role("link", name="Odds").click()
    page.get_by_role("link", name="Match-up").click()
    expect(page.get_by_role("spinbutton", name="Range")).to_have_value("3")
    expect(page.get_by_label("Target's terrain")).to_have_value("town")
    # 6 against 2, doubled in a town, is 1:1.
    expect(page.locator(".heat tbody td")).to_have_text(["33"])


def test_long_names_fit_the_narrowest_phone(visit):
    page = visit(320)
    named = {"name": LONG_NAME}
    url = upload(page, list_file("gev", unit("light-gev") | named, unit("superheavy-tank") | named) | named)
    page.goto(f"{url}match-up/?against={url}&range=3")
    expect_accessible(page)
    page.goto(f"{url}odds/?against={url}&a0=m0&a1=m1&range=9")
    page.get_by_label("Search for a target").fill("w")
    expect(found(page, LONG_NAME).first).to_be_visible()
    expect_accessible(page)


def test_an_overrun_is_ticked_in_the_match_up_and_cleared_back_to_range_1(phone):
    url = upload(phone, list_file("gev", unit("gev")))
    phone.goto(f"{url}match-up/?against={url}")
    overrun = phone.get_by_role("checkbox", name="Overrun")
    hexes = phone.get_by_role("spinbutton", name="Range")
    overrun.check()
    # 2 against 2 is 1:1, where an X or a D comes 4 times in 6.
    expect(phone.locator(".heat tbody td")).to_have_text(["67"])
    expect(hexes).to_be_disabled()
    expect_accessible(phone)

    phone.get_by_role("link", name="67").click()
    expect(phone.locator("#result")).to_contain_text("keeps its terrain and fires first")
    overrun.uncheck()
    expect(hexes).to_have_value("1")
    expect(result(phone, "Destroyed")).to_contain_text("33 1/3%")
