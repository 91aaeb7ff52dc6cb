"""Every club, event and account screen on a phone."""

import json
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from .steps import add_latency, expect_accessible, press, saved

SATURDAY = date.today() + timedelta(days=14)
#: What a 390 × 844 phone has left between its browser's bars.
FIRST_SCREEN = 700
GONE = {"receipt gone": 410, "withdrawn force": 410, "not found": 404}


def filled(site, padding):
    return json.loads(site.python(f"from tests.browser.club_world import fill; fill({padding!r})"))


@pytest.fixture(scope="module")
def long_names(site):
    return filled(site, "W" * 45)


@pytest.fixture(scope="module")
def club(site):
    return filled(site, "")


@pytest.fixture
def open_as(visit, site):
    def opened(world, role, screen=None, width=390, **options):
        page = visit(width, **options)
        page.context.add_cookies([{"name": "sessionid", "value": world["sessions"][role], "url": site.url}])
        if screen:
            page.goto(world["pages"][role][screen])
        return page

    return opened


def foot_of(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


@pytest.mark.parametrize("role", ["organiser", "member", "player", "stranger"])
def test_every_screen_is_accessible_and_fits_320_px_with_long_names(open_as, long_names, role):
    page = open_as(long_names, role, width=320)
    for screen, url in long_names["pages"][role].items():
        assert page.goto(url).status == GONE.get(screen, 200), screen
        if screen != "builder":
            page.evaluate("for (const fold of document.querySelectorAll('.disclose')) fold.open = true")
        try:
            expect_accessible(page)
        except AssertionError as fault:
            raise AssertionError(f"On {screen}") from fault


def test_the_pages_for_faults_and_other_settings_are_accessible_too(visit, long_names):
    page = visit(320, color_scheme="dark")
    drawn = long_names["drawn"]
    page.route(
        "/drawn/**",
        lambda route: route.fulfill(content_type="text/html", body=drawn[route.request.url.partition("/drawn/")[2]]),
    )
    for name in drawn:
        page.goto(f"/drawn/{name}")
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        expect_accessible(page)


def test_quick_bans_all_count_and_leave_the_page_where_it_is(open_as, club):
    page = open_as(club, "organiser", "draft")
    add_latency(page, 250)
    for name in ("Howitzer", "Light Tank", "Missile Tank"):
        press(page, f"Ban {name}")
    scrolled = page.evaluate("scrollY")
    # The heavy tank was banned already.
    expect(page.locator("#to-publish")).to_contain_text("4 unit changes")
    assert page.evaluate("scrollY") == scrolled


@pytest.mark.parametrize("scripts", [True, False])
def test_an_event_is_announced_from_one_phone_screen(open_as, club, scripts):
    page = open_as(club, "organiser", java_script_enabled=scripts)
    page.goto(club["pages"]["organiser"]["club"])
    page.goto(club["pages"]["organiser"]["new event"])
    assert foot_of(page.get_by_role("button", name="Announce the event")) <= FIRST_SCREEN
    page.get_by_label("Event name").fill(f"Club night {scripts}")
    page.get_by_label("Starts").fill(f"{SATURDAY}T19:00")
    press(page, "Announce the event")
    assert foot_of(page.get_by_label("Link for players")) <= FIRST_SCREEN


def test_a_slip_in_a_fold_that_has_been_shut_opens_it(open_as, club):
    page = open_as(club, "organiser", "edit event")
    fold, places = page.get_by_text("Venue, places and invitees"), page.get_by_label("Places", exact=True)
    fold.click()
    places.fill("0")
    fold.click()
    press(page, "Save")
    expect(places).to_be_focused()


def test_the_board_opens_on_its_players_and_quick_approvals_move_nothing(open_as, club):
    page = open_as(club, "organiser", "board")
    rows = page.locator("#entries > li")
    expect(rows.first).to_contain_text("Ann: Defence")
    expect(rows.first).to_contain_text("Armour units 6 of 6")
    assert foot_of(rows.first) <= FIRST_SCREEN
    before = [row.bounding_box() for row in rows.all()]
    ann, bob = (page.get_by_role("button", name=f"Approve {name}").bounding_box() for name in ("Ann", "Bob"))
    add_latency(page, 250)
    for box in (ann, ann, bob):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(page.get_by_role("link", name="Approved 3")).to_be_visible()
    assert [row.bounding_box() for row in rows.all()] == before
    expect(page.locator("#fault")).to_be_hidden()


def test_the_events_row_in_the_builder_is_short_and_keeps_its_height(open_as, long_names):
    page = open_as(long_names, "player", "builder", width=320)
    row = page.locator(".for-event")
    height = row.bounding_box()["height"]
    assert height <= 56
    press(page, "Add Heavy Tank")
    press(page, "Submit this list")
    page.get_by_role("link", name="Open “Ann").click()
    expect(row).to_contain_text("Submitted")
    button = row.get_by_role("button").bounding_box()
    press(page, "One more Heavy Tank")
    saved(page)
    assert row.get_by_role("button").bounding_box() == button
    expect(row).to_contain_text("Changed since you submitted it")
    assert row.bounding_box()["height"] == height
