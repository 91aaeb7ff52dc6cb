from fractions import Fraction

import pytest

from tests.support import check, problems, shipped, shipped_designs, unit
from units.rules.evaluation import evaluate
from units.rules.gev.helicopter import SPEEDS
from units.rules.picking import picking_of
from units.rules.tree import ArmyList, Entry

BASE = unit("helicopter-base")
WASP = {"first_move": 4, "second_move": 3, "autocannons": 1, "light_missiles": 2, "defence": 1, "fuel": 5}


def helicopter(**options):
    return check("gev", unit("helicopter", **options), BASE)


def test_the_contracts_example_gives_the_contracts_report():
    report = check(
        "gev",
        unit("missile-tank", 2, sam=True),
        unit("micv", 1, unit("infantry", 3)),
        unit("infantry", heavy_weapon="mortar"),
        unit("helicopter", **WASP),
        BASE,
    ).as_json()
    assert report["legal"]
    totals = {"armour_units": "208/33", "squads": "4", "heavy_weapon_points": "2", "victory_points": "504/11"}
    assert report["totals"] == totals
    assert report["units"][3]["figures"]["air_time"] == "15"


def test_there_are_thirteen_speeds():
    speeds = "1/0 1/1 2/0 2/1 2/2 3/1 3/2 3/3 4/2 4/3 4/4 5/3 5/4"
    assert " ".join(f"{first}/{second}" for first, second in SPEEDS) == speeds


@pytest.mark.parametrize(("first", "second"), [(0, 0), (6, 4), (5, 5), (2, 3), (4, 1)])
def test_any_other_speed_is_an_error_and_is_still_priced(first, second):
    report = helicopter(first_move=first, second_move=second, fuel=10)
    assert problems(report)["helicopter-speed"].path == (0,)
    assert report.totals["victory_points"] == 10 * (first + second) / Fraction("5.5")


def test_a_helicopters_working_is_the_formula():
    working = helicopter(**WASP).lines[0].charges[0].working
    assert "(10 × 7 + 6) ÷ 5.5 = 13 9/11 VP (about 13.82)" in working
    assert "2 10/33 AU (about 2.30)" in working


@pytest.mark.parametrize(("rounding", "paid"), [("exact", Fraction(76, 33)), ("half", Fraction(5, 2)), ("whole", 3)])
def test_rounding_is_for_each_helicopter_and_leaves_victory_points(rounding, paid):
    report = check("gev", unit("helicopter", 3, **WASP), helicopter_rounding=rounding)
    assert report.totals["armour_units"] == 3 * paid
    assert report.totals["victory_points"] == 3 * Fraction(152, 11)


@pytest.mark.parametrize(
    ("first", "second", "defence", "left"),
    [
        (4, 3, 1, ("3/3", "3/2", "2/2")),
        (3, 2, 1, ("2/2", "2/1", "Crashes")),
        (2, 2, 2, ("2/2", "2/1", "1/1")),
        (5, 3, 2, ("5/3", "4/3", "3/3")),
        (1, 0, 1, ("Crashes", "Crashes", "Crashes")),
    ],
)
def test_damage_leaves_the_larger_half_first_and_crashes_below_half(first, second, defence, left):
    (table,) = helicopter(first_move=first, second_move=second, defence=defence).lines[0].card.tables
    assert table.rows[0][1:] == left


def test_with_no_defence_there_is_no_damage_table():
    assert helicopter(fuel=10).lines[0].card.tables == ()


def test_empty_spaces_no_fuel_and_no_base_only_warn():
    report = check("gev", unit("helicopter", autocannons=1))
    assert report.legal
    assert problems(report).keys() == {"empty-spaces", "no-fuel", "no-base"}
    assert "8 empty spaces" in problems(report)["empty-spaces"].message


def test_a_total_just_over_its_limit_does_not_look_within_it():
    # 10 + (10 × 6 + 7) ÷ 33
    design = unit("helicopter", first_move=3, second_move=3, autocannons=1, light_missiles=3, fuel=5)
    report = check("gev", unit("gev", 10), design, BASE)
    assert (report.meters[0].text, report.meters[0].exact_text) == ("12.03 of 12", "12 1/33 of 12")
    assert problems(report)["armour-units"].message.startswith("1/33 armour unit over")


def test_heavy_weapon_points_count_carried_squads_and_specialists_once():
    report = check("gev", unit("gev-pc", 1, unit("marines", 2)), unit("engineers", heavy_weapon="mortar"))
    assert report.meters[2].text == "2 of 1"
    assert "Add 1 squad or" in problems(report)["heavy-weapon-points"].message


def test_a_scenarios_heavy_weapon_points_replace_those_earned():
    assert check("gev", unit("infantry", heavy_weapon="hml"), heavy_weapon_points=3).legal
    assert not check("gev", unit("infantry", 19), unit("infantry", heavy_weapon="hmg"), heavy_weapon_points=0).legal


