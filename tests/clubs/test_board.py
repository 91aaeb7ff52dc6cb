import io
import json
import zipfile
from datetime import timedelta

import openpyxl
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from armybuilder.clubs.events import entries, rulings
from tests.trust.steps import OpenForm
from units.rules.tree import ArmyList, Entry

from . import world
from .world import NEXT_WEEK, Player, as_upload, clock, done, on_board, refused, tanks, text


def test_the_board_counts_who_is_missing_submitted_returned_and_approved(olga, club):
    event = world.announce(olga, club, invitees="ann\r\nZoë\r\n\r\nEd\r\nzoe")
    ann, bob, cy, _, ed = (Player(event, name) for name in ("Ann", "Bob", "Cy", "Di", "Ed"))
    for player in (ann, bob, cy):
        player.submit(tanks(1))
    done(on_board(olga, event, f"approve:{ann.entrant.key}:1"))
    done(bob.ruled(olga, "return", comment="Name your tanks."))
    done(ed.do("withdraw"))
    url = f"{event.get_absolute_url()}board/"
    assert "Missing 2 Submitted 1 Returned 1 Approved 1" in text(olga.get(url))
    missing = text(olga.get(f"{url}?show=missing"))
    assert ("Di Missing" in missing, "zoe Invited" in missing, "Cy" in missing) == (True, True, False)
    assert "Your list was returned. Name your tanks." in text(bob.client.get(bob.url))
    assert "zoe" not in text(Client().get(event.get_absolute_url())).lower()


@pytest.mark.parametrize("page", ["board/", "", "lists.zip", "lists.xlsx"])
def test_5_players_and_200_take_the_same_queries(olga, event, page):
    def queries_with(players):
        for number in range(event.entrants.count(), players):
            entrant = rulings.walk_in(event, f"Player {number}", None)
            entries.submit(entrant, ArmyList("gev", (Entry("heavy-tank"),)))
        olga.get(f"{event.get_absolute_url()}{page}")
        with CaptureQueriesContext(connection) as found:
            assert olga.get(f"{event.get_absolute_url()}{page}").status_code == 200
        return len(found)

    assert queries_with(5) == queries_with(200 if page == "board/" else 15)


def test_a_ruling_is_never_made_on_a_list_that_the_organiser_has_not_seen(olga, event, ann):
    assert "has submitted no list" in refused(ann.ruled(olga, "approve"))
    ann.submit(tanks(1))
    ann.submit(tanks(2))
    assert "newer receipt" in refused(on_board(olga, event, f"approve:{ann.entrant.key}:1"))
    assert "Comment: This field is required" in refused(ann.ruled(olga, "return"))
    assert ann.entrant.state == "submitted"


def test_an_organiser_cannot_rule_on_another_events_entry_through_their_own_board(ann):
    pat = world.member("pat")
    ann.submit(tanks(1))
    theirs = world.announce(pat, world.start_club(pat, "York"))
    assert on_board(pat, theirs, f"approve:{ann.entrant.key}:1").status_code == 404


@pytest.mark.parametrize("action", ["approve", "waive", "extend", "reissue"])
def test_a_players_page_takes_no_organisers_action(ann, action):
    ann.submit(tanks(1))
    before = vars(ann.entrant)
    refused(ann.do(action, receipt=1, reason="Mine", until=clock(NEXT_WEEK + timedelta(days=1))))
    assert {**vars(ann.entrant), "_state": None} == {**before, "_state": None}


def test_a_waiver_lets_one_player_submit_an_illegal_list_and_shows(olga, event, ann):
    done(ann.ruled(olga, "waive", reason="First game"))
    url = ann.submit(tanks(7)).get_absolute_url()
    refused(Player(event, "Bob").sending(tanks(7)))
    assert "an organiser has allowed it. First game" in text(ann.client.get(url))
    assert "Not legal, waived" in text(olga.get(f"{event.get_absolute_url()}board/"))
    done(ann.ruled(olga, "unwaive"))
    assert (ann.entrant.state, ann.entrant.receipt.waiver) == ("returned", "")


def test_an_extension_is_for_one_player_in_the_events_time_zone(olga, club, set_clock):
    event = world.announce(olga, club, time_zone="Asia/Tokyo")
    ann, bob = Player(event, "Ann"), Player(event, "Bob")
    assert "after the event's own deadline" in refused(ann.ruled(olga, "extend", until=clock(NEXT_WEEK)))
    done(ann.ruled(olga, "extend", until=clock(NEXT_WEEK + timedelta(hours=2))))
    # Tokyo is 9 hours ahead of UTC.
    set_clock(NEXT_WEEK - timedelta(hours=8))
    ann.submit(tanks(1))
    assert "deadline passed" in refused(bob.sending(tanks(1)))
    set_clock(NEXT_WEEK - timedelta(hours=6))
    assert "deadline passed" in refused(ann.sending(tanks(2)))


