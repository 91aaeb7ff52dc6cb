import json
from dataclasses import replace

import pytest

from tests.support import check, list_file, problems, report_of, shipped, unit
from units.rules import itemfile, listfile
from units.rules.evaluation import evaluate
from units.rules.refusal import Refusal
from units.rules.tree import ArmyList, Entry
from units.rules.wwii import GAME
from units.rules.wwii.vehicle import Vehicle, thresholds_of, vehicle


def item(key="x", kind="vehicle", **stats):
    return itemfile.read_item({"key": key, "name": key.title(), "kind": kind, "stats": stats}, GAME)


def rated(**stats):
    return Vehicle(item(**stats), thresholds_of(shipped("wwii")))


def built_in(key):
    return vehicle(shipped("wwii").items[key], shipped("wwii"))


def card(key, count=1):
    return check("wwii", unit(key, count)).lines[0].card


def traits(key):
    return {trait.name: trait.text for trait in card(key).traits}


def test_the_catalogue_offers_194_vehicles_and_7_kinds_of_infantry():
    kinds = [each.kind for each in shipped("wwii").on_offer]
    assert (kinds.count("vehicle"), kinds.count("infantry"), len(kinds)) == (194, 7, 201)
    assert sum(each.stats["figures"] == "checked" for each in shipped("wwii").of_kind("vehicle")) == 185


def test_every_figure_that_the_rules_print_is_met():
    assert built_in("m4-sherman").rating.offense == 3
    assert built_in("panther-g").rating.defense == 4
    assert built_in("l6-40").rating.defense == 2
    assert (built_in("t-35").rating[:2], built_in("t-35").second_gun) == ((3, 3), (2, 2))
    assert shipped("wwii").items["hwinf-antitank-rifle"].stats["offense_vs_armour"] == 2
    assert shipped("wwii").items["inf"].stats["offense"] == 1
    assert built_in("3-7-cm-pak-36").rating.moves == 1


def test_the_rules_page_prints_the_thresholds_that_are_shipped():
    guns, artillery, armour, speed = GAME.manual.sections[0].tables
    for table, kind, row in ((guns, "normal", 0), (guns, "short", 1), (artillery, "artillery", 0)):
        found = ["{}/{}".format(*rated(gun_mm=mm, gun_class=kind).rating) for mm in table.head[1:]]
        assert found == list(table.rows[row][1:])
    assert [str(rated(armour_mm=mm).rating.defense) for mm in armour.head[1:]] == list(armour.rows[0][1:])
    assert [rated(speed_mph=mph).moves for mph in speed.head[1:]] == list(speed.rows[0][1:])


@pytest.mark.parametrize(
    ("stats", "ratings"),
    [
        ({}, (0, 0, 1, 0, 0, 8)),
        ({"gun_mm": 19.99, "armour_mm": 24.99, "speed_mph": 9}, (1, 1, 1, 1, 0, 8)),
        ({"gun_mm": 69.9, "armour_mm": 74, "speed_mph": 44}, (3, 2, 3, 4, 0, 36 + 24)),
        ({"gun_mm": 75, "gun_class": "long", "speed_mph": 55}, (4, 3, 1, 4, 2, 56 + 20)),
        ({"gun_mm": 132, "gun_class": "rocket", "front": True, "speed_mph": 31}, (4, 6, 1, 4, 0, 54 + 24)),
        ({"gun_mm": 20, "guns": 4, "armour_mm": 80, "speed_mph": 25}, (2, 1, 4, 3, 0, 24 + 16)),
        ({"gun_mm": 59, "type": "Towed gun", "speed_mph": 60}, (3, 2, 1, 1, 0, 12 + 8)),
        ({"gun_mm": 60, "type": "towed gun"}, (3, 2, 1, 0, 0, 12 + 8)),
        ({"speed_mph": 31, "carries": 3}, (0, 0, 1, 4, 0, 12)),
        ({"gun_mm": 75, "speed_mph": 24, "second_gun_mm": 37, "second_guns": 1}, (3, 3, 1, 3, 0, 36 + 12)),
        ({"gun_mm": 75, "speed_mph": 24, "offense": 5}, (5, 3, 1, 3, 0, 60 + 12)),
        ({"gun_mm": 75, "speed_mph": 24, "offense": 0, "points": 0}, (0, 3, 1, 3, 0, 0)),
    ],
)
def test_a_vehicle_is_rated_by_the_tables_and_the_formula(stats, ratings):
    assert rated(**stats).rating == ratings


def test_the_working_shows_each_term_and_the_rounding():
    assert built_in("t-35").working == [
        "Short gun of 76.2 mm (70 to under 85): Offense 3, Range 3",
        "Armour of 30 mm (25 to under 45): Defense 2",
        "Speed of 19 mph (10 to under 20): Moves 2",
        "Strike: 2 × 3/4 (short) × 3 × (3 + 2) = 22.5",
        "Second guns: 2 × 2 × 2 × (2 + 2) = 32",
        "Survive: 4 × 2 × (3 + 0) = 24",
        "Points: 22.5 + 32 + 24 = 78.5, rounded to 79",
    ]


