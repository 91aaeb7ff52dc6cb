import re

import pytest
from django.urls import URLResolver, get_resolver


@pytest.fixture
def barred(client):
    """Whether RFC 9309 bars a path: the longest rule that matches it decides."""
    rules = re.findall(r"^(Allow|Disallow): (.+)$", client.get("/robots.txt").text, re.MULTILINE)

    def decide(path):
        patterns = ((rule, kind, re.escape(rule).replace(r"\*", ".*").replace(r"\$", "$")) for kind, rule in rules)
        matching = [(len(rule), kind == "Allow") for rule, kind, pattern in patterns if re.match(pattern, path)]
        return bool(matching) and not max(matching)[1]

    return decide


def routes(patterns, path="/", app=""):
    for each in patterns:
        whole = path + re.sub(r"<[^>]+>", "1", str(each.pattern))
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, whole, each.app_name)
        else:
            yield app, whole


def test_every_print_export_solver_and_account_route_is_barred(barred):
    closed = [
        path
        for app, path in routes(get_resolver().url_patterns)
        if app in ("readers", "printing", "odds", "solver", "accounts", "api")
        or path.endswith((".xlsx", ".csv", ".zip"))
    ]
    assert {"/s/1/print/", "/games/1/find/", "/me/1/"} < set(closed)
    assert [path for path in closed if not barred(path)] == []


def test_private_pages_and_endless_ones_are_barred(barred):
    paths = ["/lists/1/", "/s/1/", "/receipts/1/", "/entry-links/1/", "/events/1/board/", "/games/gev/?q=tank"]
    assert [path for path in paths if not barred(path)] == []


def test_what_is_published_is_open(barred):
    paths = ["/", "/games/gev/", "/games/gev/rules/", "/clubs/", "/clubs/print/", "/clubs/1/feed.atom", "/events/1/"]
    paths += ["/forces/1/", "/forces/1/qr.png", "/club-catalogues/1/", "/static/icon.svg"]
    assert [path for path in paths if barred(path)] == []
