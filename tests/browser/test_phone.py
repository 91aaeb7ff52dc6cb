"""What a phone shows first, and how few taps things take."""

import re

import pytest
from playwright.sync_api import expect

from units.rules import registry

from .steps import (
    add,
    choose,
    downloaded,
    expect_accessible,
    expect_verdict,
    go_to_tab,
    meter,
    new_list,
    open_entry,
    press,
    saved,
)

GAMES = [game.name for game in registry.games().values()]
LONG_NAME = "Panzerkampfwagenabteilung" * 8
#: How many units are wholly on the screen, above the bar at its foot.
UNITS_IN_VIEW = """() => [...document.querySelectorAll('.group[open] .offer')].filter(offer => {
    const box = offer.getBoundingClientRect();
    return box.height && box.bottom <= document.querySelector('.dock').getBoundingClientRect().top;
}).length"""


def offered(page):
    return page.get_by_role("button", name=re.compile("^Add "))


def test_the_home_page_has_a_players_lists_first_and_at_most_15_links(phone):
    for game in GAMES:
        phone.goto("/")
        press(phone, f"Starter list for {game}")
    phone.goto("/")
    assert phone.locator("a[href]").count() <= 15
    latest = phone.get_by_role("link", name="Marine strike force")
    expect(latest).to_contain_text("Legal")
    assert latest.bounding_box()["y"] < phone.get_by_role("button", name="New Ogre/G.E.V. list").bounding_box()["y"]


@pytest.mark.parametrize("game", GAMES)
def test_a_new_list_shows_six_units_and_a_filled_one_its_first_entry_within_260_px(phone, game):
    new_list(phone, game)
    assert phone.evaluate(UNITS_IN_VIEW) >= 6
    expect(phone.get_by_label("scenario")).to_be_in_viewport()
    expect(phone.locator(".size input")).to_be_in_viewport()

    phone.goto("/")
    press(phone, f"Starter list for {game}")
    expect(phone.get_by_role("tab", name="Force")).to_have_attribute("aria-selected", "true")
    assert phone.locator("#force li").first.bounding_box()["y"] <= 260


def test_the_posted_defence_takes_at_most_16_taps_from_the_home_page(phone):
    taps = []
    phone.expose_function("tapped", lambda: taps.append(1))
    phone.add_init_script("addEventListener('pointerdown', () => tapped(), true)")
    new_list(phone)
    press(phone, "Fill the allowance +20")
    for name, number in (("Heavy Tank", 4), ("Missile Tank", 3), ("GEV", 5)):
        add(phone, name, number)
    expect(meter(phone, "Victory points")).to_have_text("112")
    expect(meter(phone, "Squads")).to_have_text("20 of 20")
    expect_verdict(phone, "Legal")
    assert 12 < len(taps) <= 16


def test_each_tab_keeps_its_place(phone):
    press(phone, "Starter list for Stargrunt")
    for tab, scroll in (("Force", 100), ("Units", 400)):
        go_to_tab(phone, tab)
        phone.evaluate(f"scrollTo(0, {scroll})")
    for tab, scroll in (("Force", 100), ("Units", 400)):
        go_to_tab(phone, tab)
        assert phone.evaluate("scrollY") == scroll
    expect(phone.locator("#force")).to_be_hidden()


def test_the_wwii_picker_folds_and_filters_by_nation_type_and_year(phone):
    new_list(phone, "GEV-WWII")
    expect(phone.locator("#offers-infantry > summary")).to_be_in_viewport()
    phone.locator("#offers-tank > summary").click()
    assert phone.evaluate("document.body.scrollHeight") < 2 * 844

    phone.get_by_text("Filter", exact=True).click()
    phone.get_by_label("Type", exact=True).select_option("Tanks")
    phone.get_by_label("Nation", exact=True).select_option("Germany")
    phone.get_by_role("combobox", name="Year").select_option("1936")
    phone.keyboard.press("Escape")
    expect(offered(phone).first).to_have_accessible_name("Add Panzer I B")
    assert all("Germany" in text and "1936" in text for text in phone.locator(".offer:visible").all_inner_texts())

    add(phone, "Panzer I B")
    expect(phone.get_by_role("button", name="Add Tiger I", exact=True)).to_be_hidden()


