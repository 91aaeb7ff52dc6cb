"""Which repairs are offered, in what order, and in what words."""

import json
import random
from dataclasses import replace
from itertools import permutations

import pytest

from tests.support import DATA, report_of, shipped, unit
from units.rules import registry
from units.rules.evaluation import evaluate
from units.rules.solver import faults
from units.rules.solver.choices import Standing
from units.rules.solver.differences import Comparison
from units.rules.solver.finish import NO_BUDGET
from units.rules.solver.mend import Mend
from units.rules.solver.pins import Pins
from units.rules.solver.solving import solving_of
from units.rules.solver.telling import told
from units.rules.solver.work import Work
from units.rules.tree import Entry, walk

from .asking import counts, draft, finish, offered

FLAK, PAK = "8-8-cm-flak-36-cruciform-mount", "3-7-cm-pak-36"
BASE = unit("helicopter-base")


def repairs(answer):
    assert answer.suggestions, answer.reason
    return [answer, *answer.repairs]


def words(answer):
    return [repair.mends for repair in repairs(answer)]


def from_file(name):
    return report_of(json.loads((DATA / name).read_text(encoding="utf-8")))


def codes(report):
    return {warning.code for warning in report.warnings}


def base(soldier, number):
    return unit("base", 1, unit(soldier, number))


@pytest.mark.parametrize("sound", [False, True])
def test_an_overloaded_helicopter_drops_a_missile_or_takes_the_larger_hull(sound):
    # Five heavy missiles take 10 spaces, so with 2 fuel it is 2 over a small hull and 8 under a medium one.
    answer = finish(draft("gev", unit("helicopter", heavy_missiles=5, fuel=2), BASE), sound=sound)
    assert words(answer) == [
        ["Change 1 × Helicopter: Heavy missile packs from 5 to 4."],
        ["Change 1 × Helicopter: Hull from Small (10 spaces) to Medium (20 spaces), Fuel from 2 to 10."],
    ]
    assert not any(repair.mended.warnings for repair in repairs(answer))


def test_a_helicopter_that_no_one_change_mends_keeps_weapons_and_fuel():
    design = unit("helicopter", autocannons=9, heavy_missiles=9, defence=4, fuel=9, first_move=9)
    for repair in repairs(finish(draft("gev", design, BASE), pins=[0])):
        options = repair.mended.force.top[0].options
        assert min(options["autocannons"], options["heavy_missiles"], options["fuel"]) > 0
        assert not repair.mended.warnings


def test_a_helicopter_is_not_disarmed_to_save_a_fraction():
    # It costs (10 × 5 + 4) ÷ 33 armour units, or 50 ÷ 33 unarmed. The list is 3 ÷ 33 over.
    units = unit("helicopter", heavy_missiles=1, fuel=8), BASE, unit("light-tank", 2)
    assert finish(draft("gev", *units, armour_units="84/33", squads=0)).mends == ["Remove 1 × Light Tank."]


def test_spare_missiles_go_with_the_last_helicopter_that_fires_them():
    units = unit("helicopter", light_missiles=2, fuel=8), BASE, unit("spare-light-missiles", 16), unit("heavy-tank")
    answer = finish(draft("gev", *units, armour_units=2, squads=0))
    assert not any(repair.mended.warnings for repair in repairs(answer))


def test_eight_points_over_one_squad_goes_and_the_gun_keeps_its_tractor():
    # 12 + 48 + 3 × 16 + 2 × 84 is 276. The tractor is the cheapest thing that is enough.
    report = draft("wwii", unit("sdkfz-7", 1, unit(FLAK)), unit("inf", 3), unit("panzer-iv-h", 2), points=268)
    answer = finish(report)
    assert answer.mends == ["Remove 1 × Rifle Squad (INF)."]
    assert all(counts(repair.mended)["sdkfz-7"] == 1 and not repair.mended.warnings for repair in repairs(answer))
    standing = Standing(report)
    _, cheapest = Mend(standing, [], Pins.of(report.force, ()), Work()).smallest()
    assert cheapest == ["Remove 1 × SdKfz 7, but keep its 1 × 8.8 cm FlaK 36 (cruciform mount)."]


def test_a_light_gun_keeps_its_tractor_too():
    # 8 + 15 + 16 is 39.
    answer = finish(draft("wwii", unit("kubelwagen", 1, unit(PAK)), unit("inf"), points=35))
    assert all(counts(repair.mended)["kubelwagen"] >= counts(repair.mended)[PAK] for repair in repairs(answer))


def test_a_gun_too_heavy_for_its_car_takes_a_spare_tractor():
    answer = finish(draft("wwii", unit("kubelwagen", 1, unit(FLAK)), unit("sdkfz-7"), points=100))
    assert words(answer) == [["Move 1 × 8.8 cm FlaK 36 (cruciform mount) from Kübelwagen to SdKfz 7."]]


