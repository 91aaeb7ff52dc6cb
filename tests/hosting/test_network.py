"""Hosts, proxies, HTTPS, mail and a club's wi-fi."""

import secrets
import signal
import subprocess
import sys
from ipaddress import ip_network

import pytest
import segno
from django.test import RequestFactory

from armybuilder.server import wifi
from armybuilder.server.middleware import behind_proxy
from tests.support import ROOT

from .conftest import needs_sqlite, refused, succeeds
from .player import Player

pytestmark = needs_sqlite
PUBLIC = {"ARMYBUILDER_HOSTS": "lists.club.example", "ARMYBUILDER_HTTPS": "1"}


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "client", "secure"),
    [
        ("127.0.0.1", "127.0.0.1", "203.0.113.5", "203.0.113.5", True),
        ("127.0.0.1", "127.0.0.1", "192.0.2.66, 203.0.113.5", "203.0.113.5", True),
        ("127.0.0.1", "198.51.100.7", "203.0.113.5", "198.51.100.7", False),
        ("127.0.0.1", "::ffff:127.0.0.1", "[2001:db8::1]:4000", "2001:db8::1", True),
        ("127.0.0.1", "127.0.0.1", "192.0.2.66, unknown", "127.0.0.1", True),
        ("10.0.0.0/8", "10.0.0.1", "192.0.2.66, 203.0.113.5:4000, 10.0.0.2", "203.0.113.5", True),
        ("*", "198.51.100.7", "192.0.2.66, 203.0.113.5", "203.0.113.5", True),
    ],
)
def test_the_client_is_whoever_the_last_trusted_proxy_saw(settings, proxies, peer, forwarded, client, secure):
    settings.ANY_PROXY, settings.PROXIES = proxies == "*", [] if proxies == "*" else [ip_network(proxies)]
    headers = {"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"}
    request = behind_proxy(lambda request: request)(RequestFactory().get("/", REMOTE_ADDR=peer, headers=headers))
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (client, secure)


def test_behind_a_proxy_the_site_is_https_and_limits_each_client_apart(new_site):
    site = new_site(**PUBLIC, ARMYBUILDER_WRITE_LIMIT="1").start()
    plain = Player(site, Host="lists.club.example")
    assert plain.get("/lists/").headers["Location"] == "https://lists.club.example/lists/"
    assert Player(site).get("/healthz").status == 200
    assert Player(site, Host="other.example").get("/").status == 400

    secure = Player(site, Host="lists.club.example", Origin="https://lists.club.example", X_Forwarded_Proto="https")
    clients = ("203.0.113.1", "203.0.113.2", "203.0.113.1")
    answers = [secure.post("/lists/new/", {"ruleset": "gev"}, X_Forwarded_For=each) for each in clients]
    assert [answer.status for answer in answers] == [302, 302, 429]
    assert {"Secure" in cookie for cookie in answers[0].headers.get_all("Set-Cookie")} == {True}
    assert answers[0].headers["Strict-Transport-Security"] == "max-age=31536000"
    assert 'value="https://lists.club.example/me/' in secure.get("/me/").text


def test_check_deploy_is_clean_with_the_documented_variables_and_not_without(new_site):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (2 silenced)" in succeeds(new_site(**PUBLIC).manage(*check))
    strict = new_site(**PUBLIC, ARMYBUILDER_HTTPS_SUBDOMAINS="1", ARMYBUILDER_SECRET_KEY=secrets.token_urlsafe(50))
    assert "no issues (0 silenced)" in succeeds(strict.manage(*check))
    assert "SECURE_SSL_REDIRECT" in refused(new_site().manage(*check))


def read_settings(site, expression="", first=""):
    code = f"{first}\nfrom armybuilder.settings import *\nprint({expression})"
    return subprocess.run([sys.executable, "-c", code], env=site.environment, cwd=ROOT, capture_output=True, text=True)