def test_fits_my_points_dims_what_stops_fitting_and_hides_it_once_the_tapping_is_over(phone):
    new_list(phone)
    add(phone, "Heavy Tank", 10)
    howitzer = phone.get_by_role("button", name="Add Howitzer", exact=True)
    phone.get_by_label("Fits my points").check()
    expect(phone.get_by_role("button", name="Add Superheavy Tank")).to_be_visible()
    expect(phone.get_by_role("button", name=re.compile("^Add Ogre Mark III"))).to_have_count(0)

    add(phone, "Heavy Tank")
    expect(howitzer).to_be_visible()
    expect(phone.locator("#u-howitzer")).to_have_class(re.compile("too-dear"))
    go_to_tab(phone, "Force")
    go_to_tab(phone, "Units")
    expect(howitzer).to_be_hidden()
    expect(phone.get_by_role("button", name="Add GEV", exact=True)).to_be_visible()


def test_a_search_for_an_option_says_what_it_is_an_option_of(phone):
    new_list(phone)
    phone.get_by_label("Find a unit").fill("mortar")
    expect(phone.locator("#offers .notice:visible")).to_have_text(re.compile("Mortar.* is an option for Infantry"))
    expect(phone.get_by_text("No unit matches")).to_be_hidden()


def test_a_problem_with_one_remedy_is_mended_by_its_button(phone):
    new_list(phone)
    add(phone, "Scout Helicopter")
    go_to_tab(phone, "Force")
    phone.locator("#force .flagged button").click(click_count=2)
    saved(phone)
    expect(phone.locator("#problems")).to_be_hidden()
    assert [(each["unit"], each.get("count", 1)) for each in downloaded(phone)["units"]] == [
        ("helicopter", 1),
        ("helicopter-base", 1),
    ]


def test_lists_are_filed_found_deleted_and_brought_back(phone):
    for game in GAMES[:3]:
        phone.goto("/")
        press(phone, f"Starter list for {game}")
    phone.goto("/lists/")
    rows = phone.locator(".saved-list")
    rows.nth(1).locator("summary").click()
    rows.nth(1).get_by_label("Folder").fill("Club night")
    press(rows.nth(1), "Save")
    phone.get_by_role("link", name="Club night 1", exact=True).click()
    expect(rows).to_have_text([re.compile("Normandy combat command.*GEV-WWII.*Legal.*Points", re.S)])

    phone.get_by_role("link", name="All", exact=True).click()
    rows.nth(1).locator("summary").click()
    press(phone, "Delete Normandy combat command")
    press(rows.nth(1), "Undo")
    phone.get_by_label("Find a list").fill("ground war")
    expect(rows).to_have_text([re.compile("Colony garrison")])


@pytest.mark.parametrize("game", ["Ogre/G.E.V.", "Ground War 3000", "Stargrunt"])
def test_long_names_widen_no_screen_at_320_px(visit, game):
    page = visit(320)
    press(page, f"Starter list for {game}")
    page.get_by_label("List name").fill(LONG_NAME)
    first = page.locator("#force .what b").first.inner_text()
    open_entry(page, first).get_by_label("Name").fill(LONG_NAME)
    expect(page.locator("#force .what b").first).to_have_text(LONG_NAME)
    for tab in ("Force", "Units", "Settings"):
        go_to_tab(page, tab)
        expect_accessible(page)
    choose(page, "Share")
    press(page, "Make a share link")
    expect_accessible(page)
    for path in (page.get_by_label("Share link").input_value(), "/", "/lists/"):
        page.goto(path)
        expect_accessible(page)
    page.locator(".saved-list summary").click()
    expect_accessible(page)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_unit_on_offer_opens_to_its_working(visit, scripts):
    page = visit(java_script_enabled=scripts)
    new_list(page)
    page.locator("#u-helicopter summary").click()
    if not scripts:
        page.get_by_role("link", name="Figures and working").click()
    expect(page.get_by_text("(10 × 5 + 0) ÷ 5.5")).to_be_visible()
