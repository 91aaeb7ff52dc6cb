"""Marks as the server receives them."""

import html
import random
import time

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from armybuilder.accounts.models import Allowance
from armybuilder.battles import blanks, marking
from armybuilder.battles.models import Battle
from armybuilder.battles.state import TURN
from armybuilder.web.outbox import HANDLED_HEADER
from tests.player import Player
from units import catalogues
from units.models import UnitType
from units.rules import registry
from units.rules.play.marks import Spot

from .phones import TANKS, TREADS, Phone, Table, fields

pytestmark = pytest.mark.django_db
YEAR_MS = 365 * 24 * 3600 * 1000


@pytest.fixture
def phones():
    return Table().new_battle()


@pytest.fixture
def phone(phones):
    return phones[0]


def test_either_player_marks_either_side(phones):
    first, second = phones
    assert first.send(fields("2:0:2:destroyed:1", 1)).headers[HANDLED_HEADER]
    second.send(fields(f"{TREADS}:15", 1, device="b"), fields("1::1:objectives:7", 2, device="b"))
    assert first.levels() == {"2:0:2:destroyed": 1, TREADS: 15}
    assert [side.objectives for side in first.state.sides] == [7, 0]


def test_no_one_else_can_mark(phone):
    stranger = Player().start()
    for client in (Client(), stranger.client):
        response = Phone(client, phone.battle).send(fields(f"{TREADS}:15", 1))
        assert response.status_code == 404
        assert HANDLED_HEADER not in response.headers
        assert Phone(client, phone.battle).press(f"{TREADS}:15").status_code == 404
        for key in (phone.battle.watch_key, phone.battle.join_key):
            assert client.post(reverse("battles:marks", args=[key]), {"mark": f"{TREADS}:15"}).status_code == 404
    assert phone.levels() == {}


def test_a_mark_sent_again_changes_nothing(phone):
    marks = fields(f"{TREADS}:3", 1), fields(f"{TREADS}:6", 2)
    phone.send(*marks)
    version = phone.battle.version
    assert phone.send(*marks, *marks).headers[HANDLED_HEADER]
    assert (phone.battle.version, phone.battle.marks.count()) == (version, 2)


@pytest.mark.parametrize(
    "older",
    [
        fields(f"{TREADS}:3", 49, turn=2, device="z"),
        fields(f"{TREADS}:3", 50, turn=2, device="a"),
        fields(f"{TREADS}:3", 9_000, turn=1, device="z"),
    ],
    ids=["by counter", "by device", "by turn, with a fast clock"],
)
def test_an_old_mark_that_arrives_late_does_not_overwrite_a_newer_one(phone, older):
    phone.send(fields(f"{TREADS}:9", 50, turn=2, device="b"))
    version = phone.battle.version
    phone.send(older)
    assert phone.levels() == {TREADS: 9}
    # The phone that sent it has to be put right.
    assert phone.state.changed_since(version) == {(1, Spot((1,), 1, "treads"))}


def test_two_tabs_that_make_the_same_stamp_lose_neither_mark(phone):
    phone.send(fields(f"{TREADS}:3", 5))
    phone.send(fields("1:0:1:destroyed:1", 5))
    assert phone.levels() == {TREADS: 3, "1:0:1:destroyed": 1}


def test_a_mark_after_the_end_is_kept(phone):
    Battle.objects.update(ended_at=timezone.now())
    phone.send(fields(f"{TREADS}:3", 1))
    assert phone.levels() == {TREADS: 3}
    assert phone.battle.ended_at


def random_marks(chance):
    """Few spots and few stamps, so that most marks meet another."""
    spots = {"0::1:turn": (1, 3), "1::1:objectives": (0, 2), "1:0:1:hits": (0, 4), "2:0:2:tagged": (0, 1)}
    marks = []
    for spot in chance.choices(list(spots), k=24):
        turn = chance.randint(1, 3)
        stamp = {"furthest_turn": chance.randint(turn, 3), "device": chance.choice("aB")}
        marks.append(fields(f"{spot}:{chance.randint(*spots[spot])}", chance.randint(1, 8), turn=turn, **stamp))
    return marks


