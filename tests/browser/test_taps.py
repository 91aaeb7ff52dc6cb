"""Quick taps on a slow line: each counts, shows at once, and moves nothing under the finger."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import list_file, unit

from .steps import add, add_latency, downloaded, go_to_tab, meter, new_list, open_entry, press, saved

LATENCY_MS = 250
SCROLLS = {"top": "0", "middle": "(document.body.scrollHeight - innerHeight) / 2", "foot": "document.body.scrollHeight"}
#: The centre and name of the last of the matching buttons that a finger can reach as the page stands.
REACHABLE = """selector => [...document.querySelectorAll(selector)].map(button => {
    const box = button.getBoundingClientRect();
    const point = [box.x + box.width / 2, box.y + box.height / 2];
    return document.elementFromPoint(...point) === button && {point, name: button.ariaLabel, top: box.top};
}).findLast(Boolean)"""


def open_list(page, *units, **settings):
    page.goto("/lists/")
    data = json.dumps(list_file("gev", *units, **settings)).encode()
    page.get_by_label("List file").set_input_files({"name": "list.json", "mimeType": "text/json", "buffer": data})
    press(page, "Upload")
    expect(page.get_by_role("status")).to_be_visible()


def centre(page, name):
    box = page.get_by_role("button", name=name, exact=True).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, point, times=1, gap_ms=40):
    for _ in range(times):
        page.mouse.click(*point)
        page.wait_for_timeout(gap_ms)


def top_of(page, name):
    return page.get_by_role("button", name=name, exact=True).bounding_box()["y"]


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("place", SCROLLS)
def test_twenty_quick_taps_on_a_unit_all_count_and_its_button_stays_put(visit, width, place):
    page = visit(width)
    new_list(page)
    add_latency(page, LATENCY_MS)
    page.evaluate(f"scrollTo(0, {SCROLLS[place]})")
    button = page.evaluate(REACHABLE, "[aria-label^='Add ']")
    tap(page, button["point"], 20)
    saved(page)
    assert top_of(page, button["name"]) == pytest.approx(button["top"], abs=1)
    assert [each["count"] for each in downloaded(page)["units"]] == [20]


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("place", SCROLLS)
def test_quick_taps_in_the_force_all_count_while_problems_come_and_go(visit, width, place):
    page = visit(width)
    carriers = [unit("micv", 1, unit("infantry", 3) | {"name": f"Squad {number}"}) for number in range(12)]
    open_list(page, *carriers, squads=36)
    add_latency(page, LATENCY_MS)
    page.evaluate(f"scrollTo(0, {SCROLLS[place]})")
    # A fourth squad overloads its carrier, whose row then has a line more, above the finger.
    more = page.evaluate(REACHABLE, "[aria-label^='One more Squad']")
    fewer = centre(page, more["name"].replace("more", "fewer"))
    for point, times, squads in ((more["point"], 12, 48), (fewer, 14, 34)):
        tap(page, point, times)
        expect(meter(page, "Squads")).to_have_text(f"{squads} of 36")
        assert top_of(page, more["name"]) == pytest.approx(more["top"], abs=1)


def test_a_page_at_its_top_keeps_a_button_still_when_a_line_above_it_goes(phone):
    open_list(phone, unit("micv", 1, unit("infantry", 6)))
    add_latency(phone, LATENCY_MS)
    before = top_of(phone, "One fewer Infantry Squad")
    tap(phone, centre(phone, "One fewer Infantry Squad"), 4, gap_ms=200)
    expect(meter(phone, "Squads")).to_have_text("2 of 20")
    assert top_of(phone, "One fewer Infantry Squad") == pytest.approx(before, abs=1)


def test_counts_change_before_the_server_answers_and_the_meters_show_that_they_are_behind(phone):
    new_list(phone)
    add(phone, "Heavy Tank", 2)
    held = []
    phone.route(phone.url, lambda route: held.append(route), times=1)
    press(phone, "Add Heavy Tank", 3)
    press(phone, "Take away one Heavy Tank")
    press(phone, "Fill the allowance +20")
    expect(phone.locator("#u-heavy-tank .stepper b")).to_have_text("4")
    expect(phone.locator("#u-infantry .stepper b")).to_have_text("20")
    expect(phone.locator("#status")).to_have_attribute("aria-busy", "true")
    expect(meter(phone, "Armour units")).to_have_text("2 of 12")
    go_to_tab(phone, "Force")
    press(phone, "One more Heavy Tank")
    expect(phone.locator("#force .stepper b")).to_have_text("3")

    held[0].continue_()
    expect(meter(phone, "Armour units")).to_have_text("5 of 12")
    expect(phone.locator("#force .stepper b")).to_have_text(["5", "20"])
    expect(phone.locator("#status")).not_to_have_attribute("aria-busy", "true")


@pytest.mark.parametrize("width", [390, 1280])
def test_taps_too_many_remove_no_neighbour_and_each_removed_row_has_its_own_undo(visit, width):
    page = visit(width)
    open_list(page, unit("howitzer"), unit("heavy-tank", 3), unit("micv", 1, unit("infantry", 3)))
    add_latency(page, LATENCY_MS)
    micv = top_of(page, "Remove MICV")
    tap(page, centre(page, "Remove Howitzer"), 2, gap_ms=500)
    tap(page, centre(page, "One fewer Heavy Tank"), 5, gap_ms=400)
    saved(page)
    assert top_of(page, "Remove MICV") == pytest.approx(micv, abs=1)
    expect(meter(page, "Armour units")).to_have_text("1 of 12")

    press(page, "Undo removing Howitzer")
    expect(page.get_by_role("button", name="Remove Howitzer")).to_be_visible()
    expect(page.get_by_role("button", name="Undo removing Heavy Tank")).to_be_visible()
    assert [each["unit"] for each in downloaded(page)["units"]] == ["howitzer", "micv"]


def test_the_last_passenger_leaves_an_undo_inside_its_carrier(phone):
    open_list(phone, unit("micv", 1, unit("infantry")), unit("gev"))
    press(phone, "Remove Infantry Squad")
    saved(phone)
    press(phone, "Undo removing Infantry Squad")
    saved(phone)
    press(phone, "Remove MICV")
    expect(phone.locator(".removed")).to_contain_text("Removed MICV and 1 unit inside")
    press(phone, "Undo removing MICV")
    assert downloaded(phone)["units"] == [{"unit": "micv", "children": [{"unit": "infantry"}]}, {"unit": "gev"}]


def test_a_row_that_is_removed_by_keyboard_keeps_the_focus_beside_its_undo(desk):
    open_list(desk, unit("gev"), unit("micv"))
    desk.get_by_role("button", name="Remove GEV").focus()
    for _ in range(2):
        desk.keyboard.press("Enter")
        saved(desk)
    desk.keyboard.press("Tab")
    expect(desk.get_by_role("button", name="Undo removing GEV")).to_be_focused()
    assert downloaded(desk)["units"] == [{"unit": "micv"}]


def test_quick_steps_of_an_option_all_count(phone):
    new_list(phone)
    add(phone, "Helicopter")
    open_entry(phone, "Helicopter")
    add_latency(phone, LATENCY_MS)
    phone.get_by_role("button", name="More: Fuel").evaluate("button => button.scrollIntoView({block: 'center'})")
    tap(phone, centre(phone, "More: Fuel"), 10, gap_ms=70)
    assert downloaded(phone)["units"][0]["options"] == {"fuel": 10}


def test_a_budget_that_is_typed_is_not_called_saved_until_it_applies(phone):
    new_list(phone)
    budget = phone.get_by_label("Armour units", exact=True)
    budget.fill("12 1/")
    expect(phone.locator("#said")).to_have_text("Not applied yet")
    budget.fill("15")
    expect(meter(phone, "Armour units")).to_have_text("0 of 15")
    expect(budget).to_be_focused()


def test_a_button_in_a_panel_stays_put_when_the_choices_above_it_go(phone):
    open_list(phone, unit("infantry", 2), unit("micv"))
    open_entry(phone, "Infantry Squad")
    add_latency(phone, LATENCY_MS)
    point = centre(phone, "Into MICV (0 of 3 squads)")
    tap(phone, point)
    saved(phone)
    tap(phone, point)
    assert downloaded(phone)["units"] == [{"unit": "micv", "children": [{"unit": "infantry", "count": 2}]}]
