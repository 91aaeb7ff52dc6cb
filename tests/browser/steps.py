"""What a player does, by the names that they see."""

import json
import re
import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def press(scope, name, times=1):
    for _ in range(times):
        scope.get_by_role("button", name=name, exact=True).click()


def new_list(page, game="Ogre/G.E.V."):
    page.goto("/")
    press(page, f"New {game} list")
    expect(page.get_by_role("status")).to_be_visible()


def saved(page):
    """Wait until every tap has been answered."""
    expect(page.locator(".busy")).to_have_count(0)
    expect(page.locator("#said")).not_to_have_text("Saving…")


def go_to_tab(page, name):
    """On a phone. A desk shows every tab at once."""
    page.locator("#builder").wait_for()
    tab = page.get_by_role("tab", name=name)
    if tab.is_visible() and tab.get_attribute("aria-selected") == "false":
        tab.click()


def choose(page, name):
    """Follow a link in the page's menu."""
    if not page.locator(".menu[open]").count():
        page.locator(".menu > summary").first.click()
    page.locator(".menu[open]").get_by_role("link", name=name).first.click()


def add(page, name, times=1):
    go_to_tab(page, "Units")
    button = page.get_by_role("button", name=f"Add {name}", exact=True, include_hidden=True)
    button.wait_for(state="attached")
    for fold in page.locator(".group:not([open])").filter(has=button).all():
        fold.locator("> summary").click()
    press(page, f"Add {name}", times)
    saved(page)


def open_entry(page, name, nth=0):
    """Open an entry's panel, and give the panel."""
    go_to_tab(page, "Force")
    page.locator("#force a[data-open]").filter(has=page.get_by_text(name, exact=True)).nth(nth).click()
    saved(page)
    return page.locator(".panel")


def expect_verdict(page, verdict):
    expect(page.get_by_role("status")).to_have_text(re.compile("^" + verdict.replace(" ", r"\s")))


def meter(page, label):
    return page.locator(".meters li").filter(has=page.get_by_text(label, exact=True)).locator("b")


def downloaded(page):
    with page.expect_download() as download:
        choose(page, "Download JSON")
    page.keyboard.press("Escape")
    return json.loads(download.value.path().read_text(encoding="utf-8"))


def add_latency(page, milliseconds):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", conditions)


def expect_accessible(page):
    """No serious axe finding, and nothing wider than the screen."""
    # Without this, axe fetches the stylesheets again, in ways that the security policy reports.
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    serious = [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def wait_until(page, script, argument=None, seconds=20):
    """Wait for an asynchronous script to give something true, which `wait_for_function` cannot."""
    deadline = time.monotonic() + seconds
    while not page.evaluate(script, argument):
        assert time.monotonic() < deadline, f"Never true of {argument}: {script}"
        page.wait_for_timeout(50)


def kept(page):
    """Wait until the service worker has a copy of this page, and the offline page."""
    script = """async () => await caches.match(location.pathname, {ignoreVary: true})
        && await caches.match("/offline/", {ignoreVary: true}) && true"""
    wait_until(page, script)
