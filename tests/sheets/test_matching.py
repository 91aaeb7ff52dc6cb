import io
from dataclasses import replace

import openpyxl
import pytest

from tests.sheets.helpers import HEAD, SAMPLES, built_in, by_name, previewed, rated, saved
from tests.support import shipped
from units.sheets import writing

SHERMAN = shipped("wwii").items["m4-sherman"]


def test_a_matched_vehicle_keeps_the_columns_that_the_sheet_lacks():
    [change] = previewed(f"{HEAD}\nm4 sherman,75,76,24").changed
    assert change.new == replace(SHERMAN, stats={**SHERMAN.stats, "armour_mm": 76})
    assert change.differences == [("Armour mm", "51", "76"), ("Defense", "3", "4"), ("Points", "72", "84")]


def test_a_key_wins_over_a_name_and_renames():
    [change] = previewed(f"{HEAD},Key\nRonson,75,51,24,m4-sherman").changed
    assert change.new == replace(SHERMAN, name="Ronson")


def test_a_row_copied_with_its_key_is_a_new_vehicle_wherever_it_stands():
    preview = previewed(f"{HEAD},Nation,Key\nGrizzly,75,51,24,Canada,m4-sherman\nM4 Sherman,75,51,24,USA,m4-sherman")
    assert [item.key for item in preview.items] == ["grizzly"]


def test_the_same_name_under_another_nation_is_new_when_both_are_listed():
    preview = previewed(f"{HEAD},Nation\nM4 Sherman,75,51,24,British\nM4 Sherman,75,51,24,US")
    assert [(each.new.name, each.new.stats["nation"]) for each in preview.new] == [("M4 Sherman", "UK")]
    assert [each.new for each in preview.unchanged] == [SHERMAN]


def test_a_rename_onto_another_vehicle_is_refused():
    [refused] = previewed(f"{HEAD},Key\nM3 Lee,75,51,24,m4-sherman").refused
    assert "another M3 Lee" in refused.errors[0].message


def test_a_sheet_of_names_and_points_reprices_known_vehicles_and_refuses_new_ones():
    preview = previewed("Name,Pts\nM4 Sherman,60\nMaus,300")
    assert [each.new.stats["points"] for each in preview.changed] == [60]
    assert "Maus needs Gun mm" in preview.refused[0].errors[0].message


def test_a_rating_that_differs_wins_and_points_follow_it():
    [change] = rated(f"{HEAD},Offense,Range\nM4,75,51,24,5,3").read
    assert (change.overridden, change.figures["points"]) == (["Offense"], 60 + 36)


def test_the_authors_numbers_are_kept_until_overrides_are_dropped():
    data = (SAMPLES / "own-ratings.xls").read_bytes()
    kept = previewed(data)
    assert kept.changed[0].overridden == ["Offense", "Range", "Defense", "Moves", "Points"]
    assert previewed(data, kept.laid_over(built_in()), overrides=False).items == [SHERMAN]


def test_dropping_overrides_keeps_ratings_that_stand_in_for_facts():
    [change] = rated("Name,Offense,Range,Defense,Moves,Points\nX,3,3,3,3,5", overrides=False).read
    assert change.figures["points"] == 72


def test_nothing_is_removed_unless_asked_and_never_a_row_that_was_refused():
    text = f"{HEAD}\nM4 Sherman,75,51,24\nTiger I,#REF!,100,24"
    assert previewed(text).items == []
    removed = previewed(text, remove=True).items
    assert len(removed) == 194 - 2
    assert all(item.retired and item.key not in ("m4-sherman", "tiger-i") for item in removed)


def test_a_ban_outlasts_an_import():
    items = [replace(item, cap=0) if item == SHERMAN else item for item in built_in()]
    assert previewed(f"{HEAD}\nM4 Sherman,75,76,24", items).items[0].cap == 0


def test_refused_rows_can_be_downloaded_mended_and_imported():
    first = rated("Name;Kanone;Armour;Speed km/h\nGood;75;51;39\nBad;75;-51;39", choices={0: {1: "gun_mm"}})
    book = openpyxl.load_workbook(io.BytesIO(writing.refused_to_xlsx(first)))
    assert "negative" in book.active["E2"].value
    assert len(rated(saved(book)).refused) == 1
    book.active["C2"] = 51
    assert {name: each.figures["points"] for name, each in by_name(rated(saved(book))).items()} == {"Bad": 72}


@pytest.mark.parametrize(("cell", "value", "place"), [("D3", 10, "D3"), ("C4", "x", "C4"), ("J4", 7, "A3")])
def test_a_broken_table_is_refused_at_its_cell_and_left_as_it_was(cell, value, place):
    book = openpyxl.load_workbook(io.BytesIO(writing.to_xlsx(built_in(), blank=True)))
    book["Tables"][cell] = value
    preview = previewed(saved(book))
    assert ([(each.severity, each.cell) for each in preview.problems[:1]], preview.items) == (
        [("error", f"Tables!{place}")],
        [],
    )


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ("Tiger X,8.8,100,24", "If it is 8.8 cm"),
        ("StuH X,105 mm howitzer,80,25", "needs its Gun class"),
        ("Stubby,75 mm L/24,30,25", "needs its Gun class"),
        ("T-34-85,85,45,33", "looks like T-34/85"),
        ("tiger 1,88,100,24", "looks like Tiger I"),
    ],
)
def test_a_row_that_is_probably_not_what_was_meant_is_read_with_a_warning(row, warning):
    preview = previewed(f"{HEAD}\n{row}\nOrdinary,75 mm L/48,80,25\nTankette,7.92,10,25")
    assert [warning in each.message for each in preview.problems] == [True]
    assert len(preview.new) == 3


def test_other_names_are_read_and_an_empty_cell_keeps_or_clears_them():
    (new,) = previewed(f'{HEAD},Nicknames\nNimród,40,13,29,"40M Nimród, Anti II"').items
    assert new.stats["also_called"] == "40M Nimród|Anti II"
    assert previewed("Name,Armour,Also called\nTiger II,150,").items == []
    (cleared,) = previewed("Name,Armour,Key,Also called\nTiger II,150,tiger-ii,").items
    assert cleared.stats["also_called"] == ""


def test_a_squads_nations_take_their_usual_names_and_can_be_cleared():
    head = "key,name,offense,offense vs armour,range,defense,moves,points,nations,year"
    (wider,) = previewed(f"{head}\nhwinf-bazooka,Bazooka or PIAT Team,1,3,1,1,1,22,British|soviet,1943").items
    (any_force,) = previewed(f"{head}\nhwinf-bazooka,Bazooka or PIAT Team,1,3,1,1,1,22,,").items
    assert (wider.stats["nations"], wider.stats["year"]) == ("UK|USSR", 1943)
    assert (any_force.stats["nations"], any_force.stats["year"]) == ("", None)
