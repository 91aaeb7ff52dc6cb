"""Real Chromium against the real server. These tests use no `db` fixture: the server has its own database."""

import os
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.server import Site

expect.set_options(timeout=15_000)


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    started = Site(tmp_path_factory.mktemp("site")).start()
    yield started
    started.stop()


# Playwright runs an event loop that Django's database access objects to, so it is stopped after each module.
@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("ARMYBUILDER_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(executable_path=path)
        except Error as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Chromium did not start: {error}")
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, site):
    """Opens the home page as a new visitor. A script error or a breach of the security policy fails the test.

    Service workers are blocked, because `page.route` does not see a request that one answers.
    """
    contexts, faults = [], []

    def opened(width=390, **options):
        options = {"base_url": site.url, "service_workers": "block", **options}
        context = browser.new_context(viewport={"width": width, "height": 844}, has_touch=width < 600, **options)
        contexts.append(context)
        context.on("weberror", lambda event: faults.append(str(event.error)))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page = context.new_page()
        page.goto("/")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(visit):
    return visit(390)


@pytest.fixture
def phone_with_worker(visit):
    """A phone that keeps pages for when there is no signal."""
    return visit(390, service_workers="allow")


@pytest.fixture
def desk(visit):
    return visit(1280)
