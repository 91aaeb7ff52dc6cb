import json
import re
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from armybuilder.web.bundles import BUNDLES
from tests.browser.steps import (
    add,
    add_latency,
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
from tests.support import ROOT, cases


def test_a_guest_builds_the_posted_defence_adds_a_helicopter_and_finds_it_again(phone, visit):
    new_list(phone)
    expect_verdict(phone, "Not legal")
    phone.get_by_label("List name").fill("River crossing")
    for name, number in (("GEV", 5), ("Missile Tank", 3), ("Heavy Tank", 4), ("Infantry Squad", 20)):
        add(phone, name, number)
    expect_verdict(phone, "Legal")
    assert downloaded(phone)["units"] == cases("lists.jsonl")[0]["list"]["units"]
    expect(meter(phone, "Victory points")).to_have_text("112")

    phone.locator("#offers").get_by_role("link", name="Helicopter workshop").click()
    phone.get_by_label("Name", exact=True).fill("Wasp")
    phone.get_by_label("4/3").check()
    # It opens with 2 autocannons, 2 light missile packs and 4 fuel.
    for step in ("Fewer: Autocannons", "More: Defence", "More: Fuel"):
        press(phone, step)
    expect(meter(phone, "Air time")).to_have_text("15 phases")
    expect(meter(phone, "Armour units")).to_have_text("2.30")
    press(phone, "Save design")
    press(phone, "Add to list")

    expect_verdict(phone, "Not legal 2.30 armour units over")
    press(phone, "One fewer Heavy Tank", 3)
    add(phone, "Helicopter Base")
    expect_verdict(phone, "Legal")
    expect(phone.get_by_role("status")).to_be_in_viewport()
    expect(meter(phone, "Armour units")).to_have_text("11.30 of 12")

    # A browser that was closed keeps only its lasting cookies.
    lasting = [cookie for cookie in phone.context.cookies() if cookie["expires"] > 0]
    later = visit(storage_state={"cookies": lasting, "origins": []})
    later.get_by_role("link", name="River crossing").click()
    expect(meter(later, "Armour units")).to_have_text("11.30 of 12")


def test_one_of_six_squads_takes_a_mortar_in_two_taps_and_another_boards_a_carrier(phone):
    new_list(phone)
    add(phone, "Infantry Squad", 6)
    add(phone, "MICV")
    panel = open_entry(phone, "Infantry Squad")
    press(panel, "Mortar (2 points)")
    expect(meter(phone, "Heavy weapons")).to_have_text("2 of 3")
    press(panel, "Into MICV (0 of 3 squads)")
    assert downloaded(phone)["units"] == [
        {"unit": "infantry", "count": 4},
        {"unit": "infantry", "options": {"heavy_weapon": "mortar"}},
        {"unit": "micv", "children": [{"unit": "infantry"}]},
    ]


def test_an_answer_does_not_erase_what_is_being_typed(desk):
    new_list(desk)
    add(desk, "GEV")
    notes = open_entry(desk, "GEV").get_by_label("Notes")
    add_latency(desk, 250)
    press(desk, "One more GEV")
    notes.press_sequentially("Hold the bridge", delay=40)
    assert downloaded(desk)["units"] == [{"unit": "gev", "count": 2, "notes": "Hold the bridge"}]


def test_a_lost_answer_is_shown_and_its_retry_does_not_apply_twice(phone):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    new_list(phone)
    phone.route(phone.url, lose_the_answer, times=1)
    press(phone, "Add GEV")
    expect(phone.get_by_role("alert")).to_contain_text("Not saved: 1 edit is waiting")
    press(phone, "Retry")
    expect(meter(phone, "Armour units")).to_have_text("1 of 12")
    expect(phone.get_by_role("alert")).to_have_count(0)


def test_taps_made_with_no_network_are_saved_when_the_list_is_next_opened(phone):
    new_list(phone)
    url = phone.url
    phone.context.set_offline(True)
    press(phone, "Add GEV", 3)
    expect(phone.get_by_role("alert")).to_contain_text("3 edits are waiting")
    phone.close()
    phone.context.set_offline(False)
    again = phone.context.new_page()
    again.goto(url)
    expect(meter(again, "Armour units")).to_have_text("3 of 12")


def test_edits_from_two_tabs_both_count(desk):
    new_list(desk)
    add(desk, "GEV")
    other = desk.context.new_page()
    other.goto(desk.url)
    for tab in (desk, other):
        press(tab, "One more GEV")
        saved(tab)
    expect(meter(other, "Armour units")).to_have_text("3 of 12")


def test_a_bad_setting_is_explained_and_stays_to_be_mended(desk):
    new_list(desk)
    budget = desk.get_by_label("Armour units", exact=True)
    budget.fill("twelve")
    budget.press("Enter")
    expect(desk.get_by_role("alert")).to_contain_text("Armour units: must be a number")
    expect(budget).to_have_value("twelve")
    expect(desk.locator("#said")).to_have_text("Not changed")
    desk.get_by_label("scenario").select_option("Mark V defence")
    expect(budget).to_have_value("20")
    press(desk, "Undo")
    expect(budget).to_have_value("12")


def test_a_problem_leads_to_its_unit(phone):
    new_list(phone)
    add(phone, "Helicopter")
    phone.get_by_role("status").get_by_role("link").first.click()
    phone.get_by_role("link", name="Go to Helicopter").first.click()
    expect(phone.locator("#force a[aria-expanded=true]")).to_be_in_viewport()
    expect(phone.locator(".panel")).to_contain_text("(10 × 5 + 0) ÷ 5.5")


def test_a_unit_is_found_in_a_few_keystrokes_without_its_accents(phone):
    new_list(phone, "GEV-WWII")
    phone.get_by_label("Find a unit").press_sequentially("brummba")
    offered = phone.get_by_role("button", name=re.compile("^Add "))
    expect(offered).to_have_count(1)
    expect(offered).to_have_accessible_name("Add Brummbär")


def test_a_list_is_built_by_keyboard_alone(desk):
    def tab_to(name, key="Tab"):
        for _ in range(150):
            desk.keyboard.press(key)
            if desk.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText") == name:
                return
        pytest.fail(f"{name} cannot be reached by keyboard")

    tab_to("New Ogre/G.E.V. list")
    desk.keyboard.press("Enter")
    desk.wait_for_url("**/lists/*/")
    tab_to("Add Heavy Tank")
    desk.keyboard.press("Enter")
    expect_verdict(desk, "Legal")
    tab_to("One more Heavy Tank", "Shift+Tab")
    for _ in range(2):
        desk.keyboard.press("Space")
        saved(desk)
    desk.keyboard.press("Control+z")
    expect(meter(desk, "Armour units")).to_have_text("2 of 12")


def test_a_list_is_built_with_javascript_off(visit):
    page = visit(java_script_enabled=False)
    new_list(page)
    press(page, "Add Missile Tank", 2)
    expect(page.locator("#u-missile-tank .stepper b")).to_have_text("2")
    go_to_tab(page, "Force")
    page.locator("#force a[data-open]").click()
    page.get_by_role("checkbox", name="SAM").check()
    press(page, "Save")
    expect(meter(page, "Armour units")).to_have_text("3 of 12")
    press(page, "Undo")
    expect(meter(page, "Armour units")).to_have_text("2 of 12")
    page.goto("/games/gev/workshop/helicopter/")
    page.get_by_role("spinbutton", name="Fuel").fill("5")
    press(page, "Calculate")
    expect(meter(page, "Air time")).to_have_text("15 phases")


@pytest.mark.parametrize(("width", "scheme"), [(390, "light"), (1280, "dark")])
def test_no_page_has_a_serious_accessibility_fault(visit, width, scheme):
    page = visit(width, color_scheme=scheme)
    press(page, "Starter list for Ogre/G.E.V.")
    add(page, "Helicopter")
    open_entry(page, "Helicopter")
    for tab in ("Force", "Units", "Settings"):
        go_to_tab(page, tab)
        expect_accessible(page)
    choose(page, "Share")
    press(page, "Make a share link")
    expect_accessible(page)
    shared = page.get_by_label("Share link").input_value()
    for path in (shared, "/", "/lists/", "/me/", "/games/gev/", "/games/gev/rules/", "/games/gev/workshop/helicopter/"):
        page.goto(path)
        expect_accessible(page)


def test_all_script_and_style_fit_in_50_kb_and_are_served_gzipped_by_content_hash(phone, site):
    new_list(phone)
    served = {}
    for url in phone.evaluate("[...document.querySelectorAll('script, [rel=stylesheet]')].map(e => e.src || e.href)"):
        assert re.fullmatch(rf"{site.url}/static/.*\.[0-9a-f]{{12}}\.(js|css)", url)
        with build_opener(ProxyHandler({})).open(Request(url, headers={"Accept-Encoding": "gzip"})) as response:
            assert response.headers["Content-Encoding"] == "gzip"
            assert "immutable" in response.headers["Cache-Control"]
            served[url] = len(response.read())
    htmx = sum(size for url, size in served.items() if "htmx" in url)
    # Every file of ours counts, whichever page it is for, at the size at which it is sent.
    static = ROOT / "static"
    written = {path.relative_to(static).as_posix() for path in static.rglob("*") if path.suffix in (".js", ".css")}
    sent_alone = written.difference(*BUNDLES.values())
    hashed_names = json.loads(next(site.folder.rglob("staticfiles.json")).read_text("utf-8"))["paths"]
    ours = 0
    for name in (*BUNDLES, *sent_alone):
        url = f"{site.url}/static/{hashed_names[name]}"
        with build_opener(ProxyHandler({})).open(Request(url, headers={"Accept-Encoding": "gzip"})) as response:
            ours += len(response.read())
    assert 0 < htmx < htmx + ours <= 50_000


def test_minifying_changes_no_style_rule(desk, site):
    rules_of = """text => {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(text);
        const selectors = rule => [rule.selectorText ?? rule.conditionText, [...rule.style ?? []]];
        const outline = rules => [...rules].map(rule => [selectors(rule), outline(rule.cssRules ?? [])]);
        return outline(sheet.cssRules);
    }"""
    for written in (ROOT / "static").glob("*.css"):
        served = (site.folder / "static" / written.name).read_text("utf-8")
        assert len(served) < written.stat().st_size
        assert desk.evaluate(rules_of, served) == desk.evaluate(rules_of, written.read_text("utf-8")), written.name


def test_what_is_typed_before_the_scripts_arrive_counts(phone):
    new_list(phone)
    held = []
    phone.route("**/every-page.*.js", lambda route: held.append(route))
    phone.reload(wait_until="commit")
    phone.get_by_label("Find a unit").fill("howitzer")
    phone.get_by_label("List name").fill("Early bird")
    held[0].continue_()
    expect(phone.get_by_role("button", name="Add Heavy Tank", exact=True)).to_be_hidden()
    expect(phone).to_have_title("Early bird · Army Builder")
