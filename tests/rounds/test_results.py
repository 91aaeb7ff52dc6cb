"""Giving, confirming, disputing and settling a result."""

from fractions import Fraction

import pytest
from django.test import Client

from armybuilder.clubs.models import Claim, Event
from armybuilder.clubs.rounds import claims, locking
from tests.clubs.world import Player, done, member, refused, text
from units.rules.refusal import Refusal

from .league import claimed, paired, seat
from .tables import Table, press, says

CORRECT = "Save my version"


@pytest.fixture
def table(olga, event):
    return Table(olga, event)


def settles(olga, page, first="", second="", button="Save the result", **more):
    return press(olga, page, button, first_score=first, second_score=second, **more)


@pytest.mark.parametrize(
    ("first", "second", "outcome", "words"),
    [
        ("23", "12", "", "Ann won, 23 to 12"),
        ("0", "12,5", "", "Bob won, 12.5 to 0"),
        ("0", "0", "", "A draw, 0 to 0"),
        ("23", "12", "second", "Bob won, 12 to 23"),
        ("3", "4", "draw", "A draw: Ann 3, Bob 4"),
        ("", "", "first", "Ann won"),
        ("1000000", " 12 1/3 ", "", "Ann won, 1000000 to 12 1/3"),
    ],
)
def test_the_higher_score_wins_unless_a_player_says_otherwise(table, first, second, outcome, words):
    assert done(says(table.bob, first, second, outcome=outcome)) == table.bob.url
    assert words in text(Client().get(table.url))
    cautions = {"second": " The winner has the lower score.", "draw": " It is a draw, but the scores differ."}
    words += cautions.get(outcome, "")
    assert f"Bob says: {words} It counts unless you dispute it." in text(table.ann.client.get(table.ann.url))


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("-3", "12", "Ann's score: A score cannot be negative."),
        ("3", "\N{MINUS SIGN}1.5", "Bob's score: A score cannot be negative."),
        ("3", "lots", "Bob's score: “lots” is not a number."),
        ("1,000", "2", "Ann's score: “1,000” is not a number."),
        ("1/0", "2", "Ann's score: “1/0” is not a number."),
        ("NaN", "2", "Ann's score: “NaN” is not a number."),
        ("3", "", "Bob's score: Give this score too, or leave both empty."),
        ("9" * 41, "2", "Ann's score: A score has at most 40 characters, and this has 41."),
        ("", "", "Who won: Give both scores, or choose who won."),
    ],
)
def test_an_impossible_score_is_refused_with_its_box_and_kept(table, first, second, reason):
    page = says(table.ann, first, second)
    assert reason in refused(page)
    assert [field.value() for field in page.context["form"].score_fields] == [first, second]
    assert not Claim.objects.exists()


def test_the_longest_score_is_stored_exactly(table):
    done(says(table.ann, "." + "3" * 39, "9" * 40))
    assert table.result.counted.scores == (Fraction(int("3" * 39), 10**39), 10**40 - 1)


def test_a_player_cannot_say_that_a_game_was_not_played(table):
    assert "Who won: Select a valid choice" in refused(says(table.ann, outcome="unplayed"))


def test_the_other_player_confirms_in_one_tap_and_double_taps_add_nothing(table):
    page = table.ann.client.get(table.ann.url)
    for _ in range(2):
        done(says(table.ann, "23", "12", page=page))
    page = table.bob.client.get(table.bob.url)
    for _ in range(2):
        done(press(table.bob.client, page, "Confirm this result"))
    assert (table.result.status, Claim.objects.count()) == ("agreed", 2)


def test_a_confirmation_is_only_of_what_the_page_showed(table):
    done(says(table.ann, "2", "12"))
    page = table.bob.client.get(table.bob.url)
    done(says(table.ann, "22", "12", CORRECT))
    answer = refused(press(table.bob.client, page, "Confirm this result"))
    assert "has been changed since" in answer
    assert "Ann says: Ann won, 22 to 12" in answer
    assert table.result.by_second is None


def test_two_versions_are_both_shown_until_one_player_accepts_the_others(table, olga):
    page = table.bob.client.get(table.bob.url)
    done(says(table.ann, "23", "12"))
    done(says(table.bob, "23", "25", page=page))
    assert table.result.counted is None
    assert "You say: Ann won, 23 to 12 Bob says: Bob won, 25 to 23" in text(table.ann.client.get(table.ann.url))
    assert "Ann says: Ann won, 23 to 12" in text(olga.get(table.url))
    done(press(table.ann.client, table.ann.url, "Accept their version"))
    assert (table.result.status, table.result.words) == ("agreed", "Bob won, 25 to 23")


def test_a_comment_alone_disputes_and_only_the_players_and_organisers_read_it(table, olga, event):
    done(says(table.ann, "23", "12"))
    assert "say what is wrong in a comment" in refused(says(table.bob, button=CORRECT))
    done(says(table.bob, button=CORRECT, comment="<b>Miscounted</b>"))
    assert table.result.status == "disputed"
    for reader in (table.ann.client, table.bob.client, olga):
        assert "&lt;b&gt;Miscounted" in reader.get(table.url).text
    for other in (Client(), member("pat")):
        page = other.get(f"{table.url}?as=organiser")
        assert "Disputed" in page.text
        assert "Miscounted" not in page.text


@pytest.mark.parametrize("by", ["first", "organiser", "", "nobody"])
def test_nobody_speaks_for_another(table, by):
    form = {"do": "save", "outcome": "second", "players": locking.line_up(table.pairing)}
    for client in (Client(), member("pat"), table.bob.client):
        assert client.post(f"{table.url}?as={by}", form).status_code == 403
    assert not Claim.objects.exists()


