"""A club's life in real browsers."""

import io
import re
from datetime import date, timedelta

import openpyxl
import pypdf
from playwright.sync_api import expect

from .paper import smallest_type
from .steps import add, choose, expect_accessible, expect_verdict, meter, new_list, press

SATURDAY = date.today() + timedelta(days=14)


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def unfold(page, summary):
    page.locator("summary", has_text=summary).first.click()


def start_club(page, name):
    page.goto("/account/sign-up/?next=/clubs/new/")
    page.get_by_label("Username").fill(name.replace(" ", ""))
    for field in page.get_by_label("Password").all():
        field.fill("a long walk to hex 0412")
    press(page, "Sign up")
    page.get_by_label("Club name").fill(name)
    press(page, "Create club")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def take_place(page, link, name, side):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_label(side).check()
    press(page, "Take a place")
    press(page, "Build a list")


def test_game_day(visit):
    organiser, ann, bob = visit(1280, timezone_id="Europe/London"), visit(390), visit(390, java_script_enabled=False)
    start_club(organiser, "Leeds Gamers")
    assert organiser.url.endswith("/clubs/leeds-gamers/")

    # The club's own catalogue: a heavy tank costs 2 armour units in place of 1, and howitzers are banned.
    choose(organiser, "New catalogue")
    press(organiser, "Start the draft")
    press(organiser, "Ban Howitzer")
    expect(organiser.get_by_role("button", name="Allow Howitzer")).to_be_visible()
    follow(organiser, re.compile("^Heavy Tank"))
    organiser.get_by_role("textbox", name="Armour units", exact=True).fill("2")
    press(organiser, "Save in the draft")
    expect_accessible(organiser)
    follow(organiser, "Review and publish")
    expect(organiser.get_by_role("main")).to_contain_text("Heavy Tank. Armour units: 2, not 1.")
    press(organiser, "Publish the revision")

    follow(organiser, "Leeds Gamers")
    follow(organiser, "New event")
    organiser.get_by_role("main").get_by_role("link", name="Ogre/G.E.V.").click()
    expect(organiser.get_by_label("Time zone")).to_have_value("Europe/London")
    organiser.get_by_label("Event name").fill("Spring clash")
    organiser.get_by_label("Starts").fill(f"{SATURDAY}T10:00")
    organiser.get_by_label("Deadline for lists").fill(f"{SATURDAY - timedelta(days=1)}T20:00")
    unfold(organiser, "Venue, places and invitees")
    organiser.get_by_label("Invitees").fill("Ann\nBob\nCleo")
    unfold(organiser, "Sides and their limits")
    organiser.get_by_label("Side name").fill("Attacker")
    organiser.get_by_role("textbox", name="Armour units", exact=True).fill("6")
    press(organiser, "Add a side")
    organiser.get_by_label("Side name").nth(1).fill("Defender")
    organiser.get_by_role("textbox", name="Armour units", exact=True).nth(1).fill("4")
    expect_accessible(organiser)
    press(organiser, "Announce the event")
    link = organiser.get_by_label("Link for players").input_value()

    take_place(ann, link, "Ann", "Attacker")
    ann.get_by_label("List name").fill("Iron fist")
    add(ann, "Heavy Tank", 4)
    expect(meter(ann, "Armour units")).to_have_text("8 of 6")
    press(ann, "Submit this list")
    expect(ann.get_by_role("alert")).to_contain_text("2 armour units over: 8 of 6")
    expect_accessible(ann)
    follow(ann, "Open the list")
    press(ann, "Undo")
    expect_verdict(ann, "Legal")
    press(ann, "Submit this list")
    expect(ann.get_by_role("heading", level=1)).to_have_text("Ann Submitted")
    follow(ann, "Receipt 1: Iron fist")
    expect(meter(ann, "Armour units")).to_have_text("6 of 6")

    take_place(bob, link, "Bob", "Defender")
    press(bob, "Add Missile Tank")
    press(bob, "Submit this list")
    assert bob.goto(ann.url).status == 404
    bob.goto(link)
    assert "Iron fist" not in bob.content()

    organiser.reload()
    expect(organiser.get_by_role("link", name="Missing 1")).to_be_visible()
    expect(organiser.locator("#entries li").last).to_contain_text("Cleo")
    expect_accessible(organiser)
    press(organiser, "Approve Ann")
    follow(organiser, re.compile("^Bob"))
    unfold(organiser, "Return with a comment")
    organiser.get_by_label("Comment").fill("You have three armour units to spare.")
    press(organiser, "Return the list")
    expect_accessible(organiser)

    follow(bob, "Your entry")
    expect(bob.get_by_role("main")).to_contain_text("You have three armour units to spare.")
    follow(bob, "Open “Bob: Defender”")
    add(bob, "Missile Tank", 3)
    press(bob, "Submit this list")
    expect(bob.get_by_role("link", name="Receipt 2")).to_be_visible()

    follow(organiser, "Board of Spring clash")
    press(organiser, "Approve Bob")
    expect(organiser.get_by_role("link", name="Approved 2")).to_be_visible()
    choose(organiser, "Reveal now")
    press(organiser, "Reveal the lists")

    bob.goto(link)
    follow(bob, "Ann: Iron fist")
    expect(bob.get_by_role("main")).to_contain_text("3 × Heavy Tank")
    ann.goto(link)
    expect_accessible(ann)
    follow(ann, "Bob: Defender")
    expect(meter(ann, "Armour units")).to_have_text("4 of 4")

    with organiser.expect_download() as download:
        choose(organiser, "Workbook")
    with download.value.path().open("rb") as file:
        summary = list(openpyxl.load_workbook(file)["Summary"].values)
    columns = [summary[0].index(label) for label in ("Name", "Verdict", "Armour units")]
    assert [[row[each] for each in columns] for row in summary[1:]] == [
        ["Ann (Attacker)", "Legal", 6],
        ["Bob (Defender)", "Legal", 4],
    ]

    choose(organiser, "Event pack")
    # A click returns as soon as the next page starts to arrive, and pdf() waits for nothing.
    organiser.wait_for_url("**/pack/", wait_until="load")
    pages = [page.extract_text() for page in pypdf.PdfReader(io.BytesIO(organiser.pdf())).pages]
    assert len(pages) == 3
    assert smallest_type(organiser, "A4") >= 8
    assert all(word in pages[0] for word in ("check-in", "Ann", "Bob", "Cleo"))
    assert ["Heavy Tank" in page for page in pages] == [False, True, False]
    assert ["Missile Tank" in page for page in pages] == [False, False, True]


