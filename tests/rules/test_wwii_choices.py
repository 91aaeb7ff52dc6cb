"""GEV-WWII's options, and its infantry's nations and years."""

from dataclasses import replace

import pytest

from tests.solver.asking import capped, counts, draft, finish
from tests.support import check, problems, report_of, shipped, unit
from units.rules import listfile
from units.rules.evaluation import evaluate
from units.rules.tree import ArmyList, Entry
from units.rules.wwii import markers

BAZOOKA, PANZERSCHRECK, PANZERFAUST = "hwinf-bazooka", "hwinf-panzerschreck", "hwinf-panzerfaust"
RADIO_TRUCK = "opel-blitz-radio-truck"


def trait_names(report):
    return [trait.name for trait in report.lines[0].card.traits]


def with_stats(key, **stats):
    catalogue = shipped("wwii")
    item = catalogue.items[key]
    return catalogue.overlaid([replace(item, stats={**item.stats, **stats})], "Club", "1", warn=False)


@pytest.mark.parametrize(
    ("key", "options"),
    [
        ("panzer-iv-f2", ["added_skirts"]),
        ("sdkfz-251-1", ["added_skirts"]),
        ("panzer-iv-h", []),
        ("opel-blitz", []),
        ("7-5-cm-pak-40", []),
        ("inf", []),
        (RADIO_TRUCK, ["scenario_role"]),
    ],
)
def test_who_may_take_each_option(key, options):
    catalogue = shipped("wwii")
    assert list(catalogue.options_of(catalogue.items[key])) == options
    for option in ("added_skirts", "scenario_role"):
        report = check("wwii", unit(key, **{option: True}))
        assert report.legal == (option in options)
        assert report.totals == check("wwii", unit(key)).totals


def test_added_skirts_show_on_that_entry_alone():
    skirted, plain = check("wwii", unit("panzer-iv-f2", added_skirts=True), unit("panzer-iv-f2")).lines
    assert "Side skirts" in [trait.name for trait in skirted.card.traits]
    assert "Side skirts" not in [trait.name for trait in plain.card.traits]
    assert (skirted.card.counter.top_left, plain.card.counter.top_left) == ("Sk", "")
    assert skirted.options == ["Added skirts"]


def test_a_vehicle_with_a_scenario_role_is_no_headquarters():
    report = check("wwii", unit(RADIO_TRUCK, 3, scenario_role=True), unit(RADIO_TRUCK, 2))
    convoy, headquarters = (line.card for line in report.lines)
    assert trait_names(report) == ["Scenario role"]
    assert (convoy.counter.top_left, convoy.tracks) == ("", ())
    assert (headquarters.counter.top_left, len(headquarters.tracks)) == ("HQ", 1)
    assert markers.needed(report.force) == {markers.SINGLE_SHOT: 2}


@pytest.mark.parametrize(
    ("key", "settings", "code", "replacement"),
    [
        (PANZERFAUST, {"nations": ["USA", "UK"]}, "infantry-nation", BAZOOKA),
        (BAZOOKA, {"nations": ["Germany"]}, "infantry-nation", PANZERSCHRECK),
        (BAZOOKA, {"nations": ["USSR"]}, "infantry-nation", "hwinf-antitank-rifle"),
        (PANZERFAUST, {"nations": ["Germany"], "year": 1942}, "infantry-year", "hwinf-antitank-rifle"),
    ],
)
def test_infantry_out_of_place_is_warned_of_and_can_be_swapped(key, settings, code, replacement):
    report = check("wwii", unit(key, 2), **settings)
    assert report.legal
    assert list(problems(report)) == [code]

    mended = evaluate(problems(report)[code].remedy.edit(report.army), report.catalogue)
    assert mended.army.units == (Entry(replacement, 2),)
    assert not mended.problems


@pytest.mark.parametrize(
    "settings", [{}, {"nations": ["Hungary"]}, {"nations": ["Italy", "Germany"]}, {"year": 1943}], ids=str
)
def test_a_panzerfaust_suits_a_list_if_any_of_its_nations_had_it_by_then(settings):
    assert not check("wwii", unit(PANZERFAUST), **settings).problems


def test_a_swap_is_never_for_a_banned_squad():
    report = draft("wwii", unit(BAZOOKA), catalogue=capped("wwii", {PANZERSCHRECK: 0}), nations=["Germany"])
    assert problems(report)["infantry-nation"].remedy.label == "Swap for Panzerfaust Squad"


@pytest.mark.parametrize(("key", "stats"), [(PANZERFAUST, {"nations": "ITALY|japan"}), ("tks", {"nation": "italy"})])
def test_a_nation_matches_in_any_case(key, stats):
    assert not draft("wwii", unit(key), catalogue=with_stats(key, **stats), nations=["Italy"]).problems


def test_a_nation_that_only_a_squad_has_can_be_chosen_and_its_file_reopens():
    catalogue = with_stats(PANZERFAUST, nations="Germany|Finland")
    army = ArmyList("wwii", (Entry("inf"),), {"nations": ("Finland",)})
    assert "Finland" in catalogue.settings["nations"].choices
    assert report_of(listfile.write(army, catalogue)).force.settings["nations"] == ("Finland",)


def test_a_squads_card_has_its_nations_and_year():
    def service(key):
        stats = {stat.label: stat.value for stat in check("wwii", unit(key)).lines[0].card.stats}
        return stats["Nations"], stats["Year"]

    assert service(PANZERFAUST) == ("Germany, Hungary", "1943")
    assert service("inf") == ("All", "Any")


def test_hungary_is_a_nation_like_any_other():
    assert not check("wwii", unit("turan-i"), unit(PANZERSCHRECK), nations=["Hungary"], year=1944).problems
    assert "nation" in problems(check("wwii", unit("turan-i"), nations=["Germany"]))


@pytest.mark.parametrize(
    ("settings", "allowed"),
    [
        ({"nations": ["USA"]}, {BAZOOKA}),
        ({"nations": ["Hungary"]}, {PANZERSCHRECK, PANZERFAUST}),
        ({"nations": ["Germany"], "year": 1942}, set()),
    ],
)
def test_the_solver_adds_only_the_rockets_that_suit(settings, allowed):
    rockets = {BAZOOKA, PANZERSCHRECK, PANZERFAUST}
    result = finish(draft("wwii", points=220, **settings), allowed=rockets)
    assert {key for each in result.suggestions for key in counts(each.report)} == allowed