def test_with_no_spare_tractor_the_repair_that_brings_a_warning_comes_second():
    answer = finish(draft("wwii", unit("kubelwagen", 1, unit(FLAK)), points=100))
    assert [codes(repair.mended) for repair in repairs(answer)] == [set(), {"not-towed"}]


def test_six_hit_points_over_no_squad_is_cut_to_half_or_less():
    units = unit("troops", models=10), unit("troops", models=10), unit("troops", models=7)
    answer = finish(draft("one-hour", *units, max_hit_points=21))
    assert answer.mended.totals == {"units": 3, "hit_points": 21, "veterans": 0}
    for repair in repairs(answer):
        for piece in repair.mended.force.top:
            assert piece.options["models"] >= 4
    assert sorted(piece.options["models"] for piece in answer.mended.force.top)[1] >= 6


def test_a_small_unit_goes_before_a_large_one_is_crippled():
    answer = finish(draft("one-hour", unit("troops", models=10), unit("vehicle", armour_points=2), max_hit_points=10))
    assert answer.mends == ["Remove 1 × Vehicle (Armour points: 2)."]


def test_an_only_unit_is_cut_down_and_not_removed():
    answer = finish(draft("one-hour", unit("troops", models=10), max_hit_points=5))
    assert answer.mends == ["Change 1 × Troops: Models from 10 to 5."]


@pytest.mark.parametrize("own_words", [{"name": "Old Faithful"}, {"notes": "Painted"}])
def test_what_the_player_named_or_annotated_is_spared_while_anything_else_will_do(own_words):
    cared_for = unit("light-tank") | own_words
    answer = finish(draft("gev", unit("heavy-tank", 10), unit("howitzer"), cared_for, squads=0))
    assert words(answer) == [["Remove 1 × Heavy Tank."], ["Remove 1 × Howitzer."]]
    answer = finish(draft("gev", unit("heavy-tank", 12), cared_for, squads=0), pins=[0])
    assert counts(answer.mended) == {"heavy-tank": 12}


def test_three_repairs_come_in_order_of_what_they_give_up():
    answer = finish(draft("gev", unit("heavy-tank", 10), unit("howitzer"), unit("light-tank"), squads=0))
    assert words(answer) == [["Remove 1 × Light Tank."], ["Remove 1 × Heavy Tank."], ["Remove 1 × Howitzer."]]
    assert [len(repair.suggestions) for repair in answer.repairs] == [1, 1]


@pytest.mark.parametrize("pins", [[], [4]])
def test_a_list_with_many_errors_keeps_its_named_helicopter_and_shows_only_the_net_change(pins):
    answer = finish(from_file("mend-gev.json"), pins=pins)
    assert "Change 1 × Fat Bird: Heavy missile packs from 3 to 2." in answer.mends
    for repair in repairs(answer):
        assert sum("Fat Bird" in sentence for sentence in repair.mends) == 1
        assert sum("MICV" in sentence for sentence in repair.mends) == 1
        top = repair.suggestions[0].report.army.units
        assert [entry.notes for entry in top if entry.name == "Fat Bird"] == ["my pet"]
        assert sum(entry.unit == "infantry" and not entry.options for entry in top) == 1


def test_units_that_a_dropped_option_cures_stay_when_others_cost_the_same():
    # A GEV and a heavy tank are one armour unit each, and the list is between four and five over.
    answer = finish(from_file("mend-gev.json"))
    assert answer.mends[:2] == ["Remove 5 × Heavy Tank.", "Change 4 × GEV: drop SAM."]
    for units in permutations([unit("heavy-tank", 10), unit("gev", 4, sam=True)]):
        assert counts(finish(draft("gev", *units, squads=0)).mended) == {"heavy-tank": 8, "gev": 4}


def test_a_large_row_is_thinned_before_a_kind_is_wiped_out():
    # 2 × 16 + 5 × 84 is 452. Both squads are just enough, and one is not.
    answer = finish(draft("wwii", unit("inf", 2), unit("panzer-iv-h", 5), points=420))
    assert [counts(repair.mended) for repair in repairs(answer)] == [{"inf": 2, "panzer-iv-h": 4}, {"panzer-iv-h": 5}]


def test_a_lone_large_unit_does_not_go_to_save_a_kind():
    answer = finish(draft("wwii", unit("inf", 2), unit("panzer-iv-h"), points=84))
    assert counts(answer.mended) == {"panzer-iv-h": 1}


