"""A column is chosen by its cells as well as its heading."""

from fractions import Fraction

import pytest

from tests.sheets.helpers import HEAD, by_name, previewed, rated
from tests.support import shipped

REFERENCE = """\
id,vehicle_name,nation,crew,primary_armament,secondary_armament,turret_front,hull_side,hull_front,hull_rear,speed,range
1,Alder,german,5,75mm KwK 40 L/48,2x 7.92mm MG34,50mm @10°,30mm @0°,80mm @12°,20mm @8°,40/16 km/h,210 km
2,Birch,american,6,75mm M2,37mm M6,51mm @47°,38mm @0°,51mm @30°,38mm @10°,42/26 km/h,193 km
3,Cedar,british,2,None,None,,6mm,12mm @30°,6mm,48 km/h,250 km
"""


def facts(preview, name, *keys):
    return tuple(by_name(preview)[name].new.stats[key] for key in keys)


def test_a_reference_table_needs_no_mapping():
    preview = rated(REFERENCE)

    keys = ("nation", "gun_mm", "second_gun_mm", "mg", "armour_mm", "speed_mph", "range", "rear")
    assert facts(preview, "Alder", *keys) == ("Germany", 75, 0, True, 80, 25, None, False)
    assert facts(preview, "Birch", *keys) == ("USA", 75, 37, False, 51, 26, None, False)
    assert facts(preview, "Cedar", *keys) == ("UK", 0, 0, False, 12, 30, None, False)
    assert {each.cell for each in preview.problems} == {"Sheet1!L1", "Sheet1!K2", "Sheet1!K3"}


@pytest.mark.parametrize(
    "text",
    [
        "Name,Gun,Front,Side,Rear,Speed\nAlder,75,50,30,20,25",
        "Name,Guns,Armour,Speed\nAlder,75,50,25",
        "Name,Gun type,Defence,Speed\nAlder,75 mm,50 mm,25",
        "Name,Gun,Armour,,Speed,\n,,Side,Front,Off-road,Road\nAlder,75,30,50,12,25",
        ",,Armour (cm)\nName,Gun,Front,Side,Speed\nAlder,75,5,3,25",
        "Tank,Main gun,Armour,Road / off-road (km/h)\nAlder,75,50,40 / 16",
        "Name,Gun,Armour F/S/R,Speed\nAlder,75,50/30/20,25",
        ",Gun,Armour,Speed\nAlder,75,50,25",
        "Type,Gun,Armour,Geschwindigkeit\nAlder,75,50,40 km/h",
        "Unit,Name,Gun,Armour,Speed\n1,Alder,75,50,25",
        "Name,Gun,Armour,Speed\nAlder,75,5,25\nArmour is in cm",
    ],
)
def test_gun_armour_and_speed_are_found_under_other_headings(text):
    assert facts(rated(text), "Alder", "gun_mm", "armour_mm", "speed_mph", "guns", "front") == (75, 50, 25, 1, False)


def test_a_cost_in_money_is_no_number_of_points():
    preview = rated(f"{HEAD},Cost\nM4,75,51,24,46000")

    assert by_name(preview)["M4"].figures["points"] == 72
    assert "Cost" in preview.warnings[0].message


@pytest.mark.parametrize(
    ("rows", "doubt", "unit", "armour_and_speed"),
    [
        (["A,75,50,40", "B,75,45,55", "C,88,100,38"], "may be km/h", {3: "speed_mph km/h"}, (45, 34)),
        (
            ["A,75,2,25", "B,75,4,25", "C,88,6,15"],
            "inches or cm may be meant",
            {2: "armour_mm in"},
            (Fraction("101.6"), 25),
        ),
    ],
)
def test_a_column_whose_figures_suit_another_unit_is_warned_of_until_the_user_says(rows, doubt, unit, armour_and_speed):
    text = "\n".join(["Name,Gun,Armour,Speed", *rows])
    assert [doubt in each.message for each in rated(text).warnings] == [True] * 3

    told = rated(text, choices={0: unit})

    assert told.warnings == []
    assert facts(told, "B", "armour_mm", "speed_mph") == armour_and_speed


