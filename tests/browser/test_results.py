"""A table's battle and result, on the players' phones and the organiser's desk."""

import json

import pytest
from playwright.sync_api import expect

from .steps import expect_accessible, press

#: What a 390 × 844 phone has left between its browser's bars.
FIRST_SCREEN = 700


@pytest.fixture
def pages_of(visit, site):
    def opened(*names, padding="", width=390, **options):
        made = json.loads(site.python(f"from tests.browser.table_world import fill; fill({padding!r})"))
        pages = []
        for name in names:
            session, url = made["people"][name]
            page = visit(width, **options)
            page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
            page.goto(url)
            pages.append(page)
        return pages

    return opened


def type_scores(page, first, second):
    page.get_by_label("score", exact=False).nth(0).fill(first)
    page.get_by_label("score", exact=False).nth(1).fill(second)


def test_a_battle_gives_the_result_in_one_tap_each(pages_of):
    ann, bob = pages_of("Ann", "Bob")
    ann.reload()
    start = ann.get_by_role("button", name="Start the battle").bounding_box()
    assert start["y"] + start["height"] < FIRST_SCREEN
    expect_accessible(ann)
    for player in (ann, bob):
        press(player, "Start the battle")
    assert ann.url == bob.url
    ann.get_by_text("Menu", exact=True).click()
    expect(ann.get_by_role("link", name="Round 2 pairing")).to_be_visible()
    ann.get_by_role("link", name="End the battle").click()
    press(ann, "End the battle")
    expect_accessible(ann)
    press(ann, "Confirm this result")
    expect(ann.get_by_text("Round 2 saved: A draw, 0 to 0.")).to_be_visible()
    bob.goto(f"{bob.url}result/")
    press(bob, "Confirm this result")
    expect(bob.get_by_text("You both agree.")).to_be_visible()


def test_a_dispute_is_settled_with_javascript_off(pages_of):
    ann, bob, olga = pages_of("Ann", "Bob", "Olga", java_script_enabled=False)
    type_scores(ann, "23", "-12")
    press(ann, "Save the result")
    expect(ann.get_by_role("alert")).to_have_text("Bob's score: A score cannot be negative.")
    ann.get_by_label("Bob's score").fill("12")
    press(ann, "Save the result")
    bob.reload()
    bob.get_by_text("Dispute it", exact=True).click()
    type_scores(bob, "23", "12")
    bob.get_by_role("radio", name="Bob").check()
    bob.get_by_label("Comment").fill("I held the bridge.")
    press(bob, "Save my version")
    expect(bob.get_by_text("Ann won, 23 to 12")).to_be_visible()
    olga.reload()
    olga.get_by_role("button", name="Bob's version").click()
    assert olga.url.endswith("/rounds/")
    ann.reload()
    expect(ann.get_by_text("Bob won, 12 to 23.")).to_be_visible()


def test_an_organiser_types_a_result_without_the_mouse(pages_of):
    [olga] = pages_of("Olga", width=1280)
    expect(olga.get_by_label("Ann's score")).to_be_focused()
    for key in ("7", "Tab", "1", "9", "Enter"):
        olga.keyboard.press(key)
    expect(olga.get_by_text("Round 2, table 1: Bob won, 19 to 7.")).to_be_visible()


def test_long_names_and_scores_fit_320_px(pages_of):
    ann, bob, olga = pages_of("Ann", "Bob", "Olga", padding="W" * 45, width=320)
    expect_accessible(ann)
    type_scores(ann, "9" * 40, "1")
    press(ann, "Save the result")
    type_scores(bob, "1", "9" * 40)
    press(bob, "Save the result")
    bob.get_by_text("Correct what you said").click()
    expect_accessible(bob)
    olga.reload()
    expect_accessible(olga)