@pytest.mark.parametrize("sound", [False, True])
def test_one_repair_is_legal_with_nothing_added(sound):
    # Eight squads do not earn the points for three heavy missile launchers.
    offered_repairs = repairs(finish(from_file("mend-gev.json"), sound=sound))
    assert len(offered_repairs) <= 3
    assert any(repair.mended and repair.mended.legal for repair in offered_repairs)


def test_each_of_a_row_of_like_bases_is_told_apart():
    assert words(finish(from_file("mend-stargrunt.json")))[1] == [
        "Move 2 × Advanced Rifle from Base 1 of Alpha to a new Base 2 of Alpha.",
        "Move the 1st of the 6 bases in Bravo to Alpha as Base 3, with its 2 × Conventional SAW.",
        "Remove the 2nd of the 6 bases in Bravo, with its 2 × Conventional SAW.",
        "Remove 1 × Conventional SAW from the 3rd of the 6 bases in Bravo.",
    ]


def test_a_cut_from_several_like_bases_says_how_many_each_loses():
    def force(*bases):
        return draft("stargrunt", unit("platoon", 1, unit("squad", 1, *bases, base("saw", 1)))).force

    before = force(unit("base", 3, unit("basic-rifle", 4)))
    after = force(base("basic-rifle", 4), unit("base", 2, unit("basic-rifle", 3)))
    assert told(Comparison(before, after)) == [
        "Remove 2 × Basic Rifle from the 1st and 2nd copies of Base 1 of Squad 1 (1 from each)."
    ]


def test_a_base_removed_from_each_of_two_like_squads_lists_only_its_own_soldiers():
    def squad(number, *bases):
        return unit("squad", number, base("basic-rifle", 4), *bases)

    before = draft("stargrunt", unit("platoon", 1, squad(2, base("advanced-rifle", 2), base("saw", 2))))
    after = draft(
        "stargrunt", unit("platoon", 1, squad(1, base("advanced-rifle", 2)), squad(1, base("advanced-rifle", 1)))
    )
    assert sorted(told(Comparison(before.force, after.force))[1:], reverse=True) == [
        "Remove Base 3 from the 2nd of the 2 squads in Platoon, with its 2 × Conventional SAW.",
        "Remove Base 3 from the 1st of the 2 squads in Platoon, with its 2 × Conventional SAW.",
    ]


def test_a_carrier_that_goes_is_not_unloaded_first_and_its_squads_join_one_row():
    answer = finish(draft("gev", unit("infantry", 2), unit("micv", 1, unit("infantry", 5)), armour_units=0))
    assert answer.mends == ["Remove 1 × MICV, but keep its 5 × Infantry Squad."]
    assert answer.mended.army.units == (Entry("infantry", 7),)


@pytest.mark.parametrize(("row", "pins"), [({"name": "Guards"}, []), ({"notes": "Painted"}, []), ({}, [0])])
def test_squads_that_are_set_down_join_no_row_that_is_named_annotated_or_pinned(row, pins):
    report = draft("gev", unit("infantry", 2) | row, unit("micv", 1, unit("infantry", 4) | row))
    assert [entry.count for entry in finish(report, pins=pins).mended.army.units] == [2, 1, 1]


def test_a_pinned_carrier_that_is_overloaded_is_unloaded_and_stays():
    answer = finish(draft("gev", unit("micv", 1, unit("infantry", 5)), unit("howitzer"), armour_units=2), pins=[0])
    assert answer.mends == ["Move 2 × Infantry Squad out of MICV.", "Remove 1 × Howitzer."]


def test_soldiers_are_removed_only_down_to_the_limit_and_each_place_is_named():
    # Alpha has one base of 7 and Bravo six of 2, which is 3 over the limit. A squad has two to five bases.
    answer = finish(from_file("mend-stargrunt.json"))
    assert answer.mends == [
        "Remove 3 × Advanced Rifle from Base 1 of Alpha.",
        "Move the 1st of the 6 bases in Bravo to Alpha as Base 2, with its 2 × Conventional SAW.",
    ]
    assert all(repair.mended.totals["soldiers"] == 16 for repair in repairs(answer))


def test_with_room_under_the_limit_every_soldier_is_moved_and_none_removed():
    report = from_file("mend-stargrunt.json")
    answer = finish(evaluate(replace(report.army, settings={"max_soldiers": 19}), report.catalogue))
    assert answer.mended.totals == report.totals
    assert all(sentence.startswith("Move") for sentence in answer.mends)


