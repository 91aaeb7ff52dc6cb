import re

from playwright.sync_api import expect

from tests.support import list_file, unit

from .steps import expect_accessible, press
from .test_print import upload

DEFENDERS = [unit("heavy-tank", 4), unit("missile-tank", 3), unit("gev", 4), unit("howitzer", 2), unit("infantry", 9)]


def start_battle(page):
    enemy = upload(page, list_file("gev", unit("ogre-mk-3")))
    page.goto(upload(page, list_file("gev", *DEFENDERS)) + "play/")
    page.get_by_label("Or paste a list's link").fill(enemy)
    press(page, "Play both sides")
    page.wait_for_url(re.compile("/battles/[^/]+/$"))


def open_odds(page):
    page.get_by_role("link", name="Odds", exact=True).click()
    page.wait_for_url("**/odds/")


def offer(page, group, name):
    return page.get_by_role("group", name=group).get_by_label(name)


def test_one_tap_gives_the_roll_at_a_lone_target_without_scrolling(phone):
    start_battle(phone)
    open_odds(phone)
    place = offer(phone, "Attackers", "Howitzer").bounding_box()
    phone.touchscreen.tap(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
    gist = phone.locator("#gist")
    # 6 against the main battery's 4 is 1:1.
    expect(gist).to_contain_text("1:1 · range 1 1–4 no effect, 5–6 destroyed")
    expect(gist).to_contain_text("Destroyed 33 1/3%")
    expect(gist).to_contain_text("1 × Howitzer at Ogre Mk III: main battery")
    expect(gist).to_be_in_viewport(ratio=1)
    for group in ("Range", "Target's terrain", "Part of the Ogre"):
        expect(phone.get_by_role("group", name=group)).to_be_in_viewport(ratio=1)
    expect(phone.get_by_label("How many fire").first).to_be_in_viewport(ratio=1)
    assert phone.evaluate("scrollY") == 0
    expect(phone.locator("#working li").first).to_be_hidden()
    expect_accessible(phone)

    offer(phone, "Attackers", "Missile Tank").tap()
    expect(gist).to_contain_text("1 × Missile Tank at")
    expect(gist).not_to_contain_text("Howitzer")
    offer(phone, "Attackers", "Howitzer").tap()
    phone.get_by_label("Combine fire").tap()
    expect(offer(phone, "Attackers", "Howitzer")).to_have_attribute("type", "checkbox")

    # One tap each: a secondary's 3 makes it 2:1, a heavy tank's 4 makes that 3:1, and a town 1:1.
    for group, name, chance in (
        ("Part of the Ogre", "Secondary battery", "50%"),
        ("Attackers", "Heavy Tank", "66 2/3%"),
        ("Target's terrain", "Town", "33 1/3%"),
    ):
        offer(phone, group, name).tap()
        expect(gist).to_contain_text(f"Destroyed {chance}")
        expect(gist).to_be_in_viewport(ratio=1)
    offer(phone, "Range", "3").tap()
    expect(gist).to_contain_text("Heavy Tank has range 2")

    expect(phone.get_by_role("link", name="Back to the sheet")).to_be_in_viewport(ratio=1)
    phone.get_by_role("link", name="Go to #1 Ogre Mk III").tap()
    expect(phone.locator("#piece-2-0-1")).to_be_in_viewport()
    expect(phone.locator("#piece-2-0-1")).to_have_css("outline-style", "solid")


def test_the_odds_wait_for_marks_that_are_still_in_the_outbox(phone):
    start_battle(phone)
    sheet = phone.url
    phone.context.route("**/marks/", lambda route: route.abort())
    # A beacon would carry the mark past the broken route.
    phone.evaluate("() => { navigator.sendBeacon = () => false; }")
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.locator('button[value="1:3:1:destroyed:1"]').dispatch_event("click")
    phone.add_init_script("navigator.sendBeacon = () => false")
    phone.goto(f"{sheet}odds/")
    expect(phone.get_by_text("once your marks have been sent")).to_be_visible()
    expect(phone.locator("#odds")).to_be_hidden()

    expect(phone.get_by_role("button", name="Retry")).to_be_visible()
    phone.context.unroute("**/marks/")
    press(phone, "Retry")
    expect(phone.get_by_role("group", name="Attackers")).to_contain_text("Howitzer #13")
    expect(phone.locator("#odds")).to_be_visible()


def test_the_ogre_fires_back_with_javascript_off(visit):
    phone = visit(390, java_script_enabled=False)
    start_battle(phone)
    open_odds(phone)
    phone.get_by_role("navigation", name="Who attacks").get_by_role("link").last.click()
    offer(phone, "Attackers", "Ogre Mk III").check()
    offer(phone, "Target", "GEV").check()
    press(phone, "Work out the odds")
    # The main battery's 4 against 2 is 2:1.
    expect(phone.locator("#gist")).to_contain_text("Destroyed 50%")
    expect(phone.locator("#gist")).to_be_in_viewport(ratio=1)
