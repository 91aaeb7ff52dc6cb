"""static/js/outbox.js, on the builder and on a page of the tests' own."""

import re
import time
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from armybuilder.web.outbox import HANDLED_HEADER
from tests.browser.steps import downloaded, meter, new_list, press

DAY = 24 * 3600 * 1000

COUNTER_HTML = """
<form id="counts" action="/counter/edits/" hx-post="/counter/edits/" hx-trigger="send" hx-swap="patch"
      data-csrf="secret"></form>
<p id="total">0</p>
<button type="button" id="count">Count</button>
<a href="/lists/">Leave</a>
<script src="/static/js/outbox.js" defer></script>
<script src="/counter/counter.js" defer></script>
"""
COUNTER_SCRIPT = """
const outbox = openOutbox(document.getElementById("counts"));
document.getElementById("count").addEventListener("click", () => outbox.add([["by", "1"]]));
"""


def waiting_edits(page):
    return page.evaluate("({...localStorage})")


class Counter:
    """A page that is not the builder, and its endpoint, which counts each token once."""

    def __init__(self, page):
        self.tokens = []
        self.requests = []
        self.loses_answers = False
        # The home page lends its frame, its scripts and its security policy.
        home = page.request.get("/")
        html = re.sub(r"(<main.*?>).*(</main>)", rf"\1{COUNTER_HTML}\2", home.text(), flags=re.DOTALL)
        policy = {"Content-Security-Policy": home.headers["content-security-policy"]}
        page.route("/counter/", lambda route: route.fulfill(body=html, content_type="text/html", headers=policy))
        page.route("/counter/counter.js", lambda route: route.fulfill(body=COUNTER_SCRIPT))
        page.route("/counter/edits/", self.answer)
        page.goto("/counter/")

    def answer(self, route):
        request = parse_qs(route.request.post_data)
        self.requests.append(request)
        for edit in request.get("edit", []):
            (token,) = parse_qs(edit)["token"]
            if token not in self.tokens:
                self.tokens.append(token)
        if self.loses_answers:
            route.abort()
        else:
            route.fulfill(body=f'<p id="total">{len(self.tokens)}</p>', headers={HANDLED_HEADER: "true"})


@pytest.fixture
def counter(phone):
    return Counter(phone)


def test_edits_that_the_first_release_left_waiting_are_sent_in_order_unless_too_old(phone):
    new_list(phone)
    url = phone.url
    path = urlsplit(url).path
    now = int(time.time() * 1000)
    left = {
        f"edit {path} {now - DAY} 000001 5-6-7-8": "do=add%3A%3Amicv&token=5-6-7-8&open=",
        f"edit {path} {now - DAY} 000000 1-2-3-4": "do=add%3A%3Agev&token=1-2-3-4&open=",
        f"edit {path} {now - 31 * DAY} 000000 9-9-9-9": "do=add%3A%3Ainfantry&token=9-9-9-9&open=",
    }
    another_lists = {f"edit /lists/another/ {now} 000000 4-3-2-1": "do=add%3A%3Agev&token=4-3-2-1&open="}
    phone.goto("/")
    phone.evaluate("items => Object.assign(localStorage, items)", left | another_lists)
    phone.goto(url)
    assert downloaded(phone)["units"] == [{"unit": "gev"}, {"unit": "micv"}]
    assert waiting_edits(phone) == another_lists


def test_a_waiting_edit_is_stored_as_the_first_release_stored_it(phone):
    new_list(phone)
    phone.context.set_offline(True)
    press(phone, "Add GEV")
    ((key, body),) = waiting_edits(phone).items()
    found = re.fullmatch(rf"edit {urlsplit(phone.url).path} \d{{13}} 000000 (\d+-\d+-\d+-\d+)", key)
    assert body == f"do=add%3A%3Agev&token={found[1]}&open="


def test_a_200_without_the_header_is_not_drawn_and_leaves_the_edit_waiting(phone):
    portal = '<section id="force">Sign in to the wi-fi</section>'
    new_list(phone)
    phone.route(phone.url, lambda route: route.fulfill(body=portal, content_type="text/html"), times=1)
    press(phone, "Add GEV")
    expect(phone.get_by_role("alert")).to_contain_text("Not saved: 1 edit is waiting")
    expect(phone.get_by_text("Sign in to the wi-fi")).to_have_count(0)
    assert len(waiting_edits(phone)) == 1
    press(phone, "Retry")
    expect(meter(phone, "Armour units")).to_have_text("1 of 12")
    assert waiting_edits(phone) == {}


def test_a_refusal_of_the_whole_request_is_explained_and_its_edits_can_be_discarded(phone):
    new_list(phone)
    phone.route(phone.url, lambda route: route.fulfill(status=503, body="Busy.", content_type="text/plain"), times=1)
    press(phone, "Add GEV")
    expect(phone.get_by_role("alert")).to_contain_text("Not saved: 1 edit is waiting. Busy.")
    with phone.expect_navigation():
        press(phone, "Discard")
    assert waiting_edits(phone) == {}
    assert downloaded(phone)["units"] == []


def test_another_page_sends_its_edits_and_retries_them_with_the_same_tokens(phone, counter):
    press(phone, "Count")
    expect(phone.locator("#total")).to_have_text("1")
    assert counter.requests == [{"csrfmiddlewaretoken": ["secret"], "edit": [f"by=1&token={counter.tokens[0]}"]}]

    counter.loses_answers = True
    press(phone, "Count", 2)
    expect(phone.get_by_role("alert")).to_contain_text("Not saved: 2 edits are waiting")
    counter.loses_answers = False
    press(phone, "Retry")
    expect(phone.locator("#total")).to_have_text("3")
    assert waiting_edits(phone) == {}


def test_another_page_sends_after_a_reload_what_was_waiting(phone, counter):
    counter.loses_answers = True
    press(phone, "Count")
    expect(phone.get_by_role("alert")).to_contain_text("Not saved: 1 edit is waiting")
    counter.loses_answers = False
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.reload()
    expect(phone.locator("#total")).to_have_text("1")
    assert waiting_edits(phone) == {}


def test_a_link_on_another_page_waits_for_the_outbox(phone, counter):
    held = []
    phone.route("/counter/edits/", lambda route: held.append(route), times=1)
    press(phone, "Count")
    phone.get_by_role("link", name="Leave").click()
    phone.wait_for_timeout(300)
    expect(phone).to_have_url("/counter/")
    counter.answer(held[0])
    expect(phone).to_have_url("/lists/")
    assert waiting_edits(phone) == {}
