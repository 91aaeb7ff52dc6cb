"""Scenarios in a browser: from the page to a list and a battle, and on paper."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from units.rules import registry

from .paper import smallest_type
from .steps import add, choose, expect_accessible, go_to_tab, new_list, press, saved

MARK_III = "/games/gev/scenarios/mark-iii-attack/"


def test_two_guests_play_the_mark_iii_attack(visit):
    ogre, defence = visit(), visit()
    ogre.goto("/games/gev/")
    choose(ogre, "From a scenario")
    expect_accessible(ogre)
    ogre.get_by_role("link", name="Mark III attack").click()
    expect_accessible(ogre)
    ogre.get_by_role("button", name="Play this side").dblclick()
    ogre.locator("summary", has_text="Mark III attack").click()
    expect(ogre.get_by_role("link", name="Mark III attack")).to_have_attribute("href", MARK_III)
    expect_accessible(ogre)
    choose(ogre, "Invite an opponent")

    defence.goto(ogre.locator("input[readonly]").input_value())
    defence.get_by_label("Your name").fill("Kim")
    press(defence, "Choose a side")
    defence.locator(".card", has_text="Must include").get_by_role("button").click()
    add(defence, "Heavy Tank")
    expect(defence.get_by_text("Your opponent is waiting")).to_be_visible()
    defence.get_by_role("link", name="Play", exact=True).click()
    press(defence, "Join the battle against Ogre")
    expect(defence.get_by_role("heading", name="Command Post")).to_be_visible()
    ogre.goto("/battles/")
    expect(ogre.locator("main .units > li")).to_have_count(1)
    expect(ogre.locator("main .units > li")).to_contain_text("Ogre v Kim")


def test_a_missing_fixed_unit_is_added_with_one_tap(phone):
    new_list(phone)
    phone.get_by_label("scenario").select_option("Mark III attack")
    phone.get_by_role("link", name="Missing Ogre Mk III").click()
    press(phone.locator("#problems"), "Add Ogre Mk III")
    saved(phone)
    expect(phone.get_by_role("status")).to_contain_text("Ready for the table")
    go_to_tab(phone, "Settings")
    expect(phone.get_by_role("link", name="Read the scenario")).to_have_attribute("href", MARK_III)
    choose(phone, "Scenario briefing")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Mark III attack")


def test_the_turn_limit_fits_the_narrowest_phone(visit):
    page = visit(320)
    page.goto("/games/ground-war/scenarios/basic/")
    expect_accessible(page)
    page.get_by_role("button", name="Build this side").first.click()
    add(page, "Tanks")
    choose(page, "Play")
    press(page, "Play alone")
    press(page, "Next turn", 2)
    expect(page.locator("#turn span")).to_have_text("Turn 3 of 20")
    expect_accessible(page)
    press(page, "Next turn", 17)
    expect(page.locator("#turn span")).to_have_text("Turn 20 of 20")
    place = page.get_by_role("button", name="Next turn").bounding_box()
    press(page, "Next turn")
    ending = page.locator("#last-turn").get_by_role("link", name="End the battle")
    expect(ending).to_be_visible()
    assert page.get_by_role("button", name="Next turn").bounding_box() == pytest.approx(place, abs=0.5)
    expect_accessible(page)
    ending.click()
    expect(page.get_by_role("button", name="End the battle")).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_every_scenario_prints_on_one_sheet(desk, paper):
    for ruleset in registry.games():
        for scenario in registry.game(ruleset).scenarios:
            desk.goto(f"/games/{ruleset}/scenarios/{scenario.key}/")
            (sheet,) = PdfReader(io.BytesIO(desk.pdf(format=paper))).pages
            printed = "".join(sheet.extract_text().split())
            for text in (scenario.name, scenario.victory[:12], *(side.name for side in scenario.sides), desk.url):
                assert "".join(text.split()) in printed
            assert "thisside" not in printed
    assert smallest_type(desk, paper) >= 7
    desk.emulate_media(media="print")
    expect(desk.get_by_role("img", name="QR code")).to_be_visible()
    expect(desk.locator("main").get_by_role("link", name="rules")).to_be_hidden()
