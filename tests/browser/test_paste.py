"""A player brings a list from a forum, on a phone."""

import pytest
from playwright.sync_api import expect

from .steps import choose, downloaded, expect_accessible, expect_verdict, go_to_tab, new_list, press
from .test_waiting_edits import leave_an_edit_waiting

FORUM = "5 Panzer IV\n1 Hetzer\n2 Space Marines"


def units(page):
    return [(entry["unit"], entry.get("count", 1)) for entry in downloaded(page)["units"]]


def test_a_newcomer_pastes_picks_mends_a_line_and_saves(phone):
    phone.get_by_role("link", name="Paste a list").click()
    box = phone.get_by_label("Your list")
    box.fill(FORUM)
    phone.get_by_label("GEV-WWII").check()
    expect(phone.locator("#not-read")).to_contain_text("Line 3: 2 Space Marines")
    expect(phone.locator("#questions :checked")).to_have_count(0)

    phone.get_by_role("link", name="1 to answer").click()
    expect(phone.locator("#questions legend")).to_be_in_viewport()

    candidate = phone.get_by_role("radio", name="Panzer IV H")
    candidate.scroll_into_view_if_needed()
    place = candidate.bounding_box()
    candidate.check()
    expect(phone.locator("#understood")).to_contain_text("5 × Panzer IV H")
    assert candidate.bounding_box()["y"] == place["y"]
    expect_accessible(phone)

    box.fill(f"1 Tiger I\n{FORUM}")
    press(phone, "Preview")
    expect(phone.locator("#understood")).to_contain_text("1 × Tiger I")
    expect(candidate).to_be_checked()
    phone.get_by_role("button", name="Save without 1 line").dblclick()

    go_to_tab(phone, "Settings")
    expect(phone.get_by_label("Notes on the list")).to_have_value("Not read from the pasted text:\n2 Space Marines")
    assert units(phone) == [("tiger-i", 1), ("panzer-iv-h", 5), ("hetzer", 1)]
    phone.goto("/lists/")
    expect(phone.locator(".saved-list")).to_have_count(1)


def test_it_works_with_javascript_off(visit):
    page = visit(390, java_script_enabled=False)
    page.goto("/lists/paste/?ruleset=gev")
    page.get_by_label("Your list").fill("\n2 Howitzer")
    press(page, "Preview")
    expect(page.get_by_label("Your list")).to_have_value("\n2 Howitzer")
    press(page, "Save the list")

    expect(page.locator("#force")).to_contain_text("Howitzer")
    expect_verdict(page, "Legal")


@pytest.mark.parametrize(("text", "said"), [("é" * 150_000, "200 KB"), ("Dear Sir", "list")], ids=["long", "no list"])
def test_a_refused_text_stays_in_the_box(phone, text, said):
    phone.goto("/lists/paste/?ruleset=gev")
    phone.get_by_label("Your list").fill(text)
    press(phone, "Preview")

    expect(phone.locator("#preview").get_by_role("alert")).to_contain_text(said)
    assert phone.get_by_label("Your list").input_value() == text


def test_a_paste_into_a_list_is_undone_in_one_tap(phone):
    new_list(phone)
    choose(phone, "Paste a list")
    phone.get_by_label("Units to add").fill("2 Howitzer\n3 Heavy Tank")
    press(phone, "Preview")
    press(phone, "Add to the list")
    expect(phone.locator("#force")).to_contain_text("Heavy Tank")

    phone.get_by_role("button", name="Undo").click()

    assert units(phone) == []


def test_an_edit_that_was_waiting_goes_first_and_the_text_is_kept(phone):
    new_list(phone)
    builder = phone.url
    leave_an_edit_waiting(phone)
    phone.goto(f"{builder}paste/")
    expect(phone.locator("#fault")).to_contain_text("1 edit is waiting")
    phone.get_by_label("Units to add").fill("3 Heavy Tank")

    phone.unroute_all()
    with phone.expect_response(builder):
        press(phone, "Retry")
    press(phone, "Preview")
    press(phone, "Add to the list")

    phone.wait_for_url(builder)
    assert units(phone) == [("gev", 1), ("howitzer", 1), ("heavy-tank", 3)]
