"""A battle from Play to its result, on two phones."""

import re

from playwright.sync_api import expect

from .steps import add, choose, expect_accessible, expect_verdict, new_list, press

SHEET = re.compile(r"/battles/[\w-]+/$")


def test_a_battle_is_started_joined_ended_and_reopened(visit):
    host, guest = visit(390), visit(390)
    press(host, "Starter list for Ogre/G.E.V.")
    expect_verdict(host, "Legal")
    choose(host, "Play")
    expect_accessible(host)
    press(host, "Invite an opponent")
    expect(host.locator("svg.qr")).to_be_visible()
    expect_accessible(host)

    guest.goto(host.get_by_label("Invitation link").input_value())
    expect_accessible(guest)
    press(guest, "Build one")
    add(guest, "Heavy Tank", 2)
    choose(guest, "Play")
    guest.get_by_role("button", name="Join the battle against").click()
    expect(guest).to_have_url(SHEET)
    expect(host).to_have_url(guest.url)

    choose(host, "End the battle")
    press(host, "End the battle")
    expect(host.get_by_role("heading", level=1)).to_have_text("A draw, 0 to 0")
    expect(host.get_by_label("Text for chat")).to_have_value(re.compile("Blue lost nothing"))
    expect_accessible(host)

    guest.goto("/")
    expect_accessible(guest)
    guest.get_by_role("link", name="Ended").click()
    press(guest, "Reopen the battle")
    expect(guest).to_have_url(SHEET)
    host.goto("/battles/")
    expect(host.get_by_role("link", name="In play")).to_be_visible()
    expect_accessible(host)


def test_edits_that_wait_are_sent_before_the_list_is_frozen(phone):
    new_list(phone)
    builder = phone.url.partition("?")[0]
    phone.route(builder, lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    phone.get_by_role("button", name="Add Heavy Tank", exact=True).click()
    expect(phone.locator("#fault")).to_be_visible()
    phone.goto("/games/gev/")
    phone.unroute(builder)
    phone.goto(f"{builder}play/")
    press(phone, "Play alone")
    expect(phone).to_have_url(SHEET)
    expect(phone.locator("main")).to_contain_text("Heavy Tank")
