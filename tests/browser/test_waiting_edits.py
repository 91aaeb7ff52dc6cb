"""With an edit still waiting in the browser, nothing is submitted, published, printed or downloaded without it."""

import pytest
from playwright.sync_api import expect

from .steps import add, choose, downloaded, new_list, press
from .test_clubs import SATURDAY, follow, start_club


def leave_an_edit_waiting(page):
    """One GEV is saved, and a howitzer is not. Edits go on failing until `page.unroute_all()`."""
    add(page, "GEV")
    page.route(page.url, lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    press(page, "Add Howitzer")
    expect(page.locator("#fault")).to_contain_text("1 edit is waiting")
    page.on("dialog", lambda dialog: dialog.accept())


@pytest.fixture
def entrant(phone, request):
    """An organiser who plays too, in the builder of their entry."""
    start_club(phone, f"Club {abs(hash(request.node.name))}")
    follow(phone, "New event")
    follow(phone, "Ogre/G.E.V.")
    phone.locator("[name=name]").fill("Spring clash")
    phone.locator("[name=starts_at]").fill(f"{SATURDAY}T10:00")
    phone.locator("[name=deadline]").fill(f"{SATURDAY}T09:00")
    press(phone, "Announce the event")
    choose(phone, "See its public page")
    phone.get_by_label("Your name").fill("Ann")
    press(phone, "Take a place")
    press(phone, "Build a list")
    return phone


def test_a_download_waits_for_the_edit(phone):
    new_list(phone)
    leave_an_edit_waiting(phone)
    phone.unroute_all()

    assert [entry["unit"] for entry in downloaded(phone)["units"]] == ["gev", "howitzer"]


def test_submit_does_not_go_without_the_edit_and_goes_once_it_is_saved(entrant):
    builder = entrant.url
    leave_an_edit_waiting(entrant)

    with entrant.expect_event("requestfailed"):
        press(entrant, "Submit this list")
    expect(entrant.locator("#fault")).to_contain_text("1 edit is waiting")
    assert entrant.url == builder

    entrant.unroute_all()
    press(entrant, "Submit this list")
    follow(entrant, "Receipt 1")
    expect(entrant.get_by_role("main")).to_contain_text("Howitzer")


def test_the_entrys_page_saves_an_edit_that_the_builder_left_behind(entrant):
    leave_an_edit_waiting(entrant)
    entry = entrant.get_by_role("link", name="Spring clash").get_attribute("href")
    entrant.goto(entry)
    expect(entrant.locator("#fault")).to_contain_text("1 edit is waiting")

    entrant.unroute_all()
    press(entrant, "Submit it")

    follow(entrant, "Receipt 1")
    expect(entrant.get_by_role("main")).to_contain_text("Howitzer")


@pytest.mark.parametrize("view", ["print/", "publish/"])
def test_a_page_that_is_opened_by_its_address_is_drawn_with_the_edit(entrant, view):
    builder = entrant.url
    leave_an_edit_waiting(entrant)
    entrant.goto(builder + view)
    expect(entrant.locator("#fault")).to_contain_text("1 edit is waiting")

    entrant.unroute_all()
    press(entrant, "Retry")

    expect(entrant.get_by_role("main")).to_contain_text("Howitzer")
