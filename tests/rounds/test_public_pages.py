"""The standings, their spreadsheet and a round's page, as anyone finds them."""

import io
import re
import zipfile
from datetime import timedelta

import openpyxl
import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from armybuilder.clubs.models import Claim, Entrant, Event
from tests.clubs import world
from tests.clubs.world import Player, done, tanks, text

from .league import claimed, paired, seat

POLL = {"HX-Request": "true"}


def url(name, event, *more):
    return reverse(f"clubs:{name}", args=[event.key, *more])


def rows(response):
    """The words of each row of the standings."""
    body = response.text.partition("<tbody>")[2]
    return [" ".join(re.sub(r"<[^>]*>", " ", row).split()) for row in re.findall(r"<tr.*?</tr>", body, re.DOTALL)]


def sheets(response):
    book = openpyxl.load_workbook(io.BytesIO(response.content))
    return {sheet.title: list(sheet.values) for sheet in book}


@pytest.fixture
def night(event, ann):
    """Ann beat Bob, Cat and Dan dispute their game, Eve and Fay are playing, and Gus had the bye and left."""
    bob, cat, dan, eve, fay, gus = seat(event, "Bob", "Cat", "Dan", "Eve", "Fay", "Gus").values()
    won, disputed, _, _ = paired(event, (ann.entrant, bob), (cat, dan), (eve, fay), bye=gus)
    event.rounds.update(note="Starts at seven")
    claimed(won, "first", "25/2", 3, by="first")
    claimed(disputed, "first", 5, 0, by="first")
    Claim.objects.create(pairing=disputed, by="second", outcome="disputed", comment="Privatecomment")
    Entrant.objects.filter(pk=gus.pk).update(left=Entrant.Left.WITHDRAWN)
    return event


def test_the_standings_show_each_tie_break_and_what_is_outstanding(night, ann):
    page = Client().get(url("standings", night))
    assert rows(page) == [
        "1 Ann 1-0-0 3 +9.50 0.00",
        "2 Gus 1 bye Dropped out 1-0-0 3 0 0.00",
        *(f"3= {name} 0-0-0 0 0 0.00" for name in ("Cat", "Dan", "Eve", "Fay")),
        "7 Bob 0-0-1 0 \N{MINUS SIGN}9.50 3.00",
    ]
    assert "1 result to come, and 1 disputed. This counts 1 unconfirmed result." in text(page)
    assert "Privatecomment" not in page.text
    own = rows(ann.client.get(url("standings", night)))
    assert [row for row in own if "You" in row] == ["1 Ann You 1-0-0 3 +9.50 0.00"]


def test_sides_are_named_where_there_are_several(olga, club):
    event = world.announce(olga, club, *({"name": name, "s-armour_units": 6} for name in ("Defence", "Attack")))
    defence, attack = event.sides.all()
    (pairing,) = paired(event, (seat(event, "Ann", side=defence)["Ann"], seat(event, "Bob", side=attack)["Bob"]))
    claimed(pairing, "second")
    page = Client().get(url("standings", event))
    assert rows(page) == ["1 Bob (Attack) 1-0-0 3 0 0.00", "2 Ann (Defence) 0-0-1 0 0 3.00"]
    assert "every result is in" in text(page)
    assert "unconfirmed" not in text(page)
    headings, first, _ = sheets(Client().get(url("standings-workbook", event)))["Standings"]
    assert first[headings.index("Side")] == "Attack"


def test_a_poll_is_answered_with_the_table_alone_and_only_if_it_has_changed(night):
    client = Client()
    first = client.get(url("standings", night), headers=POLL)
    assert "<html" not in first.text
    again = POLL | {"If-None-Match": first["ETag"]}
    assert client.get(url("standings", night), headers=again).status_code == 304
    claimed(night.rounds.get().pairings.get(table=3), "second", 0, 20)
    assert rows(client.get(url("standings", night), headers=again))[0] == "1 Fay 1-0-0 3 +20 0.00"


def test_a_projector_goes_through_every_player_and_table_and_starts_again(event):
    players = list(seat(event, *(f"Player {number:02}" for number in range(24))).values())
    paired(event, *zip(players[::2], players[1::2], strict=True))
    screen, seen = "1", []
    for _ in range(4):
        answer = Client().get(url("standings", event), {"screen": screen}, headers=POLL)
        seen.append((len(rows(answer)), re.findall(r"Table (\d+)", text(answer))))
        screen = re.search(r'"screen": "(\d+)"', answer.text)[1]
    low, high = [str(table) for table in range(1, 7)], [str(table) for table in range(7, 13)]
    assert seen == [(10, low), (10, high), (4, low), (10, high)]


@pytest.mark.parametrize("screen", ["", "x", "-3", "0", "9" * 4300, "9" * 5000], ids=len)
def test_any_screen_that_is_asked_for_gives_one(night, screen):
    assert len(rows(Client().get(url("standings", night), {"screen": screen}))) == 7


def test_before_the_first_round_there_is_nothing_to_show(event, ann):
    assert "Standings" not in text(Client().get(event.get_absolute_url()))
    for query in ({}, {"screen": 1}):
        assert "No round has been paired yet." in text(Client().get(url("standings", event), query))
    assert [Client().get(url("round", event, number)).status_code for number in (0, 1, 10**30)] == [404] * 3


