"""The log by turn, and Undo."""

import pytest

from armybuilder.battles import log
from tests.clubs.world import text
from tests.support import list_file, unit

from .phones import TANKS, TREADS, Table, fields
from .table import hosted, joined, mark

pytestmark = pytest.mark.django_db


@pytest.fixture
def phone():
    return Table().new_battle()[0]


def test_the_log_tells_each_change_by_turn_with_a_run_of_taps_joined(phone):
    phone.press(f"{TREADS}:12", "2:0:2:disabled:1", "0::1:turn:2")
    phone.press(f"{TREADS}:13", f"{TREADS}:14", f"{TREADS}:15", "2:0:2:disabled:0", "1::1:objectives:5")
    assert phone.log() == {
        1: ["#3 Ogre Mk III: lost 12 treads, 33 left", "#2 Heavy Tank: disabled"],
        2: [
            "#3 Ogre Mk III: lost 3 treads, 30 left",
            "#2 Heavy Tank: recovered",
            "Scored 5 points for objectives, now 5",
        ],
    }


def test_taps_that_cancel_and_a_hit_that_both_players_mark_are_left_out(phone):
    phone.press(f"{TREADS}:3", "1:0:1:destroyed:1", "1:0:1:destroyed:0", f"{TREADS}:4", f"{TREADS}:4")
    assert phone.log() == {1: ["#3 Ogre Mk III: lost 4 treads, 41 left"]}


def test_a_late_mark_takes_its_place_by_its_stamp(phone):
    phone.send(fields(f"{TREADS}:15", 30, turn=2), fields("1:0:1:destroyed:1", 20))
    phone.send(fields(f"{TREADS}:12", 10, device="b"))
    assert phone.log() == {
        1: ["#3 Ogre Mk III: lost 12 treads, 33 left", "#1 Heavy Tank: destroyed"],
        2: ["#3 Ogre Mk III: lost 3 treads, 30 left"],
    }


def test_the_end_of_the_log_can_be_read_alone(phone):
    phone.press(f"{TREADS}:12", "1:0:1:destroyed:1", f"{TREADS}:15")
    (turn,) = log.by_turn(phone.state, latest=1)
    assert [change.words for change in turn.changes] == ["#3 Ogre Mk III: lost 3 treads, 30 left"]


def undo_all(phone):
    undone = []
    while (change := log.last_change(phone.state)) and len(undone) < 20:
        undone.append(change.words)
        phone.press(change.undoing)
    return undone


def test_undo_goes_back_through_every_change_and_each_turn(phone):
    phone.press(f"{TREADS}:1", f"{TREADS}:2", "0::1:turn:2", "0::1:turn:3", f"{TREADS}:5", "2:0:1:destroyed:1")
    assert undo_all(phone) == [
        "#1 Heavy Tank: destroyed",
        "#3 Ogre Mk III: lost 3 treads, 40 left",
        "Turn 2 → 3",
        "Turn 1 → 2",
        "#3 Ogre Mk III: lost 2 treads, 43 left",
    ]
    assert (phone.state.turn, phone.levels(), phone.log()) == (1, {}, {})


def test_undo_passes_over_what_lasted_only_another_turn():
    phone, _ = Table(TANKS).new_battle()
    phone.send(fields("0::1:turn:2", 1), fields("1:0:1:tagged:1", 2, device="b"))
    assert undo_all(phone) == ["Turn 1 → 2"]


def test_undo_takes_back_a_mark_from_a_phone_that_had_not_seen_the_turn_change(phone):
    phone.send(fields("0::1:turn:2", 1), fields(f"{TREADS}:3", 2, device="b"))
    assert undo_all(phone) == ["#3 Ogre Mk III: lost 3 treads, 42 left", "Turn 1 → 2"]
    assert phone.levels() == {}


def test_a_casualty_is_named_with_its_squad_and_base():
    squads = unit("squad", 2, unit("base", 2, unit("gauss-rifle", 3)))
    phone, _ = Table(list_file("stargrunt", unit("platoon", 1, squads))).new_battle()
    phone.press("1:0.0.0.0:7:destroyed:1")
    assert phone.log() == {1: ["Gauss Rifle (A2 Squad 1, #3 Base 1): a casualty"]}


def test_the_log_names_the_side_that_was_hit_whoever_reads_it():
    host, battle = hosted()
    guest = joined(battle, name="Sam")
    mark(host, battle, "2:0:1:destroyed:1")
    for player in (host, guest):
        assert "Sam #1 Heavy Tank: destroyed" in text(player.get(battle.get_absolute_url(), {"only": "log"}))
