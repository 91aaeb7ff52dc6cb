"""The sheet under a thumb. An Ogre Mk III has 45 treads and Move 3, which falls to 2 at 30."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import list_file, unit

from .relay import relay_to
from .steps import add_latency, choose, expect_accessible, kept, press

OGRE = list_file("gev", unit("ogre-mk-3"), unit("heavy-tank", 3), unit("micv", 1, unit("infantry", 2)))
SQUADS = list_file("ground-war", unit("infantry-squad", 3))
TREADS = "#1 Ogre Mk III: Treads"


@pytest.fixture
def relay(site):
    with relay_to(site.url) as started:
        yield started


def upload(page, file):
    """It gives the list's address."""
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    sent = {"name": "list.json", "mimeType": "application/json", "buffer": json.dumps(file).encode()}
    return page.request.post("/lists/upload/", multipart={"csrfmiddlewaretoken": token, "file": sent}).url


def play(page, file=OGRE):
    page.goto(f"{upload(page, file)}play/")
    press(page, "Play alone")
    expect(page.locator("#battle")).to_be_visible()
    return page


def link_from(page, item):
    """The address that a page in the sheet's menu gives out."""
    other = page.context.new_page()
    other.goto(page.url)
    choose(other, item)
    address = other.locator(".address input").first.input_value()
    other.close()
    return address


def join(page, host, file=OGRE):
    upload(page, file)
    page.goto(link_from(host, "Invite an opponent"))
    press(page, "Join")
    expect(page.locator("#battle")).to_be_visible()
    return page


def open_tab(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def treads(page, side=1):
    return page.locator(f"[data-spot='{side}:0:1:treads']")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def answered(page):
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('edit '))")


def test_quick_taps_show_at_once_and_all_count(phone):
    play(phone)
    expect_accessible(phone)
    add_latency(phone, 700)
    phone.evaluate("() => document.addEventListener('sheet-changed', () => { window.changed = true; })")

    for left in (41, 37, 33, 29):
        press(phone, f"{TREADS} −4")
        assert f"{left} of 45 left" in treads(phone).inner_text()
    assert "Move 2" in treads(phone).inner_text()

    answered(phone)
    expect(treads(phone)).to_contain_text("29 of 45 left")
    expect(phone.locator("#score")).to_contain_text("Lost: 16 victory points")
    assert phone.evaluate("window.changed")
    phone.reload()
    expect(treads(phone)).to_contain_text("29 of 45 left")


def test_undo_names_each_tap_and_takes_them_back_in_turn(phone):
    play(phone)
    add_latency(phone, 300)
    undo = phone.locator("#undo")
    press(phone, f"{TREADS} −3")
    press(phone, "#5 MICV: Destroyed")
    press(phone, "Lose 2 passengers too")
    press(phone, "Next turn")
    answered(phone)
    phone.reload()

    for words in ("Turn 1 → 2", "Lose 2 passengers too", "#5 MICV: Destroyed", f"{TREADS} 45 → 42 left"):
        expect(undo).to_contain_text(words)
        undo.click()

    expect(undo).to_be_disabled()
    answered(phone)
    expect(treads(phone)).to_contain_text("45 of 45 left")
    expect(phone.locator("#turn b")).to_have_text("1")
    expect(phone.locator("#score")).to_contain_text("Lost: 0 victory points")


def test_the_destroyed_fold_away_but_never_under_a_finger(phone):
    play(phone)
    wreck, last = button(phone, "#2 Heavy Tank: Destroyed"), button(phone, "#7 Infantry Squad: Destroyed")
    last.scroll_into_view_if_needed()
    place = last.bounding_box()
    wreck.click()
    press(phone, "#5 MICV: Destroyed")
    answered(phone)
    expect(button(phone, "Lose 2 passengers too")).to_be_visible()
    assert last.bounding_box() == place

    # A locator's click would first scroll the page, for the button's scroll margin.
    turn = button(phone, "Next turn").bounding_box()
    phone.mouse.click(turn["x"] + 20, turn["y"] + 20)
    expect(phone.locator("#turn b")).to_have_text("2")
    press(phone, "#6 Infantry Squad: Destroyed")
    press(phone, "#7 Infantry Squad: Destroyed")
    answered(phone)
    assert last.bounding_box() == place
    expect_accessible(phone)

    # The carrier's line is the only one with nothing left.
    press(phone, "Hide 1 destroyed")
    expect(last).to_be_hidden()
    expect(wreck).to_be_visible()
    phone.reload()
    press(phone, "Show 1 destroyed")
    last.click()
    expect(last).to_have_attribute("aria-pressed", "false")
    expect(phone.locator("[data-folds]")).to_be_hidden()