def test_the_events_page_leads_to_the_latest_round_and_the_standings(night):
    paired(night)
    page = Client().get(night.get_absolute_url()).text
    assert url("round", night, 2) in page
    assert url("standings", night) in page


def test_a_rounds_page_has_its_note_tables_and_results_and_no_comment(night):
    page = text(Client().get(url("round", night, 1)))
    assert re.search(r"Starts at seven.*Ann v Bob Ann won.*Table 1.*Cat v Dan Disputed.*Table 3 Gus Bye", page)
    assert "Privatecomment" not in page


def test_a_rounds_page_starts_with_the_viewers_table_and_hides_sealed_lists(olga, event, ann):
    bob = Player(event, "Bob")
    anns, bobs = ann.submit(tanks(1, "Annlist")), bob.submit(tanks(2, "Boblist"))
    paired(event, tuple(seat(event, "Cat", "Dan").values()), (ann.entrant, bob.entrant))
    page = ann.client.get(url("round", event, 1))
    assert re.search(r"You Ann v Bob.*Table 2 Ann: Annlist.*Cat v Dan", text(page))
    assert "hidden until the reveal" in text(page)
    assert "Boblist" not in page.text
    assert bobs.key not in page.text
    done(world.on_board(olga, event, "reveal"))
    page = Client().get(url("round", event, 1))
    assert anns.get_absolute_url() in page.text
    assert "Bob: Boblist" in text(page)
    assert "hidden" not in text(page)


def test_the_spreadsheet_has_the_standings_as_numbers_and_every_game(night):
    (unplayed,) = paired(night, tuple(night.entrants.filter(name__in=["Cat", "Eve"]).order_by("name")))
    claimed(unplayed, "unplayed")
    book = sheets(Client().get(url("standings-workbook", night)))
    headings, ann, gus, cat, *_, bob = book["Standings"]
    assert headings[:6] == ("Place", "Shared", "Player", "Points", "Score difference", "Opponents' mean points")
    assert ann == (1, None, "Ann", 3, 9.5, 0, 1, 0, 0, 0, 12.5, 3, None)
    assert gus == (2, None, "Gus", 3, 0, 0, 1, 0, 0, 1, 0, 0, "Yes")
    assert cat[:3] == (3, "Yes", "Cat")
    assert bob == (7, None, "Bob", 0, -9.5, 3, 0, 0, 1, 0, 3, 12.5, None)
    assert book["Games"][1:] == [
        (1, 1, "Ann", "Bob", "Player 1 won", 12.5, 3, "Given by one player"),
        (1, 2, "Cat", "Dan", None, None, None, "Disputed"),
        (1, 3, "Eve", "Fay", None, None, None, "No result yet"),
        (1, None, "Gus", None, "Bye", None, None, None),
        (2, 1, "Cat", "Eve", "Not played", None, None, "Given by an organiser"),
    ]


def test_the_spreadsheet_shows_enough_decimals_to_tell_places_apart(event):
    ann, bob, cat, dan = seat(event, "Ann", "Bob", "Cat", "Dan").values()
    for pairing, score in zip(paired(event, (ann, bob), (cat, dan)), ("1/3", "33/100"), strict=True):
        claimed(pairing, "first", score, 0)
    book = openpyxl.load_workbook(io.BytesIO(Client().get(url("standings-workbook", event)).content))
    first, second = book["Standings"]["E"][1:3]
    assert (first.value, second.value) == pytest.approx((1 / 3, 0.33))
    assert first.number_format == second.number_format == "0.000"


def test_names_stay_text_in_the_spreadsheet(event):
    names = ("=1+1", "007", "<r>x</r>", "https://example.com")
    players = list(seat(event, *names).values())
    paired(event, players[:2], players[2:])
    book = openpyxl.load_workbook(io.BytesIO(Client().get(url("standings-workbook", event)).content))
    for sheet in book:
        cells = [cell for row in sheet.iter_rows() for cell in row if cell.value in names]
        assert [(cell.data_type, cell.hyperlink) for cell in cells] == [("s", None)] * len(names)


def test_the_spreadsheet_holds_no_list_and_no_comment_even_for_an_organiser(olga, night, ann):
    ann.submit(tanks(1, "Annlist"))
    done(world.on_board(olga, night, "reveal"))
    with zipfile.ZipFile(io.BytesIO(olga.get(url("standings-workbook", night)).content)) as files:
        whole = b"".join(files.read(name) for name in files.namelist())
    assert b"Ann" in whole
    assert b"Annlist" not in whole
    assert b"Privatecomment" not in whole


def test_a_league_stays_on_its_clubs_page_while_it_has_recent_rounds(olga, club, night):
    def weeks_ago(weeks):
        return timezone.now() - timedelta(weeks=weeks)

    def page():
        return text(Client().get(club.get_absolute_url()))

    for _ in range(3):
        world.announce(olga, club, name="One day")
    Event.objects.update(starts_at=weeks_ago(1), deadline=weeks_ago(1))
    Event.objects.filter(pk=night.pk).update(starts_at=weeks_ago(10))
    night.rounds.update(paired_at=weeks_ago(4))
    assert re.search(r"Recent rounds.*Spring clash.*Round 1 Past", page())
    night.rounds.update(paired_at=weeks_ago(6))
    assert "Spring clash" not in page()
    Event.objects.filter(pk=night.pk).update(deadline=weeks_ago(-1))
    assert re.search(r"Recent rounds.*Spring clash.*Taking lists Past", page())