def test_a_walk_in_is_taken_after_the_deadline_but_by_the_same_limits_and_places(olga, club, set_clock):
    event = world.announce(olga, club, places=1)
    set_clock(NEXT_WEEK + timedelta(days=1))
    url = done(on_board(olga, event, "walk-in", name="Walt"))
    link = event.entrants.get().private_url.encode()
    assert (link in olga.get(url).content, link in olga.get(url).content) == (True, False)
    assert "7 of 6" in refused(olga.post(url, {"do": "upload", "file": as_upload(tanks(7))}))
    done(olga.post(url, {"do": "submit", "list": world.save_list(olga, tanks(6)).key}))
    assert event.entrants.get().receipt.cause == "Submitted by an organiser"
    assert "The event is full" in refused(on_board(olga, event, "walk-in", name="Wes"))


def test_a_removed_entry_comes_back_only_by_an_organiser(olga, event, ann):
    first = ann.submit(tanks(1))
    done(ann.ruled(olga, "remove"))
    done(ann.do("withdraw"))
    assert "only an organiser can bring it back" in refused(ann.do("return"))
    assert Player(event, "Ann again", client=ann.client).entrant.left == "removed"
    done(ann.ruled(olga, "restore"))
    assert (ann.entrant.left, ann.entrant.receipt) == ("", first)


def test_reissuing_a_link_shuts_out_the_old_link_and_whoever_followed_it(olga, ann):
    receipt, old, phone = ann.submit(tanks(1)).get_absolute_url(), ann.entrant.private_url, Client()
    page = olga.get(done(ann.ruled(olga, "reissue")))
    assert [ann.client.get(url).status_code for url in (old, ann.url, receipt)] == [404, 404, 404]
    assert ann.entrant.private_url in page.content.decode()
    done(phone.post(ann.entrant.private_url))
    assert phone.get(receipt).status_code == 200


def test_the_workbook_the_zip_and_the_pack_hold_each_players_last_list(olga, event, ann):
    ann.submit(tanks(1))
    ann.submit(tanks(2))
    formula, gone = Player(event, "=1+1/../x"), Player(event, "Gone")
    formula.submit(tanks(3, "Three"))
    gone.submit(tanks(4, "Four"))
    done(gone.do("withdraw"))
    done(formula.ruled(olga, "return", comment="Too few"))
    url = event.get_absolute_url()

    summary = openpyxl.load_workbook(io.BytesIO(olga.get(f"{url}lists.xlsx").content))["Summary"]
    assert [(row[0].value, row[0].data_type, row[4].value) for row in summary.iter_rows(min_row=2)] == [
        ("=1+1/../x (Players, returned)", "s", 3),
        ("Ann (Players)", "s", 2),
    ]
    assert ("State", "Returned", "Submitted") in summary.iter_cols(values_only=True)
    with zipfile.ZipFile(io.BytesIO(olga.get(f"{url}lists.zip").content)) as files:
        counts = {name: json.loads(files.read(name))["units"][0]["count"] for name in files.namelist()}
    assert counts == {"001-11x-players-returned.json": 3, "002-ann-players.json": 2}
    pack = text(olga.get(f"{url}pack/"))
    assert ("check-in" in pack, "This list was returned" in pack, "Four" in pack) == (True, True, False)
    assert "Too few" not in pack
    alone = text(olga.get(f"{url}pack/?player={ann.entrant.key}"))
    assert ("Iron fist" in alone, "Three" in alone, "check-in" in alone) == (True, False, False)


def test_renaming_a_player_to_an_invitee_stops_that_invitee_being_missing(olga, club):
    event = world.announce(olga, club, invitees="Bob Jones")
    bob = Player(event, "Bob")
    Player(event, "Ann")
    assert "Ann has signed up already" in refused(bob.ruled(olga, "amend", name="Ann"))
    done(bob.ruled(olga, "amend", name="Bob Jones"))
    assert "has not signed up" not in text(olga.get(f"{event.get_absolute_url()}board/"))


def test_a_player_moved_to_another_side_needs_a_place_there_and_is_checked_by_its_limits(olga, club):
    sides = [{"name": "Many", "s-armour_units": 6}, {"name": "Few", "s-armour_units": 2, "places": 1}]
    event = world.announce(olga, club, *sides, places=2)
    many, few = event.sides.all()
    ann, bob = Player(event, "Ann", many), Player(event, "Bob", many)
    ann.submit(tanks(3))
    done(ann.ruled(olga, "amend", name="Ann", side=few.pk))
    assert (ann.entrant.side, ann.entrant.state) == (few, "returned")
    assert "1 armour unit over" in ann.entrant.comment
    assert OpenForm(olga, f"{ann.url}rulings/?open=amend", "Save")["side"] == str(few.pk)
    assert "Few is full" in refused(bob.ruled(olga, "amend", name="Bob", side=few.pk))


def test_a_player_who_is_sent_the_boards_address_is_shown_the_way_to_the_event(client, event):
    page = client.get(f"{event.get_absolute_url()}board/", follow=True)
    assert f'<a href="{event.get_absolute_url()}">Go to the event</a>' in page.text
