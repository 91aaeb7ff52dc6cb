"""A club writes a scenario on a phone, and plays it at an event."""

import json
from datetime import date, timedelta

from playwright.sync_api import expect

from .steps import expect_accessible, expect_verdict, go_to_tab, press, saved

SATURDAY = date.today() + timedelta(days=14)
START_A_CLUB = """
import json
from django.conf import settings
from tests.clubs import world
settings.ALLOWED_HOSTS = ["testserver"]
olga = world.member("scenario-writer")
world.save_list(olga, world.tanks(3, "Bridge guard"))
print(json.dumps([olga.cookies["sessionid"].value, world.start_club(olga, "Bridge club").get_absolute_url()]))
"""


def looks_right(page):
    expect_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def write_scenario(page):
    page.get_by_text("Manage", exact=True).click()
    page.get_by_role("link", name="New scenario").click()
    looks_right(page)
    page.get_by_role("link", name="Ogre/G.E.V.").click()
    page.get_by_label("Scenario name").fill("The bridge")
    page.get_by_label("Briefing").fill("Take the bridge by dawn.")
    page.get_by_label("How it is won").fill("Whoever holds it after the last turn.")
    page.get_by_label("Turn limit").fill("8")
    looks_right(page)
    side = page.get_by_role("group", name="Side 1")
    side.get_by_label("Side name").fill("Guards")
    side.get_by_label("Fixed units", exact=True).select_option(label="Bridge guard")
    side.get_by_label("Armour units", exact=True).fill("2")
    page.get_by_role("group", name="Side 2").get_by_label("Side name").fill("Raiders")
    looks_right(page)
    press(page, "Save and preview")
    expect(page.get_by_text("The fixed units of Guards: 1 armour unit over")).to_be_visible()
    looks_right(page)
    page.go_back()
    side.get_by_label("Armour units", exact=True).fill("6")
    press(page, "Build its fixed units: side 1")
    looks_right(page)
    press(page, "Use these units")
    expect(side.get_by_label("They are the whole force")).to_be_visible()
    press(page, "Save and preview")
    press(page, "Publish")
    looks_right(page)


def test_a_club_writes_a_scenario_and_plays_it(visit, site):
    session, club = json.loads(site.python(START_A_CLUB))
    olga = visit(390)
    olga.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    olga.goto(club)
    write_scenario(olga)
    olga.get_by_role("link", name="Open the published page").click()
    looks_right(olga)
    olga.get_by_text("More", exact=True).click()
    olga.get_by_role("link", name="Make an event of it").click()
    olga.get_by_label("Starts").fill(f"{SATURDAY}T10:00")
    looks_right(olga)
    press(olga, "Announce the event")

    olga.goto(club)
    expect(olga.locator("a[href^='/club-scenarios/']")).to_have_count(1)

    ann = visit(390)
    ann.goto(club)
    looks_right(ann)
    ann.get_by_role("link", name="The bridge").first.click()
    looks_right(ann)
    ann.get_by_label("name").fill("Ann")
    ann.locator("label", has_text="Guards").click()
    ann.get_by_label("name").press("Enter")
    expect(ann.get_by_text("3 × Heavy Tank")).to_be_visible()
    looks_right(ann)
    press(ann, "Build a list")
    expect_verdict(ann, "Legal")
    go_to_tab(ann, "Force")
    press(ann, "One fewer Heavy Tank")
    saved(ann)
    expect_verdict(ann, "Not legal")
    looks_right(ann)
    press(ann, "Add the fixed units")
    expect_verdict(ann, "Legal")
    press(ann, "Submit this list")
    expect(ann.get_by_text("Your list is in.")).to_be_visible()
