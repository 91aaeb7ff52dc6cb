from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from tests.support import shipped, unit
from units.rules.catalogue import Approved
from units.rules.solver import work
from units.rules.tree import check_size

from .asking import best, capped, counts, draft, finish


def platoon(*squads, count=1):
    return unit("platoon", count, *squads)


def squad(*bases, count=1):
    return unit("squad", count, *(unit("base", 1, *([unit("advanced-rifle", n)] if n else [])) for n in bases))


def test_an_empty_gev_list_gets_its_armour_and_its_squads():
    answer = finish(draft("gev"))
    assert len(answer.suggestions) == 5
    assert (best(answer).totals["armour_units"], best(answer).totals["squads"]) == (12, 20)
    assert answer.proven


def test_among_equals_it_adds_more_of_what_the_list_has():
    assert counts(best(finish(draft("gev", unit("light-gev"), unit("marines"))))) == {"light-gev": 24, "marines": 10}


def test_spending_the_budget_comes_before_more_of_the_same():
    report = best(finish(draft("gev", unit("heavy-tank"), armour_units="5/2", squads=0), {"heavy-tank", "light-tank"}))
    assert counts(report) == {"heavy-tank": 2, "light-tank": 1}


def test_suggestions_share_at_most_half_of_their_points():
    answer = finish(draft("wwii"))
    spending = [{line.entry.unit: line.amounts["points"] for line in each.report.lines} for each in answer.suggestions]
    assert len(spending) == 5
    for one, other in combinations(spending, 2):
        assert sum(min(points, other.get(key, 0)) for key, points in one.items()) <= 500


def test_a_wwii_force_keeps_to_the_nation_that_it_began_with():
    for each in finish(draft("wwii", unit("panzer-iv-h", 2))).suggestions:
        assert {piece.item.stats["nation"] for piece in each.report.force.of_kind("vehicle")} == {"Germany"}


@pytest.mark.parametrize(
    ("ruleset", "unwanted"),
    [
        ("gev", {"howitzer", "spare-light-missiles", "command-post", "helicopter-base", "missile-crawler"}),
        ("ground-war", {"vehicles", "fortifications", "urban-area", "fixed-artillery", "minefield"}),
    ],
)
def test_by_default_nothing_unarmed_or_immobile_is_added(ruleset, unwanted):
    report = draft(ruleset, *map(unit, unwanted))
    for each in finish(report).suggestions:
        assert {key: counts(each.report)[key] for key in unwanted} == dict.fromkeys(unwanted, 1)


def test_twenty_units_fit_in_200_creds_with_half_on_the_ground():
    report = best(finish(draft("ground-war", unit("aerofighter", 10))))
    # The ten that are left must be ground units, and have 50 creds between them.
    assert (report.totals["creds"], report.totals["ground_units"] >= 10) == (200, True)


def test_orbital_missiles_are_given_their_lander():
    answer = finish(draft("ground-war", unit("orbital-missile", 2), side="attacker"))
    assert not answer.mends
    assert all(counts(each.report)["orbital-lander"] for each in answer.suggestions)


def test_heavy_weapons_are_paid_for_with_plain_squads():
    report = best(finish(draft("gev", unit("marines", 2, heavy_weapon="hml"), squads=14)))
    assert (counts(report)["marines"], counts(report)["infantry"]) == (2, 10)


def test_spare_packs_come_by_the_armour_unit_when_they_are_ticked():
    report = best(finish(draft("gev", unit("heavy-tank", 10), squads=0), {"spare-light-missiles"}))
    assert counts(report) == {"heavy-tank": 10, "spare-light-missiles": 32}


def test_bans_and_caps_are_kept():
    catalogue = capped("gev", {"heavy-tank": 3, "gev": 0, "helicopter": 1})
    report = draft("gev", unit("heavy-tank"), catalogue=catalogue, squads=0)
    answer = finish(report, {"heavy-tank", "gev", "scout", "gunship"})
    # The gunship is the dearer design: (20 × 7 + 21) ÷ 33 armour units.
    assert best(answer).totals["armour_units"] == 3 + Fraction(161, 33)
    assert counts(best(answer)) == {"heavy-tank": 3, "helicopter": 1}