@pytest.mark.parametrize(("weapon", "strength"), [("hmg", 2), ("mortar", 1), ("hml", 2)])
def test_only_a_machine_gun_doubles_in_an_overrun(weapon, strength):
    overrun = check("gev", unit("infantry", heavy_weapon=weapon)).lines[0].card.traits[-1].text
    assert overrun.startswith("Attacks at 2,")
    assert overrun.endswith(f"at {strength}.")


def test_sam_is_for_range_4_to_6_with_attack_of_half_that():
    for item in shipped("gev").of_kind("vehicle"):
        allowed = 4 <= item.stats["range"] <= 6 and 2 * item.stats["attack"] >= item.stats["range"]
        assert check("gev", unit(item.key, sam=True)).legal == allowed


def test_an_option_that_asks_for_nothing_is_no_error_on_any_unit():
    assert check("gev", unit("micv", sam=False, heavy_weapon="none", fuel=0)).legal


def test_spare_packs_say_what_more_their_price_covers():
    report = check("gev", unit("spare-light-missiles", 3), unit("spare-heavy-missiles", 2))
    assert "9 more light packs or 4 more heavy packs" in problems(report)["packs-paid-for"].message
    assert [problem.path for problem in report.problems if problem.code == "unused-packs"] == [(0,), (1,)]


def test_spare_packs_may_be_priced_one_by_one():
    report = check("gev", unit("spare-light-missiles", 3), unit("spare-heavy-missiles", 2), packs_pro_rata=True)
    assert report.totals["armour_units"] == Fraction(7, 16)


def test_only_infantry_is_carried():
    assert problems(check("gev", unit("gev-pc", 1, unit("light-tank"))))["passenger"].path == (0, 0)


def test_a_null_budget_does_not_apply():
    assert check("gev", unit("ogre-mk-6", 9), armour_units=None).legal


def test_the_shipped_helicopters_are_full_and_legal():
    designs = shipped_designs("gev")
    assert designs.keys() == {"scout", "gunship", "transport"}
    for design in designs.values():
        assert evaluate(ArmyList("gev", (design, Entry("helicopter-base"))), shipped("gev")).problems == ()


def card(key, **options):
    return check("gev", unit(key, **options)).lines[0].card


@pytest.mark.parametrize(("carrier", "room"), [("truck", 2), ("hovertruck", 2), ("laser", 0), ("laser-tower", 0)])
def test_a_truck_carries_two_squads_and_a_laser_none(carrier, room):
    assert problems(check("gev", unit(carrier, 1, unit("infantry", 3))))["overloaded"].excess == 3 - room


@pytest.mark.parametrize("laser", ["laser", "laser-tower"])
def test_a_laser_has_a_track_of_twenty_structure_points_and_no_defence(laser):
    assert [(track.key, track.boxes) for track in card(laser).tracks] == [("structure", 20)]
    assert "Defence" not in card(laser).summary
    assert {"H.041", "H.0412"} <= {trait.rule for trait in card(laser).traits}


def test_what_the_scenario_gives_is_one_group_in_the_picker():
    catalogue = shipped("gev")
    picking = picking_of(catalogue.game)
    titles = picking.types(catalogue.game)
    given = {item.key for item in catalogue.on_offer if titles[picking.type_of(item)] == "Given by the scenario"}
    assert given == {"command-post", "mobile-command-post", "truck", "hovertruck", "laser", "laser-tower"}


@pytest.mark.parametrize("key", ["helicopter", "helicopter-base", "mobile-helicopter-base", "missile-crawler"])
def test_cards_carry_the_rules_for_bases_and_cruise_missiles(key):
    assert {"H.0414", "H.023"} <= {trait.rule for trait in card(key).traits}


def test_cards_say_how_squads_ride():
    flying = {trait.rule: trait.text for trait in card("helicopter", squad_spaces=1).traits}
    assert "only as its first move ends" in flying["H.0124"]
    assert "one helicopter a turn" in flying["H.0124"]
    (riders,) = card("micv").traits
    assert "first squad listed is the one on top" in riders.text
    assert "inside are lost only if the MICV is" in riders.text


def test_every_numbered_rule_of_the_source_is_on_the_rules_page():
    source = (
        "I.00 I.01 I.011 I.012 I.013 I.02 I.03 I.04 I.05 H.00 H.01 H.011 H.012 H.0121 H.01211 H.01212 H.0122 H.0123 "
        "H.0124 H.013 H.02 H.021 H.022 H.023 H.03 H.04 H.041 H.0411 H.0412 H.0413 H.0414 H.042 H.043 "
        "N.00 N.01 N.011 N.012 N.013 N.014 N.02"
    )
    cited = [rule for section in shipped("gev").game.manual.sections for rule in section.rules]
    assert sorted(cited) == sorted([*source.split(), "Scenario"])
