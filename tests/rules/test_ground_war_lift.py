"""Infantry carried by VTOL, aircraft and Vehicles."""

from dataclasses import replace

import pytest

from tests.solver.asking import best, counts, finish
from tests.support import check, problems, shipped, unit
from units.rules import edits
from units.rules.evaluation import evaluate
from units.rules.ground_war import GAME
from units.rules.refusal import Refusal

CATALOGUE = shipped("ground-war")
LIFTERS = {"vtol", "aerofighter", "aerobomber", "vehicles"}
INFANTRY = {"infantry-squad", "heavy-infantry", "jump-troops"}
SQUAD = unit("infantry-squad")


def force(tested, **settings):
    """The unit under test, and then a legal line of infantry for 80 creds."""
    return check("ground-war", tested, unit("infantry-squad", 20), **{"side": "attacker", **settings})


def codes(report):
    return [problem.code for problem in report.problems]


def trait(key, name, **settings):
    card = force(unit(key), **settings).lines[0].card
    return next((each.text for each in card.traits if each.name == name), None)


def test_four_units_carry_infantry_and_so_does_a_lander():
    carrying = {key for key in CATALOGUE.units if force(unit(key, 1, SQUAD)).legal}
    assert carrying == {*LIFTERS, "orbital-lander"}


@pytest.mark.parametrize("lifter", sorted(LIFTERS))
def test_only_infantry_ride_and_the_builder_offers_only_them(lifter):
    assert {key for key in CATALOGUE.units if force(unit(lifter, 1, unit(key))).legal} == INFANTRY
    holder = force(unit(lifter)).lines[0].piece
    assert {key for key, item in CATALOGUE.units.items() if GAME.room_for(holder, item, CATALOGUE)} == INFANTRY


@pytest.mark.parametrize(
    ("settings", "legal", "room"),
    [
        ({}, False, "2 of 1 infantry unit"),
        ({"lift": 2}, True, "2 of 2 infantry units"),
        ({"lift": None}, True, "2 infantry units"),
    ],
)
def test_the_lift_is_the_room_in_each_copy(settings, legal, room):
    report = force(unit("vtol", 3, SQUAD, unit("jump-troops")), **settings)
    assert (report.legal, report.lines[0].hold.text) == (legal, room)


def test_a_lift_of_0_leaves_only_carriers_and_landers():
    report = force(unit("vtol", 1, SQUAD), lift=0)
    assert problems(report)["overloaded"].message == "VTOL carries nothing in this scenario. Unload 1."
    assert report.lines[0].hold is None
    assert force(unit("carrier", 1, unit("vtol", 6)), lift=0).legal


@pytest.mark.parametrize("lift", [-1, 1.5, "2", True])
def test_the_lift_is_a_whole_number(lift):
    with pytest.raises(Refusal, match="lift"):
        force(unit("vtol"), lift=lift)


def test_the_basic_scenario_puts_the_lift_back_to_1():
    army = edits.configure(force(unit("vtol"), lift=3).army, GAME.presets[0].settings)
    assert army.settings["lift"] == 1


@pytest.mark.parametrize(
    ("tested", "code"),
    [
        (unit("vtol", 2, unit("infantry-squad", 3)), "overloaded"),
        (unit("vehicles", 1, SQUAD, unit("tanks", 2)), "passenger"),
        (unit("vtol", 2, SQUAD, starts_in_orbit=True), "loaded-in-orbit"),
        (unit("vehicles", 1, SQUAD, starts_in_orbit=True), "loaded-in-orbit"),
        (unit("aerobomber", 1, SQUAD, starts_in_orbit=True, orbital_capability=True), "loaded-in-orbit"),
        (unit("orbital-lander", 1, unit("vtol", 2, SQUAD)), "nested-passengers"),
        (unit("orbital-lander", 1, unit("vehicles", 1, SQUAD), starts_in_orbit=True), "nested-passengers"),
        (unit("carrier", 2, unit("vtol", 2, unit("jump-troops", 2))), "overloaded"),
    ],
)
def test_each_fault_is_told_once_and_mended_with_no_unit_lost(tested, code):
    report = force(tested)
    assert codes(report) == [code]
    remedied = evaluate(report.problems[0].remedy.edit(report.army), CATALOGUE)
    assert remedied.legal
    assert counts(remedied) == counts(report)
    solved = best(finish(report))
    assert solved.legal
    assert counts(solved) >= counts(report)


def test_a_player_at_an_event_is_not_told_to_change_the_lift():
    report = force(unit("vtol", 1, unit("infantry-squad", 2)))
    assert "settings" in report.problems[0].message
    fixed = report.with_settings_fixed().problems[0]
    assert (fixed.message, fixed.remedy.label) == (
        "VTOL has room for 1 infantry unit, but has 2. Unload 1.",
        "Unload 1",
    )


def test_the_passengers_of_aircraft_take_no_room_on_a_carrier():
    report = force(unit("carrier", 1, unit("vtol", 6, SQUAD)))
    assert (report.problems, report.lines[0].hold.text) == ((), "6 of 6 aircraft")


def test_the_builder_offers_neither_a_load_in_orbit_nor_orbit_with_a_load():
    assert force(unit("vtol", starts_in_orbit=True)).lines[0].hold is None
    assert force(unit("orbital-lander", 1, unit("vtol"))).lines[0].children[0].hold is None
    loaded = force(unit("vtol", 1, SQUAD))
    assert "infantry aboard" in GAME.option_barred("starts_in_orbit", loaded.lines[0].piece, loaded.force)


def test_a_passenger_that_starts_in_orbit_is_warned_of():
    assert codes(force(unit("vtol", 1, unit("infantry-squad", starts_in_orbit=True)))) == ["orbit-aboard"]


def test_the_solver_keeps_the_passengers_of_a_transport_that_it_removes():
    # 80 + 2 × (13 + 6) is 118. At 105, with 23 units at least, only losing one VTOL will do.
    report = force(unit("vtol", 2, unit("heavy-infantry")), creds=105, min_units=23)
    assert counts(best(finish(report))) == {"vtol": 1, "heavy-infantry": 2, "infantry-squad": 20}


@pytest.mark.parametrize(
    ("like", "key", "stats", "held"),
    [
        ("vehicles", "lorries", {}, 1),
        ("vehicles", "vehicles", {"attack": 1}, 1),
        ("vehicles", "technicals", {"attack": 1}, 0),
        ("vtol", "gunship", {}, 1),
        ("vtol", "skycrane", {"carries": 3}, 3),
    ],
)
def test_a_clubs_own_units_carry_as_those_like_them_do(like, key, stats, held):
    original = CATALOGUE.items[like]
    catalogue = CATALOGUE.overlaid([replace(original, key=key, stats={**original.stats, **stats})], "Club", "1")
    hold = evaluate(force(unit(key)).army, catalogue).lines[0].hold
    assert (hold.capacity if hold else 0) == held


def test_cards_say_how_many_ride_and_where_they_get_on_and_off():
    assert "Carries 2 infantry units. Loads and unloads in any hex" in trait("vtol", "Transport", lift=2)
    assert "in any hex" in trait("vehicles", "Transport")
    for aircraft in ("aerofighter", "aerobomber"):
        assert "only at an airfield" in trait(aircraft, "Transport")
        assert "Jump Troops may jump out in any hex" in trait(aircraft, "Transport")
    assert "only at an airfield" in trait("heavy-infantry", "Passenger")
    assert "jumps out in any hex" in trait("jump-troops", "Passenger")
    assert trait("vtol", "Transport", lift=0) is None