def test_any_box_marks_or_rubs_out_just_one(phone):
    play(phone)
    boxes = phone.locator("[data-spot='1:0:1:secondary'] button")

    for box, left in ((3, 3), (3, 2), (0, 3)):
        boxes.nth(box).click()
        expect(boxes.and_(phone.locator("[aria-pressed=false]"))).to_have_count(left)
    expect(phone.locator("#undo")).to_contain_text("2 → 3 left")


def test_two_players_who_reach_for_the_next_turn_start_only_one(phone, desk):
    guest = join(desk, play(phone))
    press(phone, "Next turn")
    expect(guest.locator("#signal")).to_have_text("The other player has just started turn 2.")

    button(guest, "Next turn").click(force=True)
    expect(guest.locator("#turn b")).to_have_text("2")

    expect(guest.locator("#signal")).to_be_hidden(timeout=6000)
    press(guest, "Next turn")
    expect(phone.locator("#turn b")).to_have_text("3")


def test_coming_back_finds_the_place_that_was_left_or_the_piece_that_is_named(phone, desk):
    join(desk, play(phone))
    address = phone.url
    phone.set_viewport_size({"width": 390, "height": 500})
    open_tab(phone, "Theirs")
    phone.evaluate("window.scrollTo(0, 200)")

    phone.goto("/battles/")
    phone.goto(address)
    expect(phone.locator("#side-2")).to_be_visible()
    assert phone.evaluate("window.scrollY") == 200

    phone.goto("/battles/")
    phone.goto(f"{address}#piece-1-2-0-2")
    expect(phone.locator("#piece-1-2-0-2")).to_be_in_viewport()


def test_a_missile_that_was_fired_cannot_also_be_destroyed(phone):
    play(phone)
    press(phone, "#1 Ogre Mk III: Missiles fired (attack 6, range 5) 1")

    destroyed = phone.locator("[data-spot='1:0:1:missile'] button")
    expect(destroyed.first).to_be_enabled()
    expect(destroyed.last).to_be_disabled()


def test_two_phones_agree_after_one_loses_its_signal_and_reloads(visit, site, relay):
    host = play(visit(390, service_workers="allow", base_url=relay.url))
    guest = join(visit(390), host)
    guest.goto(guest.url.replace(relay.url, site.url))
    expect(host.get_by_role("link", name="Theirs")).to_be_visible()
    open_tab(guest, "Theirs")
    press(host, f"{TREADS} −4")
    expect(treads(guest)).to_contain_text("41 of 45 left", timeout=3000)
    kept(host)

    relay.has_signal = False
    press(host, f"{TREADS} −4", times=3)
    press(host, "#2 Heavy Tank: Disabled")
    expect(host.locator("#signal")).to_have_text("No signal. 4 marks are kept, to send later.")
    host.reload()

    expect(host.locator("#kept-copy")).to_be_attached()
    expect(host.locator("#kept-copy")).to_be_hidden()
    expect(host.locator("#signal")).to_contain_text("No signal.")
    expect(treads(host)).to_contain_text("29 of 45 left")
    expect(treads(host)).to_contain_text("Move 2")
    expect(host.locator("#score").get_by_text("waiting")).to_be_visible()
    expect(host.locator("#fault")).to_be_hidden()
    expect_accessible(host)
    press(host, f"{TREADS} −1")
    # The guest's marks on the tank are the later, though they arrive first.
    press(guest, "#2 Heavy Tank: Disabled", times=2)
    press(guest, "#3 Heavy Tank: Disabled")
    answered(guest)
    expect(treads(guest)).to_contain_text("41 of 45 left")

    relay.has_signal = True

    for page in (host, guest):
        expect(treads(page)).to_contain_text("28 of 45 left")
        expect(button(page, "#3 Heavy Tank: Disabled")).to_have_attribute("aria-pressed", "true")
        expect(button(page, "#2 Heavy Tank: Disabled")).to_have_attribute("aria-pressed", "false")
    expect(host.locator("#signal")).to_be_hidden()


