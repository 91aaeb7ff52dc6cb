"""Kept pages. The network is taken away by stopping the site, or by a stand-in on its port."""

import os
import secrets
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from armybuilder.web.offline import LIST
from tests.server import Site

from .steps import add, choose, expect_accessible, go_to_tab, kept, new_list, press, saved, wait_until

PASSWORD = "tread lightly 77"
EVERY_KEPT_ADDRESS = """async () => {
    const opened = await Promise.all((await caches.keys()).map(name => caches.open(name)));
    return (await Promise.all(opened.map(cache => cache.keys()))).flat().map(request => request.url);
}"""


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


def path_of(page):
    return urlsplit(page.url).path


def copy_holds(page, path, text):
    script = """async ([path, text]) => (await (await caches.match(path, {ignoreVary: true}))?.text())
        ?.includes(text)"""
    wait_until(page, script, [path, text])


def dropped(page, path):
    wait_until(page, "async path => !await caches.has(path)", path)


def expect_no_copy(page, path):
    """With the site stopped."""
    page.goto(path)
    expect(page.get_by_role("heading", name="No signal")).to_be_visible()
    expect(page.locator(f"a[href='{path}']")).to_have_count(0)


def enter(page, action, username):
    page.goto(f"/account/{action.lower().replace(' ', '-')}/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, action)
    expect(page.get_by_role("link", name="Account", exact=True)).to_be_visible()


def sign_up(page):
    username = f"ada-{secrets.token_hex(4)}"
    enter(page, "Sign up", username)
    return username


def play(page):
    """Start a battle from the builder, and give its path."""
    add(page, "Heavy Tank")
    choose(page, "Play")
    press(page, "Play alone")
    expect(turn(page)).to_have_text("1")
    kept(page)
    return path_of(page)


def turn(page):
    return page.locator("#turn [data-figure]")


@contextmanager
def in_place_of(site, status):
    """Something else answers at the site's address, as a wi-fi portal or a proxy does."""

    class Answer(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<h1>Hall wi-fi</h1>")

    site.stop()
    with ThreadingHTTPServer(("127.0.0.1", site.port), Answer) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield
        finally:
            server.shutdown()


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


def test_a_kept_battle_has_every_mark_seen_and_sends_those_made_on_it(page, site, visit):
    battle = play(page)
    other_device = visit(390, storage_state=page.context.storage_state())
    other_device.goto(battle)
    press(page, "Next turn")
    expect(turn(other_device)).to_have_text("2")
    press(other_device, "Next turn")
    expect(turn(page)).to_have_text("3")
    site.stop()

    page.reload()

    # The sheet says so in its own bar, where the words come and go without moving it.
    expect(notice(page)).to_be_attached()
    expect(page.locator("#signal")).to_have_text("No signal.")
    expect(turn(page)).to_have_text("3")
    press(page, "Next turn")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(turn(page)).to_have_text("4")

    site.start(site.port)

    expect(turn(other_device)).to_have_text("4")
    expect(notice(page)).to_have_count(0)
    copy_holds(page, battle, "<b data-figure>4</b>")


def test_a_battle_that_is_ended_on_another_page_is_kept_as_ended(page):
    battle = play(page)
    choose(page, "End the battle")
    press(page, "End the battle")

    script = """async path => !(await (await caches.match(path, {ignoreVary: true})).text()).includes("Next turn")"""
    wait_until(page, script, battle)


def test_a_browser_that_knows_it_is_offline_opens_the_copy(page):
    page.context.set_offline(True)

    for _ in range(2):
        page.reload()
        expect(notice(page)).to_be_visible()


def test_the_network_comes_first(page, visit):
    other_device = visit(390, storage_state=page.context.storage_state())
    other_device.goto(page.url)
    add(other_device, "Howitzer")

    page.reload()

    expect(page.locator("#force")).to_contain_text("Howitzer")
    expect(notice(page)).to_have_count(0)


def test_a_network_that_never_answers_is_not_waited_for(page, site):
    site.stop()
    with socket.create_server(("127.0.0.1", site.port)):
        page.reload(timeout=15_000)
        expect(notice(page)).to_be_visible()


@pytest.mark.parametrize("status", [200, 404, 502])
def test_another_machines_answer_neither_replaces_nor_drops_a_copy(page, site, status):
    builder = page.url
    with in_place_of(site, status):
        reloaded = page.context.new_page()
        reloaded.goto(builder)
        expect(notice(reloaded) if status == 502 else reloaded.get_by_text("Hall wi-fi")).to_be_visible()
        with page.context.expect_event("response", lambda response: "offline-copy" in response.request.headers):
            page.evaluate("dispatchEvent(new Event('load'))")

    page.reload()

    expect(notice(page)).to_be_visible()


def test_a_run_of_edits_costs_one_new_copy_which_replaces_their_answers(page, site):
    copies = []
    page.context.on("request", lambda request: "offline-copy" in request.headers and copies.append(request.url))

    for name in ("Howitzer", "Heavy Tank", "Light Tank"):
        add(page, name)
    assert copies == []

    copy_holds(page, path_of(page), "One more Light Tank")
    wait_until(page, f"async () => !(await ({EVERY_KEPT_ADDRESS})()).join().includes('/answer/')")
    assert copies.count(page.url) == 1
    site.stop()
    page.reload()
    expect(page.locator("#force a[data-open]")).to_have_count(3)


def test_a_list_that_is_deleted_from_my_lists_is_dropped(page, site):
    builder = path_of(page)
    page.goto("/lists/")
    page.locator("li .menu > summary").click()
    press(page, "Delete Untitled Ogre/G.E.V. list")

    dropped(page, builder)
    site.stop()
    expect_no_copy(page, builder)


def test_a_share_link_is_kept_until_it_is_seen_to_be_revoked(phone_with_worker, phone, site):
    new_list(phone)
    phone.goto(phone.url + "share/")
    press(phone, "Make a share link")
    link = urlsplit(phone.locator("input[readonly]").first.input_value()).path
    reader = phone_with_worker
    reader.goto(link)
    kept(reader)

    press(phone, "Revoke the link")
    expect(phone.get_by_text("The link no longer works.")).to_be_visible()
    assert reader.reload().status == 404

    site.stop()
    expect_no_copy(reader, link)


def test_only_the_latest_lists_are_kept_and_they_push_out_no_battle(page, site):
    paths = [path_of(page)]
    battle = play(page)
    for _ in range(LIST.most - 1):
        new_list(page)
        kept(page)
        paths.append(path_of(page))
    with page.context.expect_event("response", lambda response: "offline-copy" in response.request.headers):
        page.goto(paths[0])
    new_list(page)
    dropped(page, paths[1])
    latest = path_of(page)

    site.stop()
    page.goto("/")

    links = page.locator("main li a").evaluate_all("links => links.map(link => link.pathname)")
    assert links == [latest, paths[0], *reversed(paths[2:]), battle]


def test_signing_out_drops_the_copies_and_no_waiting_edit(page, site):
    builder = path_of(page)
    username = sign_up(page)
    site.stop()
    page.goto(builder)
    go_to_tab(page, "Units")
    press(page, "Add Howitzer")
    expect(page.locator("#fault")).to_contain_text("1 edit is waiting")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/")
    site.start(site.port)

    page.goto("/account/")
    press(page, "Sign out")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()

    assert not any(builder in address for address in page.evaluate(EVERY_KEPT_ADDRESS))
    enter(page, "Sign in", username)
    page.goto(builder)
    saved(page)
    expect(page.locator("#force")).to_contain_text("Howitzer")


def delete_the_data(page, _other):
    page.goto("/account/delete/")
    press(page, "Delete for good")
    expect(page.get_by_text("Your data is deleted.")).to_be_visible()


def sign_in_as_another(page, other):
    enter(page, "Sign in", sign_up(other))


def open_anothers_private_link(page, other):
    new_list(other)
    other.goto("/me/")
    page.goto(urlsplit(other.locator("input[readonly]").first.input_value()).path)
    press(page, "Open my lists")
    expect(page.get_by_role("heading", name="My lists")).to_be_visible()


def lose_the_cookie(page, _other):
    page.context.clear_cookies()
    page.goto("/")


@pytest.mark.parametrize("change", [delete_the_data, sign_in_as_another, open_anothers_private_link, lose_the_cookie])
def test_a_change_of_user_drops_the_copies(page, phone, change):
    builder = path_of(page)

    change(page, phone)

    assert not any(builder in address for address in page.evaluate(EVERY_KEPT_ADDRESS))


def test_with_no_service_workers_as_on_plain_http_the_builder_works(phone):
    phone.add_init_script("delete Navigator.prototype.serviceWorker; delete navigator.serviceWorker")
    new_list(phone)
    add(phone, "Howitzer")

    assert phone.evaluate("navigator.serviceWorker") is None
    expect(phone.locator("#force")).to_contain_text("Howitzer")


def upgraded(site, folder):
    """The same site, with one script changed."""
    (folder / "js").mkdir()
    (folder / "js/surprise.js").write_text("window.isUpgraded = true;")
    (folder / "upgraded.py").write_text(
        f"from armybuilder.settings import *\nSTATICFILES_DIRS = [{str(folder)!r}, *STATICFILES_DIRS]\n"
    )
    import_path = os.pathsep.join([str(folder), *filter(None, [os.environ.get("PYTHONPATH")])])
    return Site(site.folder, DJANGO_SETTINGS_MODULE="upgraded", PYTHONPATH=import_path)


def test_after_an_upgrade_each_page_has_its_own_scripts_and_old_ones_go(page, site, tmp_path):
    older = path_of(page)
    old_script = page.locator("script[src*=every-page]").get_attribute("src")
    new_list(page)
    kept(page)
    newer = path_of(page)
    site.stop()
    upgrade = upgraded(site, tmp_path)
    try:
        upgrade.start(site.port)
        # A server's first page is slow, and may outlast the worker's patience.
        assert page.request.get(newer).ok
        page.reload()
        expect(notice(page)).to_have_count(0)
        assert page.evaluate("window.isUpgraded")
        new_script = page.locator("script[src*=every-page]").get_attribute("src")
        copy_holds(page, newer, new_script)

        upgrade.stop()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        for path, is_upgraded in ((older, False), (newer, True)):
            page.goto(path)
            assert page.evaluate("[typeof openOutbox, 'isUpgraded' in window]") == ["function", is_upgraded]

        upgrade.start(site.port)
        page.goto(older)
        wait_until(page, f"async old => !(await ({EVERY_KEPT_ADDRESS})()).join().includes(old)", old_script)
    finally:
        upgrade.stop()
