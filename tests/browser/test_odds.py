import re

from playwright.sync_api import expect

from .steps import add, expect_accessible, new_list, press, saved


def result(page, label):
    return page.locator("#result").get_by_role("row").filter(has=page.get_by_role("rowheader", name=label, exact=True))


def choose(page, menu, label):
    with page.expect_response(re.compile(r"\?")):
        page.get_by_label(menu, exact=True).select_option(label=label)


def test_rule_10s_second_example_is_worked_out_on_a_phone_with_no_list(phone):
    phone.goto("/games/wwii/")
    phone.get_by_role("link", name="Odds").click()
    choose(phone, "Attacker 1", "Rifle Squad (INF)")
    press(phone, "More: How many")
    choose(phone, "Add an attacker", "Antitank Rifle Team")
    choose(phone, "Target", "L6/40")
    expect(phone.locator("#gist")).to_have_text("Destroyed 0% · Disabled 50% · No effect 50%")
    expect(phone.locator("#gist")).to_be_in_viewport()
    expect(phone.locator("#result")).to_contain_text("Splitting the attack beats combining it")
    expect(phone.locator("#result")).to_contain_text("A weak attack")
    expect_accessible(phone)

    phone.reload()
    expect(result(phone, "Disabled")).to_contain_text("50% 1/2")
    phone.get_by_role("link", name="Remove attacker 1").click()
    expect(result(phone, "Destroyed")).to_contain_text("33.3% 1/3")
    press(phone, "More: Range")
    expect(phone.locator("#result")).to_contain_text("Antitank Rifle Team has range 1, and the target is 2 hexes away.")
    expect(phone.locator(".chances")).to_have_count(0)


def test_options_and_an_ogres_parts_appear_for_the_units_that_have_them(desk):
    desk.goto("/games/gev/odds/")
    choose(desk, "Attacker 1", "Missile Tank")
    choose(desk, "Target", "Gunship Helicopter")
    expect(result(desk, "Destroyed")).to_contain_text("1/6")
    desk.locator("#side-a0").get_by_text("Options").click()
    desk.get_by_label("SAM").check()
    expect(result(desk, "Destroyed")).to_contain_text("1/3")
    choose(desk, "Target", "Ogre Mk III")
    expect(result(desk, "Destroyed")).to_contain_text("1/6")
    desk.get_by_role("radio", name="Antipersonnel gun").check()
    expect(result(desk, "Destroyed")).to_contain_text("2/3")
    expect_accessible(desk)


def test_odds_work_with_javascript_off(visit):
    page = visit(java_script_enabled=False)
    page.goto("/games/one-hour/odds/")
    page.get_by_label("Attacker 1").select_option(label="Orks")
    page.get_by_label("Target", exact=True).select_option(label="Imperial Guard")
    press(page, "Work out the odds")
    expect(page.locator(".mean")).to_contain_text("Mean models lost 5.50")


def test_a_match_up_with_a_shared_list_points_out_what_cannot_be_destroyed(visit):
    rival, me = visit(1280), visit(390, color_scheme="dark")
    new_list(rival, "GEV-WWII")
    add(rival, "Tiger I")
    add(rival, "Panther G")
    rival.goto(f"{rival.url.partition('?')[0]}share/")
    rival.locator("main form button").first.click()
    link = rival.locator(".address input").input_value()

    new_list(me, "GEV-WWII")
    add(me, "M4 Sherman")
    saved(me)
    me.get_by_role("link", name="Match-up").click()
    me.get_by_label("Share link").fill(link)
    press(me, "Compare")
    verdict = me.locator("#verdict")
    expect(verdict).to_contain_text("Nothing in this force can destroy")
    expect(verdict.get_by_role("listitem")).to_have_text(["Tiger I"])
    expect(me.locator(".heat tbody td")).to_have_text(["0", "33"])
    expect_accessible(me)

    press(me, "More: Range")
    expect(verdict.get_by_role("listitem")).to_have_text(["Tiger I", "Panther G"])
    press(me, "Fewer: Range")
    me.get_by_role("link", name="33").click()
    expect(result(me, "Destroyed")).to_contain_text("33.3% 1/3")
    expect(me.locator("#result")).to_contain_text("+ 1 at adjacent armour")
