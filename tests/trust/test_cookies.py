"""Cookies ignore ports, so each installation has names of its own."""

from tests.hosting.conftest import new_site, succeeds
from tests.hosting.player import Player

__all__ = ["new_site"]


def test_two_sites_on_one_host_both_keep_their_guests(new_site):
    first, second = new_site("first").start(), new_site("second").start()
    browser = Player(first)
    at_first = browser.new_list()

    browser.at(second).get("/lists/")
    at_second = browser.new_list()

    assert browser.at(first).get(at_first).status == 200
    assert browser.at(second).get(at_second).status == 200


def test_a_guest_outlasts_another_port_process_secret_key_and_a_restore(new_site, tmp_path):
    site = new_site().start()
    browser = Player(site)
    url = browser.new_list()
    names = set(browser.cookies)
    succeeds(site.manage("backup", tmp_path / "backup.zip"))
    restored = new_site("elsewhere")
    succeeds(restored.manage("restore", tmp_path / "backup.zip"))

    for other in (new_site(), new_site(ARMYBUILDER_SECRET_KEY="another key " * 5), restored):
        assert browser.at(other.start()).get(url).status == 200
        assert set(browser.cookies) == names


def test_a_guest_with_the_releases_cookie_stays_signed_in(new_site):
    site, other = new_site().start(), new_site("other").start()
    browser = Player(site)
    url = browser.new_list()
    (name,) = [name for name in browser.cookies if name.startswith("sessionid")]
    browser.cookies["sessionid"] = browser.cookies.pop(name)

    browser.at(other).get("/lists/")

    assert browser.at(site).get(url).status == 200
    del browser.cookies["sessionid"]
    assert browser.get(url).status == 200