def test_an_organiser_takes_a_version_and_the_players_are_then_sent_to_them(table, olga, event):
    done(says(table.ann, "23", "12"))
    done(says(table.bob, "23", "25", CORRECT))
    stale = table.ann.client.get(table.ann.url)
    page = olga.get(table.url)
    for _ in range(2):
        assert done(press(olga, page, "Take this, Bob's version")) == f"{event.get_absolute_url()}rounds/"
    assert (table.result.status, table.result.words, Claim.objects.count()) == ("settled", "Bob won, 25 to 23", 3)
    assert "speak to the organiser" in refused(says(table.ann, "30", "0", CORRECT, page=stale))
    assert "speak to the organiser" in text(table.ann.client.get(table.ann.url))
    log = text(olga.get(table.url)).partition("What was said")[2]
    assert f"Ann won, 23 to 12 Ann, {event.when(table.result.by_first.created_at)}" in log
    assert "Bob won, 25 to 23 olga (organiser)," in log


def test_an_organiser_corrects_an_earlier_round_or_says_that_it_was_not_played(table, olga, event):
    done(settles(olga, table.url, "23", "12"))
    paired(event, (table.ann.entrant, table.bob.entrant))
    done(press(olga, table.url, "Save the result", second_score="32"))
    assert table.result.words == "Bob won, 32 to 23"
    done(press(olga, table.url, "Save the result", outcome="unplayed"))
    assert (table.result.words, table.result.counted, table.result.by_organiser.scores) == ("Not played", None, None)


def test_an_organiser_never_replaces_what_was_said_since_their_page_was_drawn(table, olga):
    page = olga.get(table.url)
    done(says(table.ann, "23", "12"))
    again = settles(olga, page, "1", "2")
    assert "Something new was said" in refused(again)
    assert "Ann won, 23 to 12" in text(again)
    assert table.result.by_organiser is None
    done(press(olga, again, "Save the result"))
    assert table.result.words == "Bob won, 2 to 1"


def test_an_organiser_is_not_stopped_by_a_player_who_has_just_said_the_same(table, olga):
    page = olga.get(table.url)
    done(says(table.ann, "23", "12"))
    done(settles(olga, page, "23", "12"))
    assert table.result.status == "settled"


def test_an_organiser_goes_on_to_the_next_table_that_has_no_result(olga, event):
    players = list(seat(event, *"ABCDEF").values())
    one, two, three = paired(event, players[:2], players[2:4], players[4:])
    claimed(two, "draw")
    assert done(settles(olga, f"/pairings/{one.key}/", "1", "0", "Save, then table 3")) == f"/pairings/{three.key}/"


def test_an_organiser_who_plays_reports_as_a_player_from_their_entry(olga, event, ann):
    own = Player(event, "Olga", client=olga)
    [pairing] = paired(event, (ann.entrant, own.entrant))
    mistyped = says(own, "x", "1")
    assert "is not a number" in refused(mistyped)
    done(press(olga, mistyped, "Save the result", first_score="0"))
    assert [(claim.by, claim.organiser) for claim in pairing.claims.all()] == [("second", None)]


def test_a_player_who_has_dropped_out_can_still_dispute(table):
    done(says(table.ann, "23", "12"))
    done(table.bob.do("withdraw"))
    assert f'href="{table.url}?as=second"' in table.bob.client.get(table.bob.url).text
    done(says(table.bob, "23", "25", CORRECT, page=table.url))
    assert table.result.status == "disputed"
    assert "Bob has dropped out." in text(table.ann.client.get(table.ann.url))


def test_a_stale_form_records_nothing_for_other_players(table, olga, event):
    pages = {client: client.get(table.url) for client in (table.ann.client, table.bob.client, olga)}
    table.pairing.second = seat(event, "Cy")["Cy"]
    table.pairing.save()
    for client, page in pages.items():
        answer = press(client, page, "Save the result", first_score="77", second_score="1")
        assert "The players at this table have changed" in refused(answer)
        assert 'value="77"' not in answer.text
    event.rounds.all().delete()
    paired(event, (table.ann.entrant, table.bob.entrant))
    onward = {table.ann.client: table.ann.url, table.bob.client: table.bob.url, olga: f"/events/{event.key}/rounds/"}
    for client, page in pages.items():
        assert done(press(client, page, "Save the result", first_score="1", second_score="2")) == onward[client]
        assert "changed the tables since you opened the page, so nothing was saved" in text(client.get(onward[client]))
    assert not Claim.objects.exists()


def test_a_swap_while_the_form_is_being_read_records_nothing(table, event):
    as_read = locking.found(table.pairing.key)
    table.pairing.second = seat(event, "Cy")["Cy"]
    table.pairing.save()
    with pytest.raises(Refusal, match="have changed"):
        claims.report(as_read, "first", claims.Version("first"))


def test_a_cancelled_event_takes_no_result(table, event):
    page = table.ann.client.get(table.ann.url)
    Event.objects.filter(pk=event.pk).update(cancelled=True)
    assert "The event is cancelled." in refused(says(table.ann, "1", "2", page=page))
    assert not Claim.objects.exists()


def test_a_player_cannot_add_claims_without_end(table):
    for score in range(claims.MOST_CLAIMS):
        claimed(table.pairing, "first", score, 0, by="first")
    assert "30 times, which is the most" in refused(says(table.ann, "99", "0", CORRECT))
    done(says(table.bob, "0", "1", CORRECT))


def test_a_result_keeps_the_lists_that_were_played(table):
    done(says(table.ann, "1", "2"))
    table.pairing.refresh_from_db()
    assert table.pairing.second_receipt == table.bob.entrant.receipt
