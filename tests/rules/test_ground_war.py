from dataclasses import replace
from fractions import Fraction

import pytest

from tests.support import check, problems, shipped, unit
from units.rules import edits
from units.rules.evaluation import evaluate
from units.rules.ground_war import GAME

LINE = unit("infantry-squad", 20)
CATALOGUE = shipped("ground-war")


def force(*units, **settings):
    """A legal line of infantry for 80 creds, and the units under test."""
    return check("ground-war", LINE, *units, **settings)


def extra_cost(*units, **settings):
    return force(*units, **settings).totals["creds"] - 80


def test_the_starter_list_is_legal_with_no_warning():
    assert evaluate(GAME.starter, CATALOGUE).problems == ()


def test_the_catalogue_has_the_32_units_of_the_table_and_the_missile():
    report = check("ground-war", *(unit(key) for key in CATALOGUE.units))
    # The cost column adds up to 368, and 24 rows have Ground in their medium.
    assert report.totals == {"creds": 368 + 20, "units": 32, "ground_units": 24}
    assert all(line.card.summary for line in report.lines)


@pytest.mark.parametrize(("settings", "budget"), [({}, 200), ({"side": "attacker"}, 250), ({"creds": 0}, 0)])
def test_the_budget_follows_the_side_unless_it_is_given(settings, budget):
    assert force(**settings).meters[0].limit == budget


def test_going_over_budget_by_a_fraction_is_shown_exactly():
    report = force(unit("tanks", starts_in_orbit=True), side="attacker", creds=94)
    assert problems(report)["creds"].message.startswith("0.4 cred over: 94.4 of 94.")


def test_a_short_list_is_told_what_to_keep_and_what_to_free():
    assert "Add 5, and keep 20 creds for them (4 each)." in check("ground-war", unit("tanks", 15)).problems[0].message
    assert "freeing" not in check("ground-war", unit("tanks", 15)).problems[0].message
    assert check("ground-war", unit("tanks", 16)).problems[0].message.endswith("That means freeing 8 creds.")
    assert check("ground-war", unit("tanks"), min_units=None).legal


def test_21_units_need_11_on_the_ground():
    report = check("ground-war", unit("infantry-squad", 10), unit("boat", 11))
    assert "it has 10 of 21, and needs 11. Add 1 ground unit" in problems(report)["ground-share"].message
    assert [meter.broken for meter in report.meters] == [False, False, True, False]
    assert check("ground-war", unit("infantry-squad", 11), unit("boat", 10)).legal


def test_the_defender_has_ten_forts_unless_the_limit_is_lifted():
    assert force(unit("fortifications", 10)).legal
    assert "12 of 10. Remove 2." in problems(force(unit("fortifications", 12)))["fortifications"].message
    assert force(unit("fortifications", 12), max_fortifications=None).legal


def test_changing_side_keeps_the_list_and_reports_what_is_now_wrong():
    report = evaluate(edits.configure(GAME.starter, {"side": "attacker"}), CATALOGUE)
    assert report.army.units == GAME.starter.units
    assert [(each.code, each.piece.name) for each in report.problems] == [("attacker-fortifications", "Fortifications")]


def test_nukes_cost_20_and_dampers_10_each():
    assert extra_cost(unit("tanks", nukes=2, dampers=3)) == 12 + 40 + 30


def test_orbital_missiles_count_as_nukes():
    units = unit("tanks", 2, nukes=1), unit("orbital-lander"), unit("orbital-missile")
    assert force(*units, side="attacker", max_nukes=3).legal
    assert problems(force(*units, side="attacker", max_nukes=2))["nukes"].message.startswith("1 nuke over: 3 of 2.")


def test_the_last_meter_shows_whichever_of_forts_and_nukes_needs_watching():
    assert force().meters[3].label == "Forts"
    assert force(side="attacker").meters[3].label == "Nukes"
    assert force(max_nukes=2).meters[3].label == "Nukes"
    assert force(unit("fortifications", 11), max_nukes=2).meters[3].label == "Forts"


def test_a_nuke_with_no_range_is_legal_but_warned_of():
    report = force(unit("aerobomber", nukes=1))
    assert report.legal
    assert list(problems(report)) == ["nuke-range"]


def test_only_four_units_are_offered_orbital_capability_for_6_creds():
    offered = {key for key, item in CATALOGUE.units.items() if "orbital_capability" in CATALOGUE.options_of(item)}
    assert offered == {"aeromech", "vtol", "aerofighter", "aerobomber"}
    assert extra_cost(unit("vtol", orbital_capability=True)) == 13 + 6


def test_the_orbit_surcharge_is_of_the_table_cost_only_and_unrounded():
    dropped = unit("vtol", nukes=1, orbital_capability=True, starts_in_orbit=True)
    assert extra_cost(dropped) == 13 + 20 + 6 + Fraction(13, 5)
    assert force(dropped).lines[1].charges[-1].working == "20% of the table cost: 13 ÷ 5 = 2.6"


