"""The standings and a round's page, on a phone and on a projector."""

import json

import pytest
from playwright.sync_api import expect

from .steps import choose, expect_accessible


def filled(site, padding=""):
    return json.loads(site.python(f"from tests.browser.league_world import fill; fill({padding!r})"))


@pytest.fixture(scope="module")
def league(site):
    return filled(site)


def test_a_narrow_phone_shows_every_column_even_with_long_names(visit, site):
    league = filled(site, "W" * 45)
    page = visit(320)
    page.context.add_cookies([{"name": "sessionid", "value": league["session"], "url": site.url}])
    page.goto(league["event"])
    expect_accessible(page)
    page.get_by_role("link", name="Standings").click()
    expect(page.locator("tr[aria-current]")).to_contain_text("Ann")
    assert page.locator(".scroll").evaluate("table => table.scrollWidth <= table.clientWidth")
    expect_accessible(page)
    page.get_by_role("link", name="Round 3").click()
    expect(page.get_by_role("link", name="Iron fist")).to_be_visible()
    expect_accessible(page)


def test_the_standings_keep_themselves_up_to_date(phone, site):
    league = filled(site)
    phone.clock.install()
    phone.goto(f"{league['event']}standings/")
    expect(phone.get_by_text("1 result to come, and 1 disputed.")).to_be_visible()
    game = league["ann's game"]
    site.python(f"from tests.browser.league_world import win_by_a_thousand; win_by_a_thousand({game!r})")
    phone.clock.fast_forward(20_000)
    expect(phone.get_by_text("1 result disputed")).to_be_visible()


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_a_projector_shows_a_screenful_in_large_type_and_moves_on(desk, league, width, height):
    desk.set_viewport_size({"width": width, "height": height})
    desk.goto(f"{league['event']}standings/")
    desk.clock.install()
    choose(desk, "Show on a projector")
    expect(desk.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    expect(desk.get_by_text("Table 6")).to_be_in_viewport(ratio=1)
    expect(desk.get_by_text("Ordered by points")).to_be_in_viewport(ratio=1)
    size = desk.get_by_role("rowheader").first.evaluate("name => parseFloat(getComputedStyle(name).fontSize)")
    assert size >= height / 40
    for shown in ("11 to 13", "1 to 10"):
        desk.clock.fast_forward(10_000)
        expect(desk.get_by_text(f"Players {shown} of 13")).to_be_visible()
    expect_accessible(desk)
