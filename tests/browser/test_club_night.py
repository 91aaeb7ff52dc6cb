"""An organiser and five guests play three rounds, in real browsers.

Round 1 is drawn at random, so players are named for what befalls them in it. The results are chosen so that the rules
allow only one pairing of each later round.
"""

import io
from dataclasses import dataclass
from datetime import date, timedelta

import openpyxl
from playwright.sync_api import Page, expect

from .steps import add, choose, expect_accessible, press
from .test_clubs import follow, start_club, unfold

SATURDAY = date.today() + timedelta(days=14)


@dataclass
class Guest:
    name: str
    page: Page
    entry: str

    def at_entry(self):
        self.page.goto(self.entry)
        return self.page

    def type_scores(self, opponent, own, theirs):
        self.page.get_by_label(f"{self.name}'s score").fill(str(own))
        self.page.get_by_label(f"{opponent.name}'s score").fill(str(theirs))

    def report(self, opponent, own, theirs):
        expect(self.at_entry().get_by_role("main")).to_contain_text(f"You play {opponent.name}.")
        self.type_scores(opponent, own, theirs)
        press(self.page, "Save the result")


def sign_up(page, link, name):
    """With two heavy tanks, which are worth 6 victory points each."""
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    press(page, "Take a place")
    guest = Guest(name, page, page.url)
    press(page, "Build a list")
    add(page, "Heavy Tank", 2)
    press(page, "Submit this list")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{name} Submitted")
    return guest


def pair(organiser, board, number, guests):
    """The guests at each table, with any bye last."""
    organiser.goto(board)
    follow(organiser, "Pair the players for round 1" if number == 1 else "Rounds")
    press(organiser, f"Pair round {number}")
    expect(organiser.get_by_role("heading", name=f"Round {number}").first).to_be_visible()
    lines = organiser.locator("#tables > li .what > b").all_inner_texts()
    return [[guest for guest in guests if guest.name in line] for line in lines]


def names_at(tables):
    return {frozenset(guest.name for guest in table) for table in tables}


def reveal(organiser, board):
    organiser.goto(board)
    choose(organiser, "Reveal now")
    press(organiser, "Reveal the lists")


def fight_a_battle(winner, loser):
    """The loser loses one heavy tank."""
    follow(winner.at_entry(), "Match-up")
    expect(winner.page.get_by_role("main")).to_contain_text("Heavy Tank")
    press(winner.at_entry(), "Start the battle")
    press(loser.at_entry(), "Open the battle")
    assert winner.page.url == loser.page.url
    loser.page.get_by_role("button", name="#1 Heavy Tank: Destroyed").locator("visible=true").click()
    loser.page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('edit '))")
    choose(winner.page, "End the battle")
    press(winner.page, "End the battle")
    press(winner.page, "Confirm this result")
    press(loser.at_entry(), "Confirm this result")
    expect(loser.page.get_by_role("main")).to_contain_text(f"{winner.name} won, 6 to 0. You both agree.")


def dispute_and_settle_as_a_draw(organiser, one, other):
    one.report(other, 10, 4)
    unfold(other.at_entry(), "Dispute it")
    other.type_scores(one, 5, 5)
    press(other.page, "Save my version")
    organiser.reload()
    first_table = organiser.locator("#tables > li").first
    expect(first_table).to_contain_text("Disputed")
    first_table.get_by_role("link").click()
    for page in (organiser, one.at_entry()):
        expect(page.get_by_role("main")).to_contain_text(f"{one.name} won, 10 to 4")
        expect(page.get_by_role("main")).to_contain_text("A draw, 5 to 5")
        expect_accessible(page)
    organiser.get_by_role("button", name=f"{other.name}'s version").click()


def announce(organiser, club_name):
    """The addresses of the event's board and of its page."""
    start_club(organiser, club_name)
    follow(organiser, "New event")
    organiser.get_by_role("main").get_by_role("link", name="Ogre/G.E.V.").first.click()
    organiser.get_by_label("Event name").fill("Winter league")
    organiser.get_by_label("Starts").fill(f"{SATURDAY}T19:00")
    press(organiser, "Announce the event")
    return organiser.url, organiser.get_by_label("Link for players").input_value()


