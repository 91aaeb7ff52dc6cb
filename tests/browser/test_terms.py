"""Rule numbers and abbreviations open to their meanings, and the rules pages suit a phone."""

import pytest
from playwright.sync_api import expect

from units.rules import registry

from .steps import expect_accessible, press

GUNSHIP = "/games/gev/workshop/helicopter/?design=gunship"


def link(page, name):
    return page.locator("main").get_by_role("link", name=name, exact=True).first


def test_a_rule_number_opens_in_place_and_nothing_moves(visit):
    page = visit(320)
    page.goto(GUNSHIP)
    number = link(page, "H.041")
    number.evaluate("link => link.scrollIntoView({block: 'center'})")
    box = number.bounding_box()

    # A finger may land well off the middle of so small a badge.
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 - 20)
    dialog = page.get_by_role("dialog", name="H.041")
    expect(dialog).to_contain_text("Attacks are halved")
    assert number.bounding_box() == box
    expect_accessible(page)

    dialog.get_by_role("link", name="SAM").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Surface-to-air missiles")
    press(page, "Close")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert number.bounding_box() == box
    assert page.url.endswith(GUNSHIP)


def test_the_keyboard_opens_an_abbreviation_and_comes_back_to_it(desk):
    desk.goto(GUNSHIP)
    link(desk, "VP").press("Enter")
    expect(desk.get_by_role("dialog")).to_contain_text("Victory points")
    desk.keyboard.press("Escape")
    expect(link(desk, "VP")).to_be_focused()


def test_a_meaning_that_cannot_be_loaded_says_so_and_can_be_tried_again(phone):
    phone.goto(GUNSHIP)
    phone.context.set_offline(True)
    link(phone, "AU").click()
    expect(phone.get_by_role("dialog")).to_contain_text("could not be loaded")
    press(phone, "Close")
    phone.context.set_offline(False)
    link(phone, "AU").click()
    expect(phone.get_by_role("dialog")).to_contain_text("Armour units")


def test_without_javascript_a_rule_number_leads_to_its_rule(visit):
    page = visit(390, java_script_enabled=False)
    page.goto(GUNSHIP)
    link(page, "H.0413").click()
    expect(page.locator(":target")).to_contain_text("A D result damages a helicopter")
    expect(page.locator(":target")).to_be_in_viewport()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_rules_page_is_accessible_on_a_small_phone(visit, scheme):
    page = visit(320, color_scheme=scheme)
    for ruleset in registry.games() if scheme == "light" else ["gev"]:
        page.goto(f"/games/{ruleset}/rules/#term-counters")
        expect(page.locator(":target")).to_be_in_viewport()
        expect_accessible(page)