def in_stamp_order(mark):
    tie = (mark["side"], mark["path"], mark["copy"], mark["track"], mark["turn"], int(mark["marked"]))
    return mark["furthest_turn"], mark["counter"], mark["device"], *tie


def levels_by_the_rules(marks):
    marks = sorted(marks, key=in_stamp_order)
    turn = [1, *(int(mark["marked"]) for mark in marks if mark["track"] == "turn")][-1]
    levels = {}
    for mark in marks:
        if mark["track"] == "hits" or (mark["track"] == "tagged" and mark["turn"] == turn):
            levels["{side}:{path}:{copy}:{track}".format(**mark)] = int(mark["marked"])
    return turn, {spot: level for spot, level in levels.items() if level}


@pytest.mark.parametrize("seed", range(12))
def test_marks_that_arrive_twice_in_any_batches_and_out_of_order_give_the_same_sheet_and_log(seed):
    chance = random.Random(seed)
    marks = random_marks(chance)
    table = Table(TANKS)
    orderly, _ = table.new_battle()
    orderly.send(*sorted(marks, key=in_stamp_order))
    phones = table.new_battle()
    arriving = marks + chance.choices(marks, k=12)
    chance.shuffle(arriving)
    while arriving:
        size = chance.randint(1, 6)
        assert chance.choice(phones).send(*arriving[:size]).status_code == 200
        del arriving[:size]

    muddled = phones[0]
    assert (muddled.state.turn, muddled.levels()) == levels_by_the_rules(marks)
    assert [side.standing for side in muddled.state.sides] == [side.standing for side in orderly.state.sides]
    assert muddled.log() == orderly.log() != {}