def test_a_turn_clears_its_marks_with_no_signal_and_they_go_with_no_online_event(phone):
    play(phone, SQUADS)
    first, second = (button(phone, f"#{number} Infantry squad: Tagged") for number in (1, 2))
    first.click()
    answered(phone)
    phone.route("**/battles/**", lambda route: route.abort())

    press(phone, "Next turn")
    expect(first).to_have_attribute("aria-pressed", "false")
    second.click()
    expect(phone.locator("#signal")).to_contain_text("2 marks are kept")

    phone.unroute("**/battles/**")
    answered(phone)
    expect(second).to_have_attribute("aria-pressed", "true")
    press(phone, "Back a turn")
    expect(first).to_have_attribute("aria-pressed", "true")
    expect(second).to_have_attribute("aria-pressed", "false")


def test_old_news_that_arrives_late_undoes_nothing(phone):
    play(phone)
    held = []
    phone.route("**/news/*", lambda route: held.append(route), times=1)
    while not held:
        phone.wait_for_timeout(100)
    old = phone.request.get(held[0].request.url.partition("?")[0])
    press(phone, f"{TREADS} −2")
    answered(phone)

    with phone.expect_request("**/news/*") as next_poll:
        held[0].fulfill(response=old)

    assert "since=0" not in next_poll.value.url
    assert "43 of 45 left" in treads(phone).inner_text()


def test_a_refused_mark_is_named_and_taken_off_the_sheet(phone):
    play(phone)
    button(phone, f"{TREADS} −1").evaluate("(button) => { button.value = '1:0:1:treads:46'; button.click(); }")

    expect(phone.locator("#refusals")).to_contain_text("Ogre Mk III")
    expect(treads(phone)).to_contain_text("45 of 45 left")


def test_a_spectator_follows_the_battle_to_its_end_and_cannot_mark(phone, desk):
    play(phone)
    desk.goto(link_from(phone, "Spectators' link"))
    press(phone, f"{TREADS} −4")

    expect(treads(desk)).to_contain_text("41 of 45 left", timeout=3000)
    expect(desk.locator("[name=mark]:enabled, #undo")).to_have_count(0)
    expect_accessible(desk)
    open_tab(desk, "Log")
    expect(desk.locator("#log li")).to_have_count(1)
    press(phone, "#2 Heavy Tank: Destroyed")
    expect(desk.locator("#log li").first).to_contain_text("#2 Heavy Tank: destroyed")

    choose(phone, "End the battle")
    press(phone, "End the battle")
    expect(desk.get_by_text("This battle has ended")).to_be_visible()
    phone.goto(phone.url.removesuffix("result/"))
    phone.locator("#battle-head summary").click()
    press(phone, "Reopen")
    expect(desk.get_by_text("This battle has ended")).to_be_hidden()


def test_the_screen_is_kept_awake_again_on_coming_back(phone):
    phone.add_init_script("window.locks = 0; navigator.wakeLock.request = async () => { window.locks += 1; };")
    play(phone)
    phone.wait_for_function("() => window.locks === 1")
    phone.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    assert phone.evaluate("window.locks") == 2


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_the_keyboard_keeps_its_place(phone, key):
    play(phone)
    button(phone, f"{TREADS} −1").focus()
    for _ in range(2):
        phone.keyboard.press(key)
        answered(phone)

    expect(treads(phone)).to_contain_text("43 of 45 left")


def test_it_works_with_javascript_off(visit):
    page = play(visit(390, java_script_enabled=False))
    press(page, f"{TREADS} −4")
    press(page, "#2 Heavy Tank: Destroyed")
    page.get_by_label("Hide destroyed").check()
    expect(button(page, "#2 Heavy Tank: Destroyed")).to_have_attribute("aria-pressed", "true")

    press(page, "Undo #2 Heavy Tank: destroyed")
    press(page, "Next turn")
    open_tab(page, "Log")

    expect(page.locator("#turn b")).to_have_text("2")
    expect(page.locator("#log li")).to_have_count(1)
