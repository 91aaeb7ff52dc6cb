"""A problem with one remedy offers it, and a problem that leaves a choice offers none."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.strategies import armies
from tests.support import check, problems, shipped, unit
from units.rules import registry
from units.rules.catalogue import Approved
from units.rules.evaluation import evaluate
from units.rules.problems import beyond

FLYING = {"light_missiles": 2, "fuel": 8}
SQUAD = unit("squad", 1, unit("base", 2, unit("basic-rifle", 4)))

#: The list, its problem, and the button.
MENDED = [
    (check("gev", unit("helicopter", **FLYING)), "no-base", "Add a base"),
    (check("gev", unit("helicopter", 2, autocannons=1, fuel=3)), "empty-spaces", "Fill with fuel"),
    (check("gev", unit("helicopter")), "no-fuel", "Fill with fuel"),
    (check("gev", unit("helicopter", defence=4)), "helicopter-defence", "Set defence to 2"),
    (check("gev", unit("helicopter", first_move=6, second_move=4)), "helicopter-speed", "Set speed to 5/4"),
    (check("gev", unit("helicopter", **FLYING), unit("spare-light-missiles", 5)), "packs-paid-for", "Add 11 packs"),
    (check("gev", unit("heavy-tank", sam=True)), "option", "Drop SAM"),
    (check("gev", unit("micv", 2, unit("infantry", 4))), "overloaded", "Unload 1"),
    (check("gev", unit("gev", 1, unit("infantry"), unit("marines"))), "overloaded", "Unload 2"),
    (check("gev", unit("micv", 1, unit("gev"))), "passenger", "Take it out"),
    (check("gev", unit("death-ray", 2), unit("gev")), "unknown-unit", "Remove them"),
    (check("wwii", unit("m3-halftrack", 1, unit("inf", 5))), "overloaded", "Unload 2"),
    (check("wwii", unit("m4-sherman", 1, unit("37-mm-m3-at-gun"))), "cannot-tow", "Unhitch 1"),
    (check("wwii", unit("m3-halftrack", 1, unit("37-mm-m3-at-gun", 3))), "too-many-guns", "Unhitch 2"),
    (check("wwii", unit("willys-jeep", 1, unit("7-5-cm-pak-40"))), "gun-too-heavy", "Unhitch it"),
    (check("wwii", unit("m3-halftrack", 1, unit("m4-sherman"))), "passenger", "Take it out"),
    (check("ground-war", unit("fortifications", 12)), "fortifications", "Remove 2"),
    (check("ground-war", unit("tanks", starts_in_orbit=True)), "orbit", "Start it on the map"),
    (check("ground-war", unit("carrier", 1, unit("vtol", 8))), "overloaded", "Unload 2"),
    (check("ground-war", unit("tanks", 1, unit("infantry-squad"))), "overloaded", "Unload 1"),
    (check("ground-war", unit("carrier", 1, unit("tanks"))), "passenger", "Take it out"),
    (check("stargrunt", unit("platoon"), SQUAD), "misplaced", "Move it into the platoon"),
    (check("stargrunt", unit("platoon", 1, SQUAD, unit("platoon", 1, SQUAD))), "misplaced", "Move it to the top"),
    (check("one-hour", unit("vehicle", armour_points=8)), "unit-hit-points", "Remove 2 armour points"),
    (check("one-hour", unit("troops", models=23)), "unit-hit-points", "Remove 3 models"),
    (check("one-hour", unit("vehicle", 1, unit("troops"))), "passenger", "Take it out"),
]
CHOICES = [
    (check("gev", unit("heavy-tank", 13)), "armour-units"),
    (check("gev", unit("helicopter", heavy_missiles=6)), "payload"),
    (check("gev", unit("helicopter", heavy_missiles=5)), "no-fuel"),
    (check("gev", unit("micv", 1, unit("infantry", 3), unit("marines"))), "overloaded"),
    (check("gev", unit("helicopter", heavy_missiles=1, **FLYING), unit("spare-light-missiles", 4)), "packs-paid-for"),
    (check("wwii", unit("m3-halftrack", 1, unit("inf"), unit("37-mm-m3-at-gun"))), "carries-and-tows"),
    (check("ground-war", unit("aerofighter", starts_in_orbit=True)), "orbit"),
    (check("stargrunt", unit("platoon", 2), SQUAD), "misplaced"),
    (check("one-hour", unit("troops", models=11, armour="medium")), "unit-hit-points"),
]
#: Changing a setting would mend these too.
SETTINGS_OR_UNIT = [
    (check("wwii", unit("m4-sherman"), nations=["Germany"]), "nation"),
    (check("wwii", unit("m4-sherman"), year=1939), "year"),
    (check("ground-war", unit("fortifications"), side="attacker"), "attacker-fortifications"),
    (check("ground-war", unit("orbital-missile")), "defender-missiles"),
]


def mended(report, code):
    return evaluate(problems(report)[code].remedy.edit(report.army), report.catalogue)


def fielded(report):
    number = Counter()
    for piece in report.force.everything:
        number[piece.entry.unit] += piece.copies
    return number


def under_house_rules(report, key, **changes):
    catalogue = report.catalogue
    club = catalogue.overlaid([replace(catalogue.items[key], **changes)], "Club", "1", warn=False)
    return evaluate(report.army, club)


@pytest.mark.parametrize(("report", "code", "label"), MENDED)
def test_a_remedy_removes_its_problem(report, code, label):
    assert problems(report)[code].remedy.label == label
    assert code not in problems(mended(report, code))


@pytest.mark.parametrize(("report", "code"), CHOICES)
def test_there_is_no_remedy_where_the_player_must_choose(report, code):
    assert problems(report)[code].remedy is None


@pytest.mark.parametrize(("report", "code"), SETTINGS_OR_UNIT)
def test_fixed_settings_leave_one_remedy(report, code):
    assert problems(report)[code].remedy is None
    assert fielded(mended(report.with_settings_fixed(), code)) == {}


def test_each_carrier_unloads_and_no_squad_is_lost():
    after = mended(check("gev", unit("micv", 2, unit("infantry", 4))), "overloaded")
    assert [(piece.entry.unit, piece.copies) for piece in after.force.everything] == [
        ("micv", 2),
        ("infantry", 6),
        ("infantry", 2),
    ]


def test_a_banned_carrier_goes_from_every_row_and_leaves_its_passengers():
    report = check("gev", unit("micv", 2, unit("infantry", 3)), unit("gev"), unit("micv"))
    assert fielded(mended(under_house_rules(report, "micv", cap=0), "banned")) == {"gev": 1, "infantry": 6}


def test_a_cap_is_met_by_removing_the_excess():
    report = under_house_rules(check("gev", unit("gev", 5)), "gev", cap=2)
    assert fielded(mended(report, "capped")) == {"gev": 2}


def test_a_banned_weapon_is_dropped():
    report = under_house_rules(check("gev", unit("infantry", 4, heavy_weapon="mortar")), "mortar", cap=0)
    after = mended(report, "capped")
    assert (after.legal, after.totals["heavy_weapon_points"]) == (True, 0)


def test_the_only_approved_design_is_taken():
    report = check("gev", unit("helicopter", autocannons=2, fuel=6))
    one = (Approved("Wasp", FLYING),)
    assert mended(under_house_rules(report, "helicopter", approved=one), "unapproved-design").legal
    two = (*one, Approved("Taxi", {"fuel": 10}))
    assert problems(under_house_rules(report, "helicopter", approved=two))["unapproved-design"].remedy is None


def test_a_banned_base_is_not_offered():
    report = under_house_rules(check("gev", unit("helicopter", **FLYING)), "helicopter-base", cap=0)
    assert problems(report)["no-base"].remedy is None


@pytest.mark.parametrize("ruleset", registry.games())
@settings(max_examples=30)
@given(data=st.data())
def test_in_any_list_a_remedy_leaves_less_of_its_problem(ruleset, data):
    catalogue = shipped(ruleset)
    report = evaluate(data.draw(armies(catalogue)), catalogue).with_settings_fixed()
    for problem in report.problems:
        if problem.remedy:
            after = evaluate(problem.remedy.edit(report.army), catalogue)
            assert problem in beyond(report.problems, after.problems)