def test_variables_are_read_as_people_write_them(new_site):
    site = new_site(
        ARMYBUILDER_HOSTS="https://Club.example/, www.club.example:8443",
        ARMYBUILDER_SIGN_UPS="No",
        ARMYBUILDER_MAIL_HOST="mail.club.example",
        ARMYBUILDER_MAIL_USER="lists@club.example",
        ARMYBUILDER_MAIL_SECURITY="TLS",
    )
    printed = succeeds(read_settings(site, "HOSTS, SIGN_UPS, EMAIL_PORT, EMAIL_USE_SSL, DEFAULT_FROM_EMAIL"))
    assert printed == "['club.example', 'www.club.example'] False 465 True lists@club.example\n"


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("ARMYBUILDER_HTTPS", "maybe", "ARMYBUILDER_HTTPS: use 1"),
        ("ARMYBUILDER_WRITE_LIMIT", "-1", "ARMYBUILDER_WRITE_LIMIT: use a whole number"),
        ("ARMYBUILDER_PROXY", "nginx", "such as 127.0.0.1"),
        ("ARMYBUILDER_HOSTS", "https://", "not a host name"),
        ("ARMYBUILDER_MAIL_HOST", "localhost", "ARMYBUILDER_MAIL_FROM"),
        ("ARMYBUILDER_DATA_DIR", str(ROOT / "manage.py"), "ARMYBUILDER_DATA_DIR: cannot write"),
        ("DATABASE_URL", "mysql://me:hush@localhost/lists", "postgres://USER"),
        ("DATABASE_URL", "postgres://me:hush/@localhost:port/lists", "percent-encoded"),
    ],
)
def test_a_variable_that_makes_no_sense_is_named(new_site, name, value, advice):
    said = refused(read_settings(new_site(**{name: value})))
    assert advice in said
    assert "hush" not in said


def test_postgresql_without_psycopg_says_what_to_install(new_site):
    site = new_site(DATABASE_URL="postgres://localhost/lists")
    assert "pip install" in refused(read_settings(site, first="import sys; sys.modules['psycopg'] = None"))


def test_a_guest_keeps_their_lists_when_the_secret_key_changes(new_site):
    player = Player(new_site().start())
    url = player.new_list()
    assert player.at(new_site(ARMYBUILDER_SECRET_KEY="another").start()).get(url).status == 200


def test_on_wifi_the_site_answers_to_local_addresses_and_prints_its_own(new_site):
    site = new_site().start(0, "--host", "0.0.0.0")
    for host in ("192.168.1.20:8000", "laptop.local:8000", "[fd00::7]:8000"):
        phone = Player(site, Host=host, Origin=f"http://{host}")
        assert phone.add(phone.new_list(), "heavy-tank").status == 200
    assert Player(site, Host="club.example").get("/").status == 400
    laptop = Player(site)
    laptop.new_list()
    link_page = laptop.get("/me/").text

    site.process.send_signal(signal.SIGTERM)
    printed = site.process.stdout.read()
    assert site.process.wait() == 0
    if addresses := wifi.likeliest_first(wifi.interfaces()):
        url = f"http://{addresses[0]}:{site.port}/"
        assert f"can open {url}\n{wifi.qr_code(url, colour=False)}\n" in printed
        assert f'value="{url}me/' in link_page
    else:
        assert "no network address" in printed


def test_the_address_offered_first_is_the_one_that_a_phone_can_reach():
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "169.254.3.3"), ("wlan0", "10.1.1.7")]
    assert wifi.likeliest_first(found) == ["10.1.1.7", "169.254.3.3", "172.17.0.1"]


def test_the_printed_code_is_the_addresss_qr_code_with_ink_for_its_light_squares():
    url = "http://192.168.1.20:8000/"
    lines = wifi.qr_code(url, colour=False).splitlines()
    dark = [[int(each not in light) for each in line] for line in lines for light in ("█▀", "█▄")]
    expected = [list(row) for row in segno.make_qr(url).matrix_iter()]
    assert dark[: len(expected)] == expected


def test_the_wsgi_application_serves_from_an_empty_data_folder(new_site):
    code = (
        "from wsgiref.util import setup_testing_defaults\n"
        "from armybuilder.wsgi import application\n"
        "setup_testing_defaults(environ := {'PATH_INFO': '/games/gev/'})\n"
        "page = b''.join(application(environ, lambda *_: None)).decode()"
    )
    assert succeeds(read_settings(new_site(), "'Heavy Tank' in page, 'site.css' in page", code)) == "True False\n"