def test_a_known_name_under_another_nation_is_a_new_vehicle():
    preview = previewed("Name,Nation,Gun,Armour,Speed\nM4 Sherman,USSR,75,51,24")

    assert ([each.new.stats["nation"] for each in preview.new], preview.changed) == (["USSR"], [])


def test_an_empty_cell_keeps_a_value_if_the_row_is_found_by_name_and_clears_it_if_by_key():
    tiger = shipped("wwii").items["tiger-i"]
    by_its_name = previewed("Name,Nation,Year,Gun,Armour,Speed\nTiger I,,,,100,24")
    assert ([each.new for each in by_its_name.read], by_its_name.problems) == ([tiger], [])

    by_its_key = previewed("Name,Nation,Year,Gun,Armour,Speed,Key\nTiger I,Germany,,88,100,24,tiger-i")

    assert facts(by_its_key, "Tiger I", "year") == (None,)


def test_a_half_track_that_is_given_a_cannon_is_rated_by_it():
    (change,) = previewed("Name,Gun\nSdKfz 251/1,75").changed

    assert (change.figures["offense"], change.figures["range"]) == (3, 3)


@pytest.mark.parametrize(
    ("text", "speed"),
    [
        ("Name,Gun,Armour,Speed,Unit\nAlder,75,50,40,km/h", 25),
        ("Name,Gun,Armour,Speed,Crew,Notes\nAlder,75,50,40,5,speed in km/h", 25),
        ("Name,Gun,Armour,Speed km/h\nLuchs,20,30,60\nUSA (mph)\nAlder,75,50,24", 24),
    ],
)
def test_a_unit_that_is_given_beside_a_figure_or_above_it_counts_and_is_pointed_out(text, speed):
    preview = rated(text)

    assert facts(preview, "Alder", "speed_mph") == (speed,)
    assert any(f"{speed} mph was taken" in each.message for each in preview.warnings)


def test_a_tables_title_gives_the_unit_of_that_table_alone():
    head = "Name,Gun,Armour,Speed"
    preview = rated(f"Armour in inches\n{head}\nMatilda,40,3,15\n\nSpeeds in km/h\n{head}\nLuchs,20,30,60")

    assert facts(preview, "Matilda", "armour_mm", "speed_mph") == (Fraction("76.2"), 15)
    assert facts(preview, "Luchs", "armour_mm", "speed_mph") == (30, 37)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Name   Gun   Armour   Speed   Crew\nAlder    14    33    2", "fewer cells"),
        ("Name;Gun (cm);Armour;Speed\nAlder;75;50;25", "750 mm if it is in cm"),
        ("Name,Gun,Secondary armament,Armour,Speed\nAlder,75,1,50,25", "may be a number of guns"),
    ],
)
def test_a_figure_that_is_probably_not_what_was_meant_is_warned_of(text, doubt):
    assert any(doubt in each.message for each in rated(text).warnings)


def test_a_match_that_is_taken_as_new_under_its_own_nation_is_given_a_number():
    preview = previewed(f"{HEAD},Nation\nTiger I,88,110,24,Germany", as_new={(0, 2)})

    assert ([each.new.name for each in preview.new], preview.changed) == (["Tiger I (2)"], [])


def test_a_note_under_a_table_is_its_own_and_not_the_next_tables():
    head = "Name,Gun,Armour,Speed"
    preview = rated(f"{head}\nLoewe,105,120,27\nAll speeds in km/h\n\nSpeeds in mph\n{head}\nT14,75,100,24")

    assert [facts(preview, name, "speed_mph") for name in ("Loewe", "T14")] == [(17,), (24,)]


def test_an_empty_cell_keeps_its_place_in_a_table_that_is_lined_up_with_spaces():
    lines = ["Name    Gun   Armour   Speed   Notes", "Ram           76       25      APC", "AC1     40    65       30"]

    preview = rated("\n".join(lines))

    assert facts(preview, "Ram", "gun_mm", "armour_mm", "speed_mph") == (0, 76, 25)
    assert preview.problems == []
