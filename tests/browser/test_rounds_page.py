"""The organiser's Rounds page in a real browser."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from .paper import smallest_type
from .steps import choose, expect_accessible, press
from .test_clubs import follow, start_club, unfold

NAMES = ["Ann", "Bob", "Cat", "Dev", "Evangeline Featherstonehaugh-Cholmondeley", "Fay"]


def event_with_players(site, club_name):
    """The address of its board. The players take the two sides in turn."""
    script = f"""
from django.utils import timezone
from armybuilder.clubs.models import Club
from units import catalogues
event = Club.objects.get(name={club_name!r}).events.create(
    name="Spring league", revision=catalogues.built_in_revision("gev"), time_zone="UTC",
    starts_at=timezone.now(), deadline=timezone.now(), revealed_at=timezone.now(),
)
sides = [event.sides.create(name=name, settings={{}}) for name in ("Attack", "Defence")]
for number, name in enumerate({NAMES!r}):
    event.entrants.create(name=name, side=sides[number % 2])
print(event.get_absolute_url())
"""
    return f"{site.python(script).split()[-1]}board/"


@pytest.mark.parametrize("width", [390, 1280])
def test_an_organiser_pairs_by_hand_swaps_prints_and_undoes(visit, site, width):
    page = visit(width)
    start_club(page, f"Pairers {width}")
    page.goto(event_with_players(site, f"Pairers {width}"))
    follow(page, "Pair the players for round 1")
    expect_accessible(page)

    press(page, "Pair by hand")
    for name, table in (("Ann", "1"), ("Bob", "1"), ("Cat", "2"), ("Dev", "2")):
        page.get_by_label(f"Table for {name}").fill(table)
    unfold(page, "Who sits out")
    page.get_by_role("checkbox", name="Fay").check()
    unfold(page, "Add a note")
    page.get_by_label("Note for round 1").fill("Tuesday at 7")
    expect_accessible(page)
    page.get_by_role("button", name="Pair round 1").dblclick()
    tables = page.locator("#tables > li")
    expect(tables).to_contain_text(["Ann v Bob", "Cat v Dev", "Evangeline"])

    unfold(page, "Swap two players")
    page.get_by_label("Move").select_option(label="Bob (table 1)")
    page.get_by_label("In exchange for").select_option(label="Cat (table 2)")
    page.get_by_role("button", name="Swap them").dblclick()
    expect(tables).to_contain_text(["Ann v Cat", "Bob v Dev", "Evangeline"])
    unfold(page, "Add a table")
    page.get_by_label("Player", exact=True).select_option(label="Fay (not paired)")
    page.get_by_label("Opponent", exact=True).select_option(label=f"{NAMES[4]} (bye)")
    unfold(page, "Next round")
    expect_accessible(page)
    press(page, "Add the table")
    expect(tables).to_contain_text(["Same side", "Same side", "Cholmondeley v Fay"])

    follow(page, "Print the pairings")
    expect_accessible(page)
    (sheet,) = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    assert "Tuesday at 7" in sheet.extract_text()
    assert smallest_type(page, "A4") >= 8
    page.go_back()
    follow(page, "Board of")
    choose(page, "Pairings and results")
    choose(page, "Undo round 1")
    press(page, "Undo the round")
    press(page, "Pair round 1")
    expect(tables).to_have_count(3)
    expect(page.get_by_text("Same side")).to_have_count(0)