@pytest.mark.parametrize(
    ("key", "options", "defender", "attacker"),
    [
        ("tanks", {}, False, True),
        ("vtol", {}, False, True),
        ("aeromech", {}, False, True),
        ("aerofighter", {}, False, False),
        ("boat", {}, False, False),
        ("aerobomber", {"orbital_capability": True}, True, True),
        ("orbital-lander", {}, True, True),
    ],
)
def test_who_may_start_in_orbit_and_the_builder_says_why_not(key, options, defender, attacker):
    for side, legal in (("defender", defender), ("attacker", attacker)):
        report = force(unit(key, starts_in_orbit=True, **options), side=side)
        assert report.legal == legal
        assert bool(GAME.option_barred("starts_in_orbit", report.lines[1].piece, report.force)) != legal


def test_dropping_something_immobile_is_warned_of():
    report = force(unit("factory", starts_in_orbit=True), side="attacker")
    assert report.legal
    assert list(problems(report)) == ["immobile-drop"]


def test_a_landers_passengers_pay_once_and_need_no_pod():
    report = force(unit("orbital-lander", 1, unit("boat", 5, starts_in_orbit=True), starts_in_orbit=True))
    assert report.problems == ()
    assert report.totals["creds"] == 80 + 30 + 24


def test_a_passenger_of_a_lander_on_the_map_starts_there_too():
    report = force(unit("orbital-lander", 1, unit("tanks", starts_in_orbit=True)))
    assert report.totals["creds"] == 80 + 25 + 12
    assert [(each.severity, each.code) for each in report.problems] == [("warning", "lander-on-map")]


def test_an_aircraft_both_in_orbit_and_on_a_carrier_is_warned_of():
    report = force(unit("carrier", 1, unit("vtol", orbital_capability=True, starts_in_orbit=True)))
    assert [(each.severity, each.code) for each in report.problems] == [("warning", "orbit-aboard")]


def test_orbital_missiles_are_the_attackers_and_need_a_jump_ship():
    assert list(problems(force(unit("orbital-missile"), unit("orbital-lander")))) == ["defender-missiles"]
    assert list(problems(force(unit("orbital-missile"), side="attacker"))) == ["no-jump-ship"]


def test_a_club_may_add_a_jump_ship_of_its_own():
    lander = CATALOGUE.items["orbital-lander"]
    cruiser = replace(lander, key="cruiser", stats={**lander.stats, "carries": 0, "medium": "space"})
    army = force(unit("orbital-missile"), unit("cruiser"), side="attacker").army
    assert evaluate(army, CATALOGUE.overlaid([cruiser], "Club", "1")).legal


@pytest.mark.parametrize(
    ("key", "settings", "why"),
    [
        ("fortifications", {"side": "attacker"}, "Defender only"),
        ("fortifications", {}, ""),
        ("orbital-missile", {}, "Attacker only"),
        ("orbital-missile", {"side": "attacker"}, ""),
        ("orbital-missile", {"side": "attacker", "max_nukes": 0}, "No nukes in this scenario"),
    ],
)
def test_a_unit_that_this_side_cannot_take_says_why(key, settings, why):
    assert GAME.unit_barred(CATALOGUE.items[key], CATALOGUE.settings_in_force(settings)) == why


@pytest.mark.parametrize(
    ("holder", "codes"),
    [
        (unit("carrier", 1, unit("aerofighter", 2), unit("aerobomber", 2), unit("vtol", 2)), []),
        (unit("carrier", 2, unit("vtol", 7)), ["overloaded"]),
        (unit("carrier", 1, unit("aeromech")), ["passenger"]),
        (unit("carrier", 1, unit("orbital-lander")), ["passenger"]),
        (unit("orbital-lander", 1, unit("tanks", 5), unit("carrier")), []),
        (unit("orbital-lander", 1, unit("tanks", 7)), ["overloaded"]),
        (unit("orbital-lander", 1, unit("carrier", 1, unit("vtol"))), ["nested-passengers"]),
        (unit("orbital-lander", 1, unit("orbital-missile")), ["passenger"]),
        (unit("tanks", 1, unit("infantry-squad")), ["overloaded"]),
    ],
)
def test_carriers_and_landers_hold_six_at_most(holder, codes):
    assert [each.code for each in force(holder, side="attacker", creds=999).problems] == codes


def test_a_card_has_the_type_notes_and_what_is_ticked_off():
    fighter, gun, missile = force(unit("aerofighter", nukes=2), unit("heavy-artillery"), unit("orbital-missile")).lines[
        1:
    ]
    assert fighter.card.summary == "Attack 1, range 3 · 1 hit · Move 8 · Air · 2 nukes"
    assert [trait.name for trait in fighter.card.traits] == ["Interceptor", "Air unit", "Transport", "Nuke"]
    assert [(track.label, track.boxes) for track in fighter.card.tracks] == [("Hits", 1), ("Nukes", 2)]
    assert [trait.name for trait in gun.card.traits] == ["Artillery"]
    assert (fighter.card.on_table, missile.card.on_table) == (True, False)


def test_an_overloaded_transport_is_kept_in_view_though_the_list_is_short_of_units():
    report = check("ground-war", unit("vtol", 1, unit("infantry-squad", 2)))
    assert len(report.errors) > 1
    assert report.first_problem.code == "overloaded"