def test_a_battle_whose_round_is_undone_says_so_and_moves_nothing(visit):
    organiser = visit(1280)
    board, link = announce(organiser, "Second Thoughts")
    guests = [sign_up(visit(390), link, "Ann"), sign_up(visit(1280), link, "Bob")]
    reveal(organiser, board)
    pair(organiser, board, 1, guests)
    press(guests[0].at_entry(), "Start the battle")
    press(guests[1].at_entry(), "Open the battle")
    tank = guests[0].page.get_by_role("button", name="#1 Heavy Tank: Destroyed").locator("visible=true")
    place = tank.bounding_box()

    organiser.reload()
    choose(organiser, "Undo round 1")
    press(organiser, "Undo the round")
    for guest in guests:
        expect(guest.page.get_by_text("this battle no longer counts")).to_be_in_viewport(ratio=1)
        expect_accessible(guest.page)
    assert tank.bounding_box() == place
    follow(guests[0].page, "Open the event")
    assert guests[0].page.url == link


def test_club_night(visit):
    organiser = visit(1280)
    board, link = announce(organiser, "Night Owls")
    guests = [sign_up(visit(390), link, name) for name in ("Ann", "Bob", "Cleo", "Dev", "Eli")]
    reveal(organiser, board)

    # Round 1: a battle, a dispute and a bye.
    (winner, loser), drawers, [rested] = pair(organiser, board, 1, guests)
    expect(rested.at_entry().get_by_role("main")).to_contain_text("You have a bye this round.")
    fight_a_battle(winner, loser)
    dispute_and_settle_as_a_draw(organiser, *drawers)

    # New lists may come in for round 2. The winner adds a howitzer.
    organiser.goto(board)
    choose(organiser, "New lists for the next round")
    organiser.get_by_label("Deadline for lists").fill(f"{SATURDAY + timedelta(days=7)}T19:00")
    expect_accessible(organiser)
    press(organiser, "Open the deadline")
    follow(winner.at_entry(), "Open “")
    add(winner.page, "Howitzer")
    press(winner.page, "Submit this list")

    # Round 2, on points of 3, 3, 1, 1 and 0. The lowest has the bye, and those who drew may not meet again.
    tables = pair(organiser, board, 2, guests)
    leaver, climber = drawers if [winner, drawers[0]] in tables or [drawers[0], winner] in tables else drawers[::-1]
    assert names_at(tables) == names_at([[winner, leaver], [rested, climber], [loser]])
    expect(leaver.at_entry().get_by_role("main")).to_contain_text("Hidden until the reveal")
    expect(leaver.page.get_by_role("link", name="Match-up")).to_have_count(0)
    expect(leaver.page.get_by_role("button", name="Start the battle")).to_have_count(0)
    reveal(organiser, board)
    follow(leaver.at_entry(), f"{winner.name}'s list")
    expect(leaver.page.get_by_role("main")).to_contain_text("Howitzer")
    winner.report(leaver, 8, 2)
    rested.report(climber, 3, 9)
    unfold(leaver.at_entry(), "Drop out")
    press(leaver.page, "Drop out of the event")

    # Round 3, on points of 6, 4, 3 and 3. The only other pairing with no rematch costs 9 + 1, and this one 4 + 0.
    tables = pair(organiser, board, 3, guests)
    assert names_at(tables) == names_at([[winner, climber], [rested, loser]])
    climber.report(winner, 7, 5)
    loser.report(rested, 4, 4)

    # Third and fourth are level on points and score. One met players on 7 and 4 points, and the other on 6 and 4.
    expected = [
        ["1", climber.name, "2-1-0", "7", "+8", "3.67"],
        ["2", winner.name, "2-0-1", "6", "+10", "4.00"],
        ["3", f"{rested.name} 1 bye", "1-1-1", "4", "−6", "5.50"],
        ["4", f"{loser.name} 1 bye", "1-1-1", "4", "−6", "5.00"],
        ["5", f"{leaver.name} Dropped out", "0-1-1", "1", "−6", "6.50"],
    ]
    visitor = visit(390)
    visitor.goto(link)
    follow(visitor, "Standings")
    for row, cells in zip(visitor.locator(".placings tbody tr").all(), expected, strict=True):
        expect(row.locator("th, td")).to_have_text(cells)
    expect_accessible(visitor)
    with visitor.expect_download() as download:
        choose(visitor, "Download the spreadsheet")
    sheet = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes())).worksheets[0]
    in_order = [cell for row in sheet.values for cell in row if cell in {guest.name for guest in guests}]
    assert in_order == [guest.name for guest in (climber, winner, rested, loser, leaver)]

    # Round 1 keeps the list that was played in it.
    follow(visitor, "Round 1")
    follow(visitor, f"{winner.name}: ")
    expect(visitor.get_by_role("main")).to_contain_text("Heavy Tank")
    expect(visitor.get_by_role("main")).not_to_contain_text("Howitzer")
