"""Kept pages. The network is taken away by stopping the site, or by a stand-in on its port."""

import pytest
from playwright.sync_api import expect

from tests.server import Site

from .steps import add, expect_accessible, go_to_tab, kept, new_list, press


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A site of this module's own, since its tests stop it."""
    started = Site(tmp_path_factory.mktemp("offline")).start()
    yield started
    started.stop()


@pytest.fixture(autouse=True)
def running(site):
    if site.process.poll() is not None:
        site.start(site.port)


@pytest.fixture
def page(phone_with_worker):
    """A new list, which is the first page that this browser keeps."""
    new_list(phone_with_worker)
    kept(phone_with_worker)
    return phone_with_worker


def notice(page):
    return page.get_by_text("This is the copy kept on this device")


def test_the_first_list_opens_with_no_signal_and_its_edits_go_later(page, site):
    add(page, "Howitzer")
    expect(notice(page)).to_have_count(0)
    site.stop()

    page.reload()

    expect(notice(page)).to_be_visible()
    expect(page.locator("#force")).to_contain_text("Howitzer")
    expect_accessible(page)
    go_to_tab(page, "Units")
    press(page, "Add Heavy Tank")
    expect(page.locator("#fault")).to_contain_text("1 edit is waiting")

    site.start(site.port)
    page.evaluate("dispatchEvent(new Event('online'))")

    expect(page.locator("#force")).to_contain_text("Heavy Tank")
    expect(notice(page)).to_have_count(0)


def test_the_home_page_links_to_what_is_kept(page, site):
    builder = page.url
    site.stop()

    page.goto("/")

    expect(page.get_by_role("heading", name="No signal")).to_be_visible()
    expect_accessible(page)
    page.locator("main li a").click()
    expect(page).to_have_url(builder)
    expect(notice(page)).to_be_visible()