def test_what_lasts_a_turn_clears_with_it_and_returns_when_the_turn_goes_back():
    phone, _ = Table(TANKS).new_battle()
    phone.press("1:0:1:tagged:1", "1:0:1:hits:2", "0::1:turn:2")
    assert phone.levels() == {"1:0:1:hits": 2}
    phone.press("1:0:1:tagged:1", "1:0:1:tagged:0", "1:0:2:tagged:1", "0::1:turn:1")
    assert phone.levels() == {"1:0:1:hits": 2, "1:0:1:tagged": 1}
    phone.press("1:0:1:hits:3", "0::1:turn:2")
    assert phone.levels() == {"1:0:1:hits": 3, "1:0:2:tagged": 1}


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"side": 3}, "Mark 3:1:1:treads:5: This battle has no side 3."),
        ({"side": 0}, "Side 0 has only the turn."),
        ({"side": ""}, "Its side must be a whole number of up to 18 digits, not blank."),
        ({"path": "7"}, "Mark 1:7:1:treads:5: There is no entry at path [7]."),
        ({"path": "1..0"}, "Its path must be indexes joined by dots."),
        ({"path": "-1"}, "Its path must be indexes joined by dots."),
        ({"path": ""}, "The path is empty."),
        ({"copy": 0}, "Ogre Mk III has no copy 0."),
        ({"copy": 2}, "Ogre Mk III has no copy 2."),
        ({"track": "wings"}, "Mark 1:1:1:wings:5: Ogre Mk III"),
        ({"track": "\0" * 5_000}, "Ogre Mk III"),
        ({"marked": 46}, "from 0 to 45, not 46."),
        ({"marked": -1}, 'Its level must be a whole number of up to 18 digits, not "-1".'),
        ({"marked": "٣"}, "Its level must be a whole number"),
        ({"marked": "9" * 5_000}, "Its level must be a whole number"),
        ({"side": 0, "path": "", "track": "turn", "marked": 0}, "Its new turn must be from 1 to 999, not 0."),
        ({"side": 0, "path": "", "track": "turn", "marked": 1000}, "Its new turn must be from 1 to 999, not 1,000."),
        ({"path": "", "track": "objectives", "marked": 10_000}, "objectives must be from 0 to 9,999, not 10,000."),
        ({"turn": 0}, "Its turn must be from 1 to 999, not 0."),
        ({"turn": 3, "furthest_turn": 2}, "Its furthest turn must be from 3 to 999, not 2."),
        ({"furthest_turn": 1000}, "Its furthest turn must be from 1 to 999, not 1,000."),
        ({"counter": "NaN"}, 'Its counter must be a whole number of up to 18 digits, not "NaN".'),
        ({"counter": 2**53}, "Its counter is over 100 years ahead."),
        ({"device": ""}, "Its device must be"),
        ({"device": "a" * 33}, "Its device must be"),
        ({"device": "a\0"}, "Its device must be"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_mark_is_refused_by_name_and_the_rest_of_its_batch_is_kept(phone, wrong, said):
    bad = fields(f"{TREADS}:5", 2) | wrong
    response = phone.send(fields("1:0:1:destroyed:1", 1), bad, fields("1:0:2:disabled:1", 3))
    assert (response.status_code, response.headers[HANDLED_HEADER]) == (200, "true")
    assert said in html.unescape(response.text)
    assert phone.levels() == {"1:0:1:destroyed": 1, "1:0:2:disabled": 1}
    assert phone.battle.marks.count() == 2


def test_a_refused_mark_is_quoted_as_text_and_is_no_news(phone):
    version = phone.battle.version
    response = phone.send(fields("1:1:1:<img src=x>:5", 1))
    assert "&lt;img src=x&gt;" in response.text
    assert "<img src=x>" not in response.text
    assert phone.battle.version == version


def test_with_javascript_off_a_button_beats_a_phone_whose_clock_is_years_ahead(phone):
    phone.send(fields(f"{TREADS}:9", int(time.time() * 1000) + 99 * YEAR_MS, furthest_turn=4))
    assert phone.levels() == {TREADS: 9}
    response = phone.press(f"{TREADS}:3 1:0:1:destroyed:1")
    assert (response.status_code, response.url.partition("#")[0]) == (302, phone.url("battle"))
    assert phone.levels() == {TREADS: 3, "1:0:1:destroyed": 1}


def test_with_javascript_off_the_sheet_says_what_was_refused(phone):
    page = phone.client.get(phone.press(f"{TREADS}:46 nonsense 1:0:1:destroyed:1").url).text
    assert "from 0 to 45, not 46." in page
    assert "Mark nonsense" in page
    assert phone.levels() == {"1:0:1:destroyed": 1}


def test_too_many_marks_at_once_are_refused_whole(phone):
    response = phone.press(" ".join([f"{TREADS}:1"] * 1_001))
    assert response.status_code == 400
    assert "At most 1,000 marks can be sent at once" in response.text
    assert phone.levels() == {}


def test_marks_do_not_count_toward_the_limit_on_guests_writes_nor_stop_at_it(phone, settings):
    spent = Allowance.objects.get().spent
    settings.WRITE_LIMIT = spent
    assert phone.client.post("/lists/new/", {"ruleset": "gev"}).status_code == 429
    assert phone.send(fields(f"{TREADS}:1", 1)).status_code == 200
    assert phone.press(f"{TREADS}:2").status_code == 302
    assert (phone.levels(), Allowance.objects.get().spent) == ({TREADS: 2}, spent)


def test_a_long_log_loses_its_oldest_marks_but_none_that_stands(monkeypatch):
    monkeypatch.setattr(marking, "LOG_LENGTH", 10)
    phone, _ = Table(TANKS).new_battle()
    phone.press("1:0:2:tagged:1", "0::1:turn:2", "1:0:1:tagged:1", "2:0:1:hits:3", "2::1:objectives:5")
    phone.press(*(f"1::1:objectives:{points}" for points in range(1, 31)))
    assert phone.battle.marks.count() == 10 + 4
    assert (phone.state.turn, phone.levels()) == (2, {"1:0:1:tagged": 1, "2:0:1:hits": 3})
    assert [side.objectives for side in phone.state.sides] == [30, 5]
    assert phone.log()[2][-1] == "Scored 10 points for objectives, now 30"


def queries_of(request):
    with CaptureQueriesContext(connection) as queries:
        request()
    return [query["sql"] for query in queries]


def test_the_number_of_queries_grows_with_neither_the_batch_nor_the_log(phone):
    def send(*marks):
        since = phone.battle.version
        return len(queries_of(lambda: phone.send(*marks, since=since)))

    def treads(counters):
        return [fields(f"{TREADS}:{counter % 45}", counter) for counter in counters]

    send(*treads([10]))
    one = send(*treads([20]))
    assert send(*treads(range(100, 200, 2))) == one
    assert send(*treads([300])) == one
    assert send(*treads(range(101, 200, 2))) == send(*treads([15])) == one + 1


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's steps")
def test_the_database_does_no_more_for_a_mark_when_the_log_is_long(phone):
    def steps_for_a_mark_after(counters):
        marking.mark(phone.battle, [fields(f"{TREADS}:{counter % 45}", counter) for counter in counters])
        since, steps = phone.battle.version, []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        phone.send(fields(f"{TREADS}:45", counters.stop), since=since)
        connection.connection.set_progress_handler(None, 1)
        return len(steps)

    steps_for_a_mark_after(range(1, 10))
    early = steps_for_a_mark_after(range(11, 300))
    assert steps_for_a_mark_after(range(301, 1_300)) <= early * 1.05


def test_with_no_news_a_poll_is_one_query_that_nothing_may_cache(phone, django_assert_num_queries):
    phone.press(f"{TREADS}:1")
    battle = phone.battle
    for url in (phone.url("news"), reverse("battles:watch-news", args=[battle.watch_key])):
        with django_assert_num_queries(1):
            response = phone.client.get(url, {"since": battle.version})
        assert (response.status_code, response.content) == (204, b"")
        assert {"no-store", "private"} <= set(response.headers["Cache-Control"].split(", "))
        assert not response.cookies


@pytest.mark.parametrize("since", [None, "", "soon", -1, 0, 1_000, "9" * 5_000], ids=lambda since: str(since)[:9])
def test_news_goes_to_players_and_spectators_alone(phones, since):
    first, second = phones
    first.press("1:0:1:destroyed:1", "0::1:turn:2")
    query = {} if since is None else {"since": since}
    watching = reverse("battles:watch-news", args=[first.battle.watch_key])
    for response in (second.client.get(second.url("news"), query), Client().get(watching, query)):
        assert response.status_code == 200
        assert "Heavy Tank" in response.text
        assert "no-store" in response.headers["Cache-Control"]
    assert Client().get(first.url("news"), query).status_code == 404
    assert Client().get(reverse("battles:watch-news", args=[first.key]), query).status_code == 404


def test_the_state_gives_a_page_what_it_needs_to_stamp_a_winning_mark(phone):
    assert (phone.state.furthest_turn, phone.state.highest_counter) == (1, 0)
    phone.send(fields("0::1:turn:3", 7))
    assert (phone.state.furthest_turn, phone.state.highest_counter) == (3, 7)
    version = phone.battle.version
    phone.send(fields("0::1:turn:2", 8, turn=3))
    state = phone.state
    assert (state.turn, state.furthest_turn, state.highest_counter) == (2, 3, 8)
    assert (state.changed_since(version), state.changed_since(version + 1)) == ({(0, TURN)}, set())


def test_a_frozen_list_stays_as_it_was_when_the_list_and_the_catalogue_change():
    table = Table()
    phone, _ = table.new_battle()
    table.players[0].do(f"more:{table.players[0].id()}")
    tank = UnitType.objects.get(ruleset="gev", key="heavy-tank")
    tank.name = "Heavier Tank"
    tank.stats["armour_units"] = 5
    tank.save()
    catalogues.freeze_built_in(registry.game("gev"))
    blanks.blank_sheet_of.cache_clear()
    phone.press("1:0:1:destroyed:1", "1:0:3:destroyed:1")
    assert phone.log() == {1: ["#1 Heavy Tank: destroyed"]}
    # An armour unit is 6 victory points.
    assert phone.state.sides[0].sheet.conceded == 6


def test_a_side_that_joins_while_a_mark_waits_for_the_lock_is_in_its_answer(phone):
    battle = phone.battle
    before_the_join = list(battle.sides.filter(number=1))
    Battle.objects.update(version=battle.version + 1)
    state = marking.mark(battle, [fields(f"{TREADS}:1", 1)], before_the_join).state
    assert (len(state.sides), state.battle.version) == (2, phone.battle.version)
