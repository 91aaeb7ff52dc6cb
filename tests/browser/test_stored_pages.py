"""A force that the first release published still looks as it did then."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.server import Site
from tests.support import ROOT

from .paper import smallest_type
from .steps import expect_accessible

RELEASE = ROOT / "tests" / "released" / "0.1.0"
#: As that release's own stylesheets drew it.
LOOKS = {
    ".status": {"border-top-width": "3px", "background-color": "rgb(255, 253, 247)"},
    ".meters": {"display": "flex", "list-style-type": "none"},
    "h2": {"border-bottom-width": "2px", "font-size": "19.2px"},
    ".unit": {"display": "flex", "align-items": "center"},
    ".counter": {"width": "44px", "height": "44px"},
    ".counter rect": {"fill": "rgb(85, 102, 58)"},
    ".price": {"text-align": "right", "font-weight": "600"},
    ".working": {"background-color": "rgb(235, 230, 215)"},
    ".rule": {"border-radius": "4px", "font-weight": "600"},
}


@pytest.fixture
def site(tmp_path):
    shutil.copy(RELEASE / "armybuilder.sqlite3", tmp_path)
    started = Site(tmp_path, DATABASE_URL="").start()
    yield started
    started.stop()


def test_the_releases_published_force_keeps_its_look(visit):
    page = visit(320)
    page.goto(json.loads((RELEASE / "stored.json").read_text(encoding="utf-8"))["force"])
    stored = page.locator("#stored")
    stored.locator("summary").first.click()
    expect(stored.locator(".working").first).to_be_visible()
    for selector, look in LOOKS.items():
        for name, value in look.items():
            expect(stored.locator(selector).first).to_have_css(name, value)
    expect_accessible(page)


def test_a_published_force_prints_no_type_under_eight_points_but_on_its_counters(desk):
    desk.goto(json.loads((RELEASE / "stored.json").read_text(encoding="utf-8"))["force"])
    desk.locator("#stored summary").first.click()
    desk.locator(".counter").evaluate_all("counters => counters.forEach(each => each.remove())")
    assert smallest_type(desk, "A4") >= 8