def test_a_base_of_seven_is_mended_with_no_budget_and_nothing_is_added():
    first = unit("squad", 1, base("saw", 2), base("saw", 2))
    second = unit("squad", 1, base("advanced-rifle", 7), base("advanced-rifle", 4))
    report = draft("stargrunt", unit("platoon", 1, first, second))
    moved = ["Move 2 × Advanced Rifle from Base 1 of Squad 2 to a new Base 3 of Squad 2."]
    for pins in ([], [0]):
        answer = finish(report, pins=pins)
        assert words(answer) == [moved]
        assert [(each.added, each.report.army) for each in answer.suggestions] == [((), answer.mended.army)]
    assert faults.mended(Standing(report), Pins.of(report.force, ()), Work())[1] == moved


def test_a_pinned_platoon_takes_in_no_soldier_from_another():
    legal = unit("platoon", 1, unit("squad", 1, base("saw", 1), base("saw", 1)))
    report = draft("stargrunt", legal, unit("basic-rifle", 3), base("basic-rifle", 2))
    mended = finish(report, pins=[0]).mended
    assert (mended.army.units[0], mended.totals) == (report.army.units[0], report.totals)


def test_loose_squads_all_find_a_place_in_an_empty_platoon():
    report = draft("stargrunt", unit("platoon"), unit("squad", 3, base("saw", 1), base("saw", 1)))
    assert counts(finish(report).mended) == counts(report)


def test_no_one_squad_bears_the_whole_cut():
    squad = unit("squad", 1, base("basic-rifle", 4), base("basic-rifle", 4))
    mended = finish(draft("stargrunt", unit("platoon", 1, squad, squad, squad), max_soldiers=18)).mended
    assert [line.amounts["soldiers"] for line in mended.lines[0].children] == [6, 6, 6]


@pytest.mark.parametrize(
    ("report", "labels"),
    [
        (draft("gev", unit("gev"), armour_units=None, squads=None), "Armour units"),
        (draft("stargrunt", unit("platoon")), "Most soldiers or Most firepower"),
        (draft("one-hour", unit("troops"), max_units=None), "Most units"),
        (draft("wwii", points=None), shipped("wwii").settings["points"].label),
    ],
)
def test_a_missing_budget_is_asked_for_by_its_label(report, labels):
    assert finish(report).reason == f"{NO_BUDGET}: {labels}."


@pytest.mark.parametrize("ruleset", registry.games())
def test_no_limit_is_worded_with_a_key(ruleset):
    catalogue = shipped(ruleset)
    budgets = {field.key: 5 for field in solving_of(catalogue.game).budget_settings(catalogue)}
    standing = Standing(evaluate(replace(catalogue.game.starter, settings=budgets), catalogue))
    assert not [limit.words for limit in standing.limits if "_" in limit.words + limit.budget]


def spoilt(ruleset, seed):
    """The starter list, with more in it than its limits or its holders allow."""
    chance, catalogue = random.Random(seed), shipped(ruleset)

    def swollen(entry):
        children = tuple(map(swollen, entry.children))
        return replace(entry.copy(), count=entry.count + chance.choice([0, 0, 0, 0, 1, 2]), children=children)

    starter = catalogue.game.starter
    extras = [entry.copy() for _, entry in chance.sample(offered(catalogue), 2)]
    settings = {**starter.settings, **solving_of(catalogue.game).usual_settings}
    return evaluate(replace(starter, units=(*map(swollen, starter.units), *extras), settings=settings), catalogue)


@pytest.mark.parametrize("ruleset", registry.games())
def test_every_repair_is_legal_and_different_and_leaves_a_legal_pinned_entry_alone(ruleset):
    mended = 0
    for seed in range(12):
        report = spoilt(ruleset, seed)
        at_fault = {error.path[0] for error in report.errors if error.piece}
        pins = [index for index in range(len(report.lines)) if index not in at_fault][seed % 3 :][:1]
        answer = finish(report, pins=pins, sound=bool(seed % 2))
        if not answer.mends:
            continue
        mended += 1
        assert len({tuple(each) for each in words(answer)}) == len(repairs(answer)) <= 3
        for repair in repairs(answer):
            assert repair.suggestions
            for suggestion in repair.suggestions:
                assert evaluate(suggestion.report.army, report.catalogue).legal
                ids = [entry.id for entry in walk(suggestion.report.army.units)]
                assert len(ids) == len(set(ids))
            if repair.mended:
                for pinned in (report.army.units[index] for index in pins):
                    assert repair.mended.force.find(pinned.id).entry == pinned
                assert_the_differences_account_for_every_piece(report, repair.mended)
    assert mended >= 6


def assert_the_differences_account_for_every_piece(report, mended):
    left = counts(report)
    for each in Comparison(report.force, mended.force).differences:
        if each.after is None:
            left[each.before.entry.unit] -= each.number
        elif each.before is None:
            assert each.after.numbered
            left[each.after.entry.unit] += each.number
    assert left == counts(mended)