def test_a_published_force_is_copied_in_one_tap_from_a_page_that_sets_no_cookie(visit):
    organiser = visit(390)
    start_club(organiser, "York Gamers")
    new_list(organiser)
    organiser.get_by_label("List name").fill("River crossing")
    add(organiser, "Heavy Tank", 2)
    choose(organiser, "Publish")
    expect_accessible(organiser)
    press(organiser, "Publish")
    address = organiser.get_by_label("Permanent address").input_value()

    for scripts in (True, False):
        reader = visit(390, java_script_enabled=scripts)
        reader.context.clear_cookies()
        reader.goto(address)
        assert reader.context.cookies() == []
        if scripts:
            expect_accessible(reader)
        follow(reader, "Copy to my lists")
        if not scripts:
            press(reader, "Copy to my lists")
        expect(reader.get_by_label("List name")).to_have_value("River crossing")
        expect(meter(reader, "Armour units")).to_have_text("2 of 12")


def test_house_rules_that_are_typed_and_not_saved_reach_the_review(phone):
    start_club(phone, "Hull Gamers")
    choose(phone, "New catalogue")
    press(phone, "Start the draft")
    unfold(phone, "Name and house rules")
    phone.get_by_label("House rules").fill("No ramming.")
    follow(phone, "Review and publish")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Publish revision 1?")
    expect(phone.get_by_role("main")).to_contain_text("No ramming.")