def test_a_design_that_a_club_has_not_approved_is_not_added():
    whole = shipped("one-hour")
    troops = replace(whole.items["troops"], approved=(Approved("Orks", {"models": 20, "weapon": "assault"}),))
    report = draft("one-hour", catalogue=whole.overlaid([troops], "Club", "1"))
    assert [line.name for line in best(finish(report, {"orks", "terminators", "troops"})).lines] == ["Orks"]


def test_the_lists_own_designs_are_more_of_the_same():
    report = best(finish(draft("one-hour", unit("troops", models=7, weapon="ordnance"))))
    assert [(line.entry.count, line.entry.options["models"]) for line in report.lines] == [(6, 7)]


def test_one_hour_fills_its_units_within_its_hit_points():
    report = best(finish(draft("one-hour", max_hit_points=32)))
    assert (report.totals["units"], report.totals["hit_points"] <= 32) == (6, True)


@pytest.mark.parametrize(
    "report",
    [
        draft("stargrunt"),
        draft("gev", armour_units=None),
        draft("wwii", points=None),
        draft("one-hour", max_units=None, max_hit_points=40),
    ],
)
def test_with_no_budget_it_asks_for_one(report):
    answer = finish(report)
    assert not answer.suggestions
    assert "no budget" in answer.reason


def test_stargrunt_fills_firepower_or_else_soldiers():
    assert best(finish(draft("stargrunt", max_firepower=77, max_soldiers=20))).totals["firepower"] == 77
    assert best(finish(draft("stargrunt", platoon(), max_soldiers=27))).totals["soldiers"] == 27


@pytest.mark.parametrize("soldiers", range(2, 30))
def test_any_number_of_riflemen_is_formed_into_a_legal_platoon(soldiers):
    report = best(finish(draft("stargrunt", max_soldiers=soldiers), {"basic-rifle"}))
    assert (report.legal, counts(report)["basic-rifle"], counts(report)["platoon"]) == (True, soldiers, 1)


def test_short_formations_are_filled_before_new_ones_are_made():
    answer = finish(draft("stargrunt", platoon(squad(0, count=2)), platoon(), max_soldiers=6))
    assert not answer.mends
    assert (counts(best(answer))["squad"], best(answer).totals["soldiers"]) == (3, 6)


def test_one_more_soldier_joins_one_copy_of_a_repeated_squad():
    assert best(finish(draft("stargrunt", platoon(squad(4, 4, count=3), count=2), max_soldiers=49))).totals == {
        "soldiers": 49,
        "firepower": 98,
    }


def test_a_soldier_with_nowhere_to_stand_is_not_added():
    answer = finish(draft("stargrunt", platoon(squad(5, 5, 5, 5, 5)), max_soldiers=26))
    assert [each.report.totals["soldiers"] for each in answer.suggestions] == [25]


def test_a_cap_on_squads_makes_them_larger():
    report = best(finish(draft("stargrunt", catalogue=capped("stargrunt", {"squad": 2}), max_soldiers=40), {"saw"}))
    assert (report.totals["soldiers"], counts(report)["squad"]) == (40, 2)


def test_a_full_list_is_its_own_best_completion():
    answer = finish(draft("gev", unit("heavy-tank", 12), squads=0))
    assert [(each.added, counts(each.report)) for each in answer.suggestions] == [((), {"heavy-tank": 12})]


@pytest.mark.parametrize(
    ("ruleset", "setting"),
    [
        ("gev", "armour_units"),
        ("wwii", "points"),
        ("ground-war", "creds"),
        ("one-hour", "max_units"),
        ("stargrunt", "max_firepower"),
    ],
)
def test_a_huge_budget_gives_a_legal_list_within_the_limits_of_a_file(ruleset, setting):
    report = best(finish(draft(ruleset, **{setting: 10**15})))
    check_size(report.army)
    assert report.legal
    assert sum(counts(report).values()) > 10_000


def test_when_the_work_runs_out_the_best_so_far_is_not_called_proven(monkeypatch):
    report = draft("ground-war", creds=10**6)
    answer = finish(report)
    assert (best(answer).legal, answer.proven) == (True, False)
    assert finish(draft("ground-war")).proven
    monkeypatch.setattr(work.Work, "spent", property(lambda self: setattr(self, "proven", False) or True))
    assert not finish(draft("ground-war")).proven


def test_one_question_always_gets_one_answer():
    first, second = ([each.report.army for each in finish(draft("wwii", unit("inf"))).suggestions] for _ in range(2))
    assert first == second