@pytest.mark.parametrize(
    ("key", "has", "lacks"),
    [
        ("stug-iii-g", {"Front arc", "Side skirts", "One gun a turn", "Machine gun"}, {"Crushes bridges"}),
        ("archer", {"Rear arc"}, {"Front arc"}),
        ("25-pounder", {"Turntable", "Spillover", "Artillery", "Towed gun"}, {"Light gun"}),
        ("panzer-iv-d", {"Short gun", "Spillover"}, {"Point blank"}),
        ("t-35", {"Fires all guns", "Second gun"}, {"One gun a turn"}),
        ("wirbelwind", {"Second attack"}, {"Point blank"}),
        ("schwimmwagen", {"Amphibious", "Headquarters"}, set()),
        ("kubelwagen", {"Tows"}, {"Headquarters"}),
        ("churchill-ark", {"Bridging"}, {"Headquarters"}),
        ("bergepanther", {"Recovery"}, {"Machine gun"}),
        ("15-cm-nebelwerfer-41", {"One shot"}, {"Spillover"}),
    ],
)
def test_a_card_has_the_traits_that_follow_from_the_facts(key, has, lacks):
    assert has <= traits(key).keys()
    assert not lacks & traits(key).keys()


def test_traits_give_their_numbers():
    assert traits("tiger-i")["Crushes bridges"].startswith("4 in 6")
    assert traits("m3-lee")["Second gun"] == "1 gun at Offense 2, range 2."
    assert "loses its second move" in traits("m3-halftrack")["Tows"]


@pytest.mark.parametrize(
    ("key", "track"),
    [("bm-13-katyusha", "One shot"), ("hwinf-panzerfaust", "One shot"), ("bmw-r75-motorcycle", "HQ re-roll")],
)
def test_what_is_used_once_has_a_box_to_tick(key, track):
    assert (track, 1) in [(each.label, each.boxes) for each in card(key).tracks]


def test_three_squads_show_as_a_stand():
    assert [card("inf", n).summary for n in (2, 3, 7)] == [
        "Offense 1, range 1 · Defense 1 · Moves 1",
        "Offense 1, range 1 · Defense 1 · Moves 1 · 1 stand",
        "Offense 1, range 1 · Defense 1 · Moves 1 · 2 stands + 1 squad",
    ]


@pytest.mark.parametrize(
    ("entry", "codes"),
    [
        (unit("m4-sherman", 1, unit("inf")), set()),
        (unit("m4-sherman", 1, unit("inf", 2)), {"overloaded"}),
        (unit("inf", 1, unit("inf")), {"overloaded"}),
        (unit("m4-sherman", 1, unit("6-pounder-at-gun")), {"cannot-tow"}),
        (unit("opel-blitz", 1, unit("6-pounder-at-gun", 2)), {"too-many-guns"}),
        (unit("opel-blitz", 1, unit("25-pounder"), unit("inf")), {"carries-and-tows"}),
        (unit("willys-jeep", 1, unit("25-pounder")), {"gun-too-heavy"}),
        (unit("willys-jeep", 2, unit("6-pounder-at-gun")), set()),
        (unit("opel-blitz", 1, unit("willys-jeep")), {"passenger"}),
        (unit("25-pounder"), {"not-towed"}),
        (unit("6-pounder-at-gun"), set()),
        (unit("m4-sherman", 14), {"points"}),
    ],
)
def test_transport_and_points_are_checked(entry, codes):
    assert problems(check("wwii", entry)).keys() == codes


def test_a_vehicle_with_no_nation_or_year_passes_with_warnings():
    catalogue = shipped("wwii").overlaid([item(gun_mm=75)], "Mine", "1", warn=False)
    report = evaluate(ArmyList("wwii", (Entry("x"), Entry("inf")), {"nations": ("UK",), "year": 1940}), catalogue)
    assert report.legal
    assert problems(report).keys() == {"no-nation", "no-year"}


def reopened(army, *items):
    return report_of(json.loads(listfile.dumps(army, shipped("wwii").overlaid(items, "Mine", "1"))))


def test_a_list_file_carries_changed_thresholds():
    armour = replace(shipped("wwii").items["table-armour"], stats={"from": "0, 50", "defense": "1, 6"})
    report = reopened(ArmyList("wwii", (Entry("m4-sherman"),)), armour)
    assert report.totals["points"] == 36 + 4 * 6 * 3
    assert report.modified


def test_a_list_file_with_a_nation_of_its_own_reopens_though_it_fields_none_of_its_vehicles():
    report = reopened(ArmyList("wwii", (Entry("inf"),), {"nations": ("Finland",)}), item(nation="Finland"))
    assert report.legal
    with pytest.raises(Refusal, match="unknown choice"):
        report_of(list_file("wwii", unit("inf"), nations=["Finland"]))


@pytest.mark.parametrize(
    ("starts", "defense", "cause"),
    [("5, 9", "1, 2", "start at 0"), ("0, 9, 9", "1, 2, 3", "rise"), ("0, 9", "1", "as many"), ("0", "1.5", "whole")],
)
def test_thresholds_that_make_no_table_are_refused(starts, defense, cause):
    with pytest.raises(Refusal, match=cause):
        item(kind="armour-table", **{"from": starts, "defense": defense})


def test_the_starter_list_is_legal_and_nearly_full():
    report = evaluate(GAME.starter, shipped("wwii"))
    assert not report.problems
    assert 900 < report.totals["points"] <= 1000
